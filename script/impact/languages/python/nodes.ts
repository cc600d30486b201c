// Questions about Python syntax that need no name resolution.
import type { SyntaxNode } from '../../syntax.ts';
import { Stub } from '../shared/stubs.ts';

const PATTERN = /^(pattern_list|tuple_pattern|list_pattern|tuple|list|as_pattern_target|\w+_splat_pattern|type)$/;
const BINDS_LEFT = /^((augmented_)?assignment|for_statement|for_in_clause|type_alias_statement)$/;

export function isScope({ type }: SyntaxNode): boolean {
  return /^(function_definition|class_definition|lambda|\w+_comprehension|generator_expression)$/.test(type);
}

export function isDocstring({ type, children }: SyntaxNode): boolean {
  const [only] = type === 'expression_statement' && children.length === 1 ? children : [];
  return only?.type === 'string' && !only.child('interpolation');
}

/** The `def` or `class` under its decorators. */
export function definitionNode(node: SyntaxNode): SyntaxNode {
  return node.field('definition') ?? node;
}

/** The expressions after `@`, outermost first. */
export function decoratorsOf(node: SyntaxNode): SyntaxNode[] {
  const decorated = node.role === 'definition' ? (node.parent as SyntaxNode) : node;
  return decorated.children
    .filter((child) => child.type === 'decorator')
    .flatMap((child) => child.children.slice(0, 1));
}

/** `c` for `a.b.c`, `a.b.c(…)` and `a.b.c[…]`. */
export function lastName(node: SyntaxNode | undefined): string {
  if (!node || node.type === 'identifier') return node?.text ?? '';
  if (node.type === 'attribute' || node.type === 'member_type') return node.children.at(-1)?.text ?? '';
  return /^(call|subscript|generic_type|type|await)$/.test(node.type) ? lastName(node.children[0]) : '';
}

/** The object before the last dot of a call or an attribute. */
export function receiverOf(node: SyntaxNode): SyntaxNode | undefined {
  return (node.field('function') ?? node).field('object');
}

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  const list = call.field('arguments') ?? call.field('superclasses');
  if (list?.type === 'generator_expression') return [list];
  return (
    list?.children.filter(({ type }) => !/^(keyword_argument|dictionary_splat|line_continuation)$/.test(type)) ?? []
  );
}

export function argumentOf(call: SyntaxNode, keyword: string, position?: number): SyntaxNode | undefined {
  const isNamed = (node: SyntaxNode): boolean => node.type === 'keyword_argument' && node.children[0]?.text === keyword;
  const named = call.field('arguments')?.children.find(isNamed)?.field('value');
  return named ?? (position === undefined ? undefined : argumentsOf(call)[position]);
}

/** The call of which the node is the callee. */
export function callOf(callee: SyntaxNode): SyntaxNode | undefined {
  return callee.role === 'function' ? callee.parent : undefined;
}

export function parameterName(parameter: SyntaxNode): SyntaxNode | undefined {
  return parameter.type === 'identifier' ? parameter : parameter.children[0] && parameterName(parameter.children[0]);
}

/** The outermost pattern around a name, or the name itself. */
export function patternAround(name: SyntaxNode): SyntaxNode {
  return name.parent && PATTERN.test(name.parent.type) ? patternAround(name.parent) : name;
}

export function isAssigned(target: SyntaxNode): boolean {
  const { role, parent } = patternAround(target);
  if (role === 'left') return BINDS_LEFT.test(parent?.type ?? '');
  if (role === 'alias') return parent?.type === 'as_pattern';
  return role === 'name' && /^(named_expression|\w+_definition)$/.test(parent?.type ?? '');
}

/** The nodes below that belong to the same scope. An inner scope is listed, but not entered. */
export function ownNodes(node: SyntaxNode): SyntaxNode[] {
  return node.descendants((inner) => !isScope(inner) && !(inner instanceof Stub));
}

/** The identifiers below the node that bind a name in its scope. */
export function boundNames(node: SyntaxNode): SyntaxNode[] {
  return ownNodes(node)
    .map((inner) => (inner instanceof Stub ? inner.draft.nameNode : inner))
    .map((inner) => (inner.type.endsWith('_definition') && inner.field('name')) || inner)
    .filter((inner) => inner.type === 'identifier' && isAssigned(inner));
}

/** The right end of `a = b = value`. */
export function assignedValue(assignment: SyntaxNode): SyntaxNode | undefined {
  const right = assignment.field('right') ?? assignment.field('value');
  return right?.type === 'assignment' ? assignedValue(right) : right;
}

/** The expressions that a function gives back by `return`, or by `yield`. */
export function resultsOf(definition: SyntaxNode, type: 'return_statement' | 'yield'): SyntaxNode[] {
  const body = definitionNode(definition).field('body');
  const exits = body ? ownNodes(body).filter((node) => node.type === type) : [];
  return exits.flatMap((exit) => exit.children.slice(0, 1));
}

/** The operands of which the expression is one: `a or b`, `a if c else b`, `(a)`, `await a`. */
export function alternativesOf({ type, children }: SyntaxNode): SyntaxNode[] | undefined {
  if (type === 'conditional_expression') return children.filter((_, index) => index !== 1);
  if (type === 'named_expression') return children.slice(1);
  return /^(boolean_operator|parenthesized_expression|await)$/.test(type) ? children : undefined;
}

/** True for a name in a type hint, but not in a call there, such as `Annotated[A, Depends(f)]`. */
export function isInHint(node: SyntaxNode): boolean {
  return node.above(({ type }) => type === 'type' || type === 'call')?.type === 'type';
}
