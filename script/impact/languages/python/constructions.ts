import type { SourceSet } from '../../codebase.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import type { Use } from '../shared/uses.ts';
import { familyOf, membersNamed } from './classes.ts';
import { valuesOf } from './expressions.ts';
import { callOf, isInHint, lastName } from './nodes.ts';
import { callersOf, type TextTest, usesAt, usesOf } from './uses.ts';

/** Where a class that runs this constructor is called, or handed to other code that will call it. */
export function constructions(used: Definition, set: SourceSet, isWanted?: TextTest): Use[] {
  const owner = used.parent as Definition;
  const types = (used.receivers ?? familyOf(owner)).filter((type) =>
    membersNamed(used.name, type).includes(used.original),
  );
  const named = types
    .flatMap((type) => (set === 'main' && !isWanted ? callersOf(type) : usesOf(type, set, isWanted)))
    .flatMap((use): Use[] => {
      const node = use.node.role === 'value' && use.node.parent?.type === 'subscript' ? use.node.parent : use.node;
      if (callOf(node)) return [{ ...use, node, link: 'call' }];
      const call = node.above(({ type }) => type === 'call' || type === 'block');
      const isInert = node.role === 'object' || node.parent?.role === 'superclasses' || isTypeTest(node, call);
      return isInert || (isInHint(node) && !isInjected(node)) ? [] : [{ ...use, link: 'call', confidence: 'likely' }];
    });
  return set === 'main' ? [...named, ...types.flatMap((type) => selfConstructions(type, used))] : named;
}

/** An empty marker, as in `service: Service = Depends()`, asks for an object of the hinted class. */
function isInjected(hint: SyntaxNode): boolean {
  return /\bDepends\(\)/.test(hint.above(({ role }) => role === 'type')?.parent?.text ?? '');
}

function isTypeTest(node: SyntaxNode, call: SyntaxNode | undefined): boolean {
  const isCaught = !!node.above(({ type }) => type === 'except_clause' || type === 'block')?.type.startsWith('except');
  return isCaught || /^(isinstance|issubclass|super|cast)$/.test(lastName(call));
}

/** `cls(…)` in a class method. */
function selfConstructions(type: Definition, used: Definition): Use[] {
  return [...type.node.text.matchAll(/\bcls\(/g)]
    .map(({ index }) => type.node.at(type.node.start + index))
    .filter((node) => valuesOf(node).some((value) => value.kind === 'class'))
    .flatMap((node) => usesAt(node, used, { confidence: 'certain' }));
}
