// How a method fills its local variables.

import { groupBy, oncePer } from '../../../base/collections.ts';
import { calledName } from '../../languages/java/nodes.ts';
import { holderOf } from '../../languages/java/places.ts';
import { variableAt } from '../../languages/java/variables.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { chainedAfter } from '../spring-beans/code.ts';

const EXTENDS_TEXT = /^(append|path|pathSegment)$/;

/** The name, where it is declared, of the local or parameter that the node reads. */
export function localAt(node: SyntaxNode): SyntaxNode | undefined {
  const isVariable = node.type === 'identifier' && node.role !== 'name' && node.role !== 'field';
  return isVariable ? variableAt(node)?.local : undefined;
}

const identifiersUnder = oncePer((member: SyntaxNode) =>
  groupBy(
    member.descendants().filter(({ type }) => type === 'identifier'),
    ({ text }) => text,
  ),
);

export const usesOfLocal = oncePer((local: SyntaxNode): SyntaxNode[] => {
  const member = holderOf(local)?.node ?? local;
  return (identifiersUnder(member).get(local.text) ?? []).filter((node) => localAt(node) === local);
});

/** Its initial value, or for a parameter its declaration. */
export function firstValueOf({ parent }: SyntaxNode): SyntaxNode | undefined {
  return parent?.type === 'formal_parameter' ? parent : parent?.field('value');
}

/** The expression whose value the local has after this use of it, if the use changes it. */
function writeAt(use: SyntaxNode): SyntaxNode | undefined {
  if (use.role === 'left' && use.parent?.type === 'assignment_expression') {
    const right = use.parent.field('right') as SyntaxNode;
    return use.file.text.slice(use.end, right.start).includes('+=') ? use.parent : right;
  }
  const chain = chainedAfter(use);
  const isStatement = chain.at(-1)?.parent?.type === 'expression_statement';
  return isStatement && chain.some((call) => EXTENDS_TEXT.test(calledName(call))) ? chain.at(-1) : undefined;
}

/** The expressions that the local can hold at `use`, latest first. */
export function writesReaching(use: SyntaxNode, local: SyntaxNode): SyntaxNode[] {
  const writes = usesOfLocal(local)
    .flatMap((each) => writeAt(each) ?? [])
    .filter(({ end }) => end <= use.start)
    .reverse();
  const isSure = (write: SyntaxNode): boolean =>
    (write.above(({ type }) => type === 'expression_statement')?.parent?.end ?? 0) >= use.end;
  const sure = writes.findIndex(isSure);
  if (sure >= 0) return writes.slice(0, sure + 1);
  const first = local.parent?.type === 'enhanced_for_statement' ? undefined : firstValueOf(local);
  return first && first.type !== 'null_literal' ? [...writes, first] : writes;
}
