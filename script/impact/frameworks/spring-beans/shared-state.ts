// A bean's fields and static ones outlive a request, so an edit to what is written there concerns whoever reads them.
import { unique } from '../../../base/collections.ts';
import type { Declaration, Link, Seed } from '../../analyser.ts';
import { fingerprintOf } from '../../languages/java/declaration.ts';
import { fieldAt } from '../../languages/java/dependent-code.ts';
import type { JavaField } from '../../languages/java/field.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { calledName } from '../../languages/java/nodes.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { runsInBean } from './beans.ts';
import { asFilled } from './filling.ts';

const CONTAINER = /(Map|Multimap|Table|List|Set|Queue|Deque|Cache|\bAtomic\w+)$/;
const ALTERS =
  /^(put|add|set|compute|merge|offer|push|replace|remove|retain|clear|invalidate|evict|increment|decrement|getAnd)([A-Z]|$)/;

/** The name that the code assigns to, or whose contents it alters. */
function targetOf(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === 'assignment_expression') return node.field('left');
  if (node.type === 'update_expression') return node.children[0];
  return ALTERS.test(calledName(node)) ? node.field('object') : undefined;
}

function conditionsAbove(node: SyntaxNode): string {
  const branch = node.above((each) => !!each.field('condition'));
  return branch ? `${conditionsAbove(branch)} ${branch.field('condition')?.text}` : '';
}

/** Each write, by what it does and when. */
function writesIn(method: Declaration | undefined): Map<string, SyntaxNode> {
  const nodes = (method instanceof JavaMethod && method.body?.descendants()) || [];
  return new Map(nodes.filter(targetOf).map((node) => [fingerprintOf(`${conditionsAbove(node)} ${node.text}`), node]));
}

function stateWrittenBy(write: SyntaxNode): JavaField[] {
  const field = fieldAt(targetOf(write));
  if (!field || !(field.isStatic || runsInBean(field.cls))) return [];
  const { name, cls } = field.type;
  // Another bean, or a mapper, is called rather than altered.
  const isContainer = cls && !cls.isLibrary ? !cls.isInterface && !runsInBean(cls) : CONTAINER.test(name);
  return write.type !== 'method_invocation' || isContainer ? [field] : [];
}

/** For either side of an edited method: the state that it writes as the other side does not. */
export function sharedStateLinks(method: JavaMethod, { other }: Seed): Link[] {
  if (method.isConstructor) return [];
  const unchanged = writesIn(other);
  const fields = [...writesIn(method)].flatMap(([what, write]) => (unchanged.has(what) ? [] : stateWrittenBy(write)));
  return unique(fields).map((field) => ({ to: asFilled(field), link: 'field', confidence: 'likely' }));
}
