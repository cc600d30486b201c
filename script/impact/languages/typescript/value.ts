// What an expression can be. An empty list of values means that nothing is known.

import { LIMITS } from '../../../../constants/limits.ts';
import { UNKNOWN_PART } from '../../requests.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { oncePerCycle } from './cycles.ts';

export type Lazy = () => Value[];

/** Something that the project declares. `class` is a class, an enum or a namespace itself. */
export interface Declared {
  kind: 'function' | 'object' | 'class' | 'instance';
  node: SyntaxNode;
  frame?: Frame;
}

/** Something from outside, such as `express.Router()`. */
export interface Library {
  kind: 'library';
  path: string;
  /** The first call on the path, which tells one router or client from another. */
  origin?: SyntaxNode;
  /** What the project handed to it, and may get back: a store's actions, the `User` of `Repository<User>`. */
  carried?: Lazy;
}

export type Value =
  | Declared
  | Library
  | { kind: 'text'; text: string }
  | { kind: 'module'; file: SourceFile }
  /** An array, a set, or the values of a map. */
  | { kind: 'list'; items: Lazy; positions?: Lazy[] };

/** What one call or one generic type gives to its parameters, and to `this` under the node of its class. */
export interface Frame {
  given: Map<SyntaxNode, Lazy>;
  outer?: Frame;
}

export function givenIn(frame: Frame | undefined, key: SyntaxNode): Value[] | undefined {
  return frame && (frame.given.get(key)?.() ?? givenIn(frame.outer, key));
}

const resultOf = oncePerCycle([], (compute: Lazy) => compute());

export function lazily(compute: Lazy): Lazy {
  return () => resultOf(compute);
}

export function listOf(items: Lazy): Value[] {
  return [{ kind: 'list', items: lazily(items) }];
}

/** A list whose items are known one by one. */
export function tupleOf(positions: Lazy[]): Value[] {
  return [{ kind: 'list', items: lazily(() => positions.flatMap((item) => item())), positions }];
}

export function itemAt(values: Value[], position: number): Value[] {
  return values.flatMap((value) =>
    value.kind === 'list' && value.positions ? (value.positions[position]?.() ?? []) : itemsOf([value]),
  );
}

export function itemsOf(values: Value[]): Value[] {
  return values.flatMap((value) => (value.kind === 'list' ? value.items() : value.kind === 'library' ? value : []));
}

export function isDeclared(value: Value): value is Declared {
  return 'node' in value;
}

export function librariesIn(values: Value[], path: RegExp): Library[] {
  return values.filter((value): value is Library => value.kind === 'library' && path.test(value.path));
}

export function orElse(values: Value[], fallback: Lazy): Value[] {
  return values.length > 0 ? values : fallback();
}

/** A declared type wins where it names a type of the project; otherwise the value itself says more. */
export function declaredOrActual(declared: Value[], actual: Lazy): Value[] {
  const isTelling = (value: Value): boolean => value.kind === 'instance' || value.kind === 'class';
  if (declared.some((value) => (value.kind === 'list' ? value.items().some(isTelling) : isTelling(value)))) {
    return declared;
  }
  const values = actual();
  const isVague = values.every((value) => value.kind === 'library' || value.kind === 'list');
  return isVague ? [...values, ...declared] : values;
}

export function textsIn(values: Value[]): string[] {
  const texts = values.map((value) => (value.kind === 'text' ? value.text : UNKNOWN_PART));
  return texts.length > 0 ? [...new Set(texts)] : [UNKNOWN_PART];
}

export function concatenate(parts: string[][]): Value[] {
  const join = (starts: string[], ends: string[]): string[] =>
    starts.flatMap((start) => ends.map((end) => start + end)).slice(0, LIMITS.scriptValues);
  return parts.reduce(join, ['']).map((text) => ({ kind: 'text', text }));
}
