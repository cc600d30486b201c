// The type of what a call gives.
import type { SyntaxNode } from '../../syntax.ts';
import { definitionsOf, typeOf } from './expressions.ts';
import { argumentsOf, slotsOf } from './nodes.ts';
import { type Type, type TypeVariables, typeFrom, typeParametersOf, underlying } from './types.ts';

/** Generic functions of the standard library whose result has the type of their first argument. */
const KEEPS_TYPE = /^(append|min|max|(slices|maps)\.(Clone|Compact\w*|Concat|Delete\w*|Insert)|cmp\.Or)$/;

/** `F[A, B](x)` parses as a conversion. */
function partsOf(call: SyntaxNode): { callee?: SyntaxNode; typeArguments: SyntaxNode[]; given: SyntaxNode[] } {
  const written = call.field('function') ?? call.field('type');
  const isInstance =
    written?.type === 'generic_type' || (written?.type === 'index_expression' && definitionsOf(written).length > 0);
  const list = isInstance ? written.children[1] : call.field('type_arguments');
  return {
    callee: isInstance ? written.children[0] : written,
    typeArguments: list?.type === 'type_arguments' ? list.children : list ? [list] : [],
    given: argumentsOf(call),
  };
}

export function resultOfCall(call: SyntaxNode, index: number): Type | undefined {
  const { callee, typeArguments, given } = partsOf(call);
  if (!callee) return undefined;
  const [definition] = definitionsOf(callee);
  if (!definition && /^(new|make)$/.test(callee.text)) return typeFrom(given[0]) ?? typeOf(given[0]);
  if (!definition && KEEPS_TYPE.test(callee.text)) return typeOf(given[0]);
  const isConversion = definition
    ? definition.kind === 'type'
    : /^parenthesized|_type$/.test(callee.type) && !!typeFrom(callee);
  if (isConversion) return typeFrom(call.field('function') ?? call.field('type'));
  const signature =
    definition?.kind === 'function' ? { kind: 'literal' as const, node: definition.node } : underlying(typeOf(callee));
  if (signature?.kind === 'library') return signature;
  if (signature?.kind !== 'literal') return undefined;
  const { node } = signature;
  const variables: TypeVariables = new Map('variables' in signature ? signature.variables : []);
  const parameters = typeParametersOf(node);
  for (const [at, name] of parameters.entries()) variables.set(name, typeFrom(typeArguments[at]));
  if (parameters.length > typeArguments.length) {
    for (const [at, { type }] of slotsOf(node.field('parameters')).entries()) unify(type, typeOf(given[at]), variables);
  }
  return typeFrom(slotsOf(node.field('result'))[index]?.type, variables);
}

/** Gives each open type parameter in `written` the matching part of the argument's type. */
function unify(written: SyntaxNode | undefined, actual: Type | undefined, variables: TypeVariables): void {
  if (!written || !actual) return;
  const shape = underlying(actual);
  if (variables.has(written.text)) variables.set(written.text, variables.get(written.text) ?? actual);
  else if (written.type === 'pointer_type') unify(written.children[0], actual, variables);
  else if (written.type === 'generic_type' && actual.kind === 'named') {
    for (const [at, each] of (written.children[1]?.children ?? []).entries())
      unify(each, actual.typeArguments?.[at], variables);
  } else if (shape?.kind === 'items') unify(written.children.at(-1), shape.item, variables);
  else if (shape?.kind === 'literal') {
    const result = (signature: SyntaxNode): SyntaxNode | undefined => slotsOf(signature.field('result'))[0]?.type;
    unify(result(written), typeFrom(result(shape.node), shape.variables), variables);
  }
}
