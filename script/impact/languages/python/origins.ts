// Frameworks ask where an object was made and what a string says, which types do not tell.

import { unique } from '../../../base/collections.ts';
import { SyntaxNode } from '../../syntax.ts';
import { inferOnce } from '../shared/inference.ts';
import { argumentsPassedTo, parameterOf } from './bindings.ts';
import { libraryBasesOf } from './classes.ts';
import { valuesOf } from './expressions.ts';
import { referentsOfAttribute, referentsOfExpression } from './members.ts';
import { alternativesOf, argumentOf, assignedValue, lastName, resultsOf } from './nodes.ts';
import type { Referent } from './scopes.ts';
import { isObject } from './values.ts';

/** Follows names, parameters and the project's functions back to the expressions that make the value. */
export const originsOf: (node: SyntaxNode | undefined) => SyntaxNode[] = inferOnce((node) => {
  const sources = alternativesOf(node) ?? (node.type === 'call' ? returnedBy(node) : sourcesOf(node));
  const origins = unique(sources.flatMap(originsOf));
  return origins.length > 0 ? origins : [node];
});

function returnedBy(call: SyntaxNode): SyntaxNode[] {
  const callees = valuesOf(call.children[0]);
  return callees.flatMap((callee) =>
    callee.kind === 'function' ? resultsOf(callee.definition.node, 'return_statement') : [],
  );
}

function sourcesOf(node: SyntaxNode): SyntaxNode[] {
  return referentsOfExpression(node).flatMap(assignedTo);
}

function assignedTo(referent: Referent): SyntaxNode[] {
  if (!(referent instanceof SyntaxNode)) return [];
  const parameter = parameterOf(referent);
  if (parameter) return argumentsPassedTo(parameter);
  const value = referent.role === 'left' && referent.parent && assignedValue(referent.parent);
  if (!value) return [];
  return referent.parent?.type.startsWith('for_') ? listedIn(value) : [value];
}

/** The elements of a list or tuple, through names, `+` and `*`. Anything else stands for itself. */
export const listedIn: (node: SyntaxNode | undefined) => SyntaxNode[] = inferOnce((node) =>
  originsOf(node).flatMap((origin) => {
    if (origin.type === 'binary_operator') return origin.children.flatMap(listedIn);
    if (!/^(list|tuple|set|expression_list)$/.test(origin.type)) return [origin];
    return origin.children.flatMap((child) => (child.type === 'list_splat' ? listedIn(child.children[0]) : [child]));
  }),
);

/** The expressions in each turn of a loop such as `for router, prefix in [(orders.router, "/orders")]`. */
export function inEachTurn(nodes: (SyntaxNode | undefined)[]): (SyntaxNode | undefined)[][] {
  const loop = nodes[0]?.above(({ type }) => type === 'for_statement');
  const names = loop?.field('left')?.children.map(({ text }) => text) ?? [];
  const rows = names.length > 1 ? listedIn(loop?.field('right')).map(listedIn) : [];
  if (rows.length === 0 || rows.some((row) => row.length !== names.length)) return [nodes];
  const inTurn = (node: SyntaxNode | undefined, row: SyntaxNode[]): SyntaxNode | undefined => {
    if (node?.type !== 'attribute') return row[names.indexOf(node?.text ?? '')];
    const object = inTurn(node.children[0], row);
    return object && referentsOfAttribute(object, lastName(node)).find((each) => each instanceof SyntaxNode);
  };
  return rows.map((row) => nodes.map((node) => inTurn(node, row) ?? node));
}

const textsOf: (node: SyntaxNode | undefined) => string[] = inferOnce((node) =>
  originsOf(node).flatMap((origin) => {
    const { type, children } = origin;
    if (type === 'string_content') return [origin.text];
    if (type === 'interpolation') return textsOf(children[0]);
    // The default of a setting: `Field("/api")`, `os.getenv("PREFIX", "/api")`.
    if (type === 'call')
      return textsOf(argumentOf(origin, 'default', /\bField$/.test(children[0]?.text ?? '') ? 0 : 1));
    const isText = /^(string|concatenated_string|binary_operator)$/.test(type);
    return isText ? [children.map((child) => textOf(child) ?? '').join('')] : [];
  }),
);

/** The value of a string expression. Parts that are known only at run time are left out. */
export function textOf(node: SyntaxNode | undefined): string | undefined {
  return textsOf(node)[0];
}

/** The library names that an expression stands for. A project's class stands for those that it inherits from. */
export function libraryNamesOf(node: SyntaxNode | undefined): string[] {
  return valuesOf(node).flatMap((value) => {
    if (value.kind === 'library') return [value.name];
    const suffix = value.kind === 'instance' ? '()' : '';
    return isObject(value) ? libraryBasesOf(value.definition).map((name) => name + suffix) : [];
  });
}
