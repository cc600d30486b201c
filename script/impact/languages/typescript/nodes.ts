// Questions about one node that need no name resolution.
import type { SyntaxNode } from '../../syntax.ts';

export const isOneOf = (types: string) => {
  const set = new Set(types.split(' '));
  return (node: SyntaxNode | undefined): boolean => node !== undefined && set.has(node.type);
};

export const isFunction = isOneOf(
  'arrow_function function_expression function_declaration generator_function generator_function_declaration method_definition',
);
export const isSignature = isOneOf(
  'function_signature method_signature abstract_method_signature function_type call_signature',
);
export const isClass = isOneOf('class class_declaration abstract_class_declaration');
export const isParameter = isOneOf('required_parameter optional_parameter');
export const isCall = isOneOf('call_expression new_expression');
export const isJsxTag = isOneOf('jsx_opening_element jsx_self_closing_element');
const isWrapper = isOneOf(
  'parenthesized_expression await_expression as_expression satisfies_expression non_null_expression type_assertion jsx_expression instantiation_expression',
);

function wrapped(node: SyntaxNode): SyntaxNode | undefined {
  return isWrapper(node) ? node.children.at(node.type === 'type_assertion' ? -1 : 0) : undefined;
}

/** The expression inside parentheses, `await` and casts. */
export function unwrap(node: SyntaxNode): SyntaxNode {
  const inner = wrapped(node);
  return inner ? unwrap(inner) : node;
}

/** The expression together with its parentheses, `await` and casts. */
export function outermost(node: SyntaxNode): SyntaxNode {
  return node.parent && wrapped(node.parent) === node ? outermost(node.parent) : node;
}

export function partOf(node: SyntaxNode | undefined, role: string): SyntaxNode | undefined {
  const part = node?.field(role);
  return part && unwrap(part);
}

export function calleeOf(call: SyntaxNode): SyntaxNode | undefined {
  return partOf(call, 'function') ?? partOf(call, 'constructor');
}

/** `b` for both `b()` and `a.b()`. */
export function calledName(call: SyntaxNode): string {
  return lastName(calleeOf(call));
}

export function lastName(node: SyntaxNode | undefined): string {
  const name = node?.field('property') ?? node;
  return name?.type.endsWith('identifier') ? name.text : '';
}

export function receiverOf(call: SyntaxNode): SyntaxNode | undefined {
  return partOf(calleeOf(call), 'object');
}

export function argumentsOf(call: SyntaxNode | undefined): SyntaxNode[] {
  return call?.child('arguments')?.children ?? [];
}

/** The call whose callee this expression is. */
export function callOf(callee: SyntaxNode): SyntaxNode | undefined {
  const { parent, role } = outermost(callee);
  return isCall(parent) && (role === 'function' || role === 'constructor') ? parent : undefined;
}

/** The call whose argument this expression is. */
export function callTaking(argument: SyntaxNode): SyntaxNode | undefined {
  const { parent } = outermost(argument);
  return parent?.type === 'arguments' ? parent.parent : undefined;
}

export function parametersOf(callable: SyntaxNode): SyntaxNode[] {
  const bare = callable.field('parameter');
  if (bare) return [bare];
  return callable.field('parameters')?.children.filter((each) => each.field('pattern')?.type !== 'this') ?? [];
}

/** The text of a name, or of a string without its quotes. */
export function nameText(node: SyntaxNode): string {
  return node.type === 'string' ? node.text.slice(1, -1) : node.text;
}

/** The node that names a member of a class, a type, an enum or an object literal. */
export function memberName(member: SyntaxNode): SyntaxNode | undefined {
  if (member.type === 'shorthand_property_identifier' || member.parent?.type === 'enum_body') {
    return member.field('name') ?? member;
  }
  return member.type === 'index_signature' ? undefined : (member.field('name') ?? member.field('key'));
}

/** What an object literal itself writes for a key, whether as a pair, a shorthand or a method. */
export function propertyIn(literal: SyntaxNode | undefined, key: string): SyntaxNode | undefined {
  const members = literal?.type === 'object' ? literal.children : [];
  const member = members.findLast((each) => nameText(memberName(each) ?? each) === key);
  return partOf(member, 'value') ?? member;
}

export function hasModifier(member: SyntaxNode, modifier: string): boolean {
  const start = member.children.findLast((child) => child.type === 'decorator')?.end ?? member.start;
  const name = member.field('name') ?? member.field('pattern');
  return member.file.text
    .slice(start, name?.start ?? start)
    .split(/\s+/)
    .includes(modifier);
}

export function operatorOf(binary: SyntaxNode): string {
  const between = binary.file.text.slice(binary.field('left')?.end, binary.field('right')?.start);
  return withoutComments(between).trim();
}

/** Only for text between nodes, where no string can stand. */
export function withoutComments(gap: string): string {
  return gap.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, '');
}

/** The grammar puts a method's decorators before it, and an exported class's into the export. */
export function decoratorsOf(node: SyntaxNode): SyntaxNode[] {
  const found = node.children.filter((child) => child.type === 'decorator');
  const siblings = node.parent?.type === 'class_body' || isClass(node) ? (node.parent?.children ?? []) : [];
  for (let at = siblings.indexOf(node) - 1; siblings[at]?.type === 'decorator'; at--) {
    found.unshift(siblings[at] as SyntaxNode);
  }
  return found;
}

export function returnedBy(callable: SyntaxNode): SyntaxNode[] {
  const body = callable.field('body');
  if (body?.type !== 'statement_block') return body ? [body] : [];
  return body
    .descendants((node) => /(?<!expression|return)_(statement|block|clause|body|case|default)$/.test(node.type))
    .flatMap((node) => (node.type === 'return_statement' ? node.children : []));
}

/** The `a` of `a.b().c`. */
export function chainStart(node: SyntaxNode): SyntaxNode {
  const inner = isCall(node) ? calleeOf(node) : partOf(node, 'object');
  return inner ? chainStart(inner) : node;
}
