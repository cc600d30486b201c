// The code in a method that decides what a call is given, and whether it is made.

import { calledName } from '../../languages/java/nodes.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { firstValueOf, localAt, usesOfLocal } from '../services/locals.ts';
import { chainedAfter } from '../spring-beans/code.ts';

const FILLS_ITS_ARGUMENT = /^(copy|fill|populate|enrich|apply|set|init|assemble|build)/;
const CHANGES_ITS_RECEIVER = /^(set|put|add|append|with|remove)/;

/** The property that the use reads, if it reads nothing else of the variable. */
function propertyRead(use: SyntaxNode): string | undefined {
  return calledName(chainedAfter(use)[0]).match(/^(?:get|is)([A-Z]\w*)/)?.[1];
}

/** The statement or call in which this use changes the variable, or the one property of it that matters. */
function changeAt(use: SyntaxNode, property: string | undefined): SyntaxNode | undefined {
  const { parent } = use;
  if (parent?.type === 'assignment_expression' && use.role === 'left') return parent;
  if (parent?.type === 'field_access' && parent.role === 'left') return parent.parent;
  const chain = chainedAfter(use);
  const names = chain.map(calledName);
  if (names.some((name) => (property ? name === `set${property}` : CHANGES_ITS_RECEIVER.test(name))))
    return chain.at(-1);
  const taker = parent?.type === 'argument_list' ? parent.parent : undefined;
  const isStatement = taker?.parent?.type === 'expression_statement';
  return !property && isStatement && FILLS_ITS_ARGUMENT.test(calledName(taker)) ? taker : undefined;
}

function conditionsAround(node: SyntaxNode): SyntaxNode[] {
  const guarded = node.above((outer) => !!outer.field('condition'));
  return guarded ? [guarded.field('condition') as SyntaxNode, ...conditionsAround(guarded)] : [];
}

/** The expressions that flow into `inputs`, themselves included, and the declarations of the parameters that do. */
export function ingredientsOf(call: SyntaxNode, inputs: SyntaxNode[]): SyntaxNode[] {
  const roots = new Set([...inputs, ...conditionsAround(call)]);
  const found = new Set<SyntaxNode>();
  for (const root of roots) {
    for (const node of root.type === 'formal_parameter' ? [root] : [root, ...root.descendants()]) {
      found.add(node);
      const local = localAt(node);
      // The receiver of a setter is what is filled, and no ingredient.
      if (!local || (root.parent?.type === 'expression_statement' && node.start === root.start)) continue;
      const changes = usesOfLocal(local).flatMap(
        (use) => (use.start < call.start && changeAt(use, propertyRead(node))) || [],
      );

      for (const each of [firstValueOf(local) ?? [], changes, changes.flatMap(conditionsAround)].flat())
        roots.add(each);
    }
  }
  return [...found];
}
