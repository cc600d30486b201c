// An expression is evaluated in a frame, which says what the parameters around it stand for.
import { oncePer, remember } from '../../../base/collections.ts';
import type { Call } from '../../languages/java/calls.ts';
import { oncePerNode } from '../../languages/java/cycles.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import type { SyntaxNode } from '../../syntax.ts';

/** One run of a method. Without `call`, its parameters are still open: each caller gives its own. */
export interface Frame {
  method: JavaMethod;
  call?: Call;
  /** The frame in which `call` stands. */
  outer?: Frame;
  depth: number;
}

export interface Value {
  node: SyntaxNode;
  frame?: Frame;
  /** The texts that settings give it. */
  texts?: string[];
  /** It is a parameter of an open frame, or a part of one. */
  isOpen?: boolean;
}

const framesOf = oncePer((_: JavaMethod) => new Map<Call | undefined, Map<Frame | undefined, Frame>>());

/** Each frame is made once, so that a cycle of values comes back to where it started. */
export function frameOf(method: JavaMethod, call?: Call, outer?: Frame): Frame {
  const byOuter = remember(framesOf(method), call, () => new Map());
  return remember(byOuter, outer, () => ({ method, call, outer, depth: (outer?.depth ?? 0) + 1 }));
}

/** Computes once for each expression in each frame. A value that depends on itself adds nothing. */
export function oncePerValue<Item>(compute: (value: Value) => Item[]): (value: Value) => Item[] {
  const inFrame = (frame?: Frame): ((node: SyntaxNode) => Item[]) =>
    oncePerNode(
      (node) => compute({ node, frame }),
      () => [],
    );
  const [unframed, framed] = [inFrame(), oncePer((frame: Frame) => inFrame(frame))];
  return ({ node, frame }) => (frame ? framed(frame) : unframed)(node);
}
