// Go's static types. A pointer counts as the type that it points at.
import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import { definitionNamedBy } from './file.ts';
import { fieldsOf } from './nodes.ts';
import { globalsNamed, importNamedBy, localBinderOf, packageMembers } from './scopes.ts';

/** What each type parameter stands for. */
export type TypeVariables = Map<string, Type | undefined>;

export type Type =
  | { kind: 'named'; definition: Definition; typeArguments?: (Type | undefined)[] }
  /** A struct, an interface or a signature, as written. */
  | { kind: 'literal'; node: SyntaxNode; variables?: TypeVariables }
  | { kind: 'items'; item?: Type; key?: Type; isChannel?: boolean }
  /** Named by the way to it, such as `net/http.NewServeMux`. */
  | { kind: 'library'; name: string };

const MOST_ALIASES = 16;

/** The definitions that a bare or package-qualified name refers to. */
export function globalsOf(node: SyntaxNode): Definition[] {
  const [qualifier, name] = node.children;
  if (qualifier && name) return packageMembers(importNamedBy(qualifier)?.files, name.text);
  const local = localBinderOf(node);
  if (!local) return globalsNamed(node);
  const type = definitionNamedBy(local);
  return type ? [type] : [];
}

/** Reads a type. The grammar cannot always tell a type from an expression, so both forms are taken. */
export function typeFrom(node: SyntaxNode | undefined, variables?: TypeVariables): Type | undefined {
  if (!node) return undefined;
  const read = (inner: SyntaxNode | undefined): Type | undefined => typeFrom(inner, variables);
  const [first, second] = node.children;
  if (/^(pointer_type|parenthesized_\w+|unary_expression|type_elem|type_constraint)$/.test(node.type))
    return read(first);
  if (/^(slice|\w*array)_type$/.test(node.type)) return { kind: 'items', item: read(node.field('element')) };
  if (node.type === 'map_type') return { kind: 'items', key: read(first), item: read(second) };
  if (node.type === 'channel_type') return { kind: 'items', item: read(first), isChannel: true };
  if (/^(struct|interface|function)_type$/.test(node.type)) return { kind: 'literal', node, variables };
  if (node.type === 'generic_type' || node.type === 'index_expression') {
    const type = read(first);
    const typeArguments = (second?.type === 'type_arguments' ? second.children : [second]).map(read);
    return type?.kind === 'named' ? { ...type, typeArguments } : type;
  }
  if (!/identifier$|^(qualified_type|selector_expression)$/.test(node.type)) return undefined;
  const bound = variables?.get(node.text);
  if (bound) return bound;
  const definition = globalsOf(node).find(({ kind }) => kind === 'type');
  if (definition) return { kind: 'named', definition };
  if (second) {
    const imported = importNamedBy(first);
    return imported?.files ? undefined : { kind: 'library', name: `${imported?.path ?? first?.text}.${second.text}` };
  }
  const parameter = localBinderOf(node)?.parent;
  if (parameter?.type === 'type_parameter_declaration') {
    // A constraint may name the parameter that it constrains.
    return typeFrom(parameter.field('type'), new Map(variables).set(node.text, { kind: 'library', name: node.text }));
  }
  return node.text === 'any' || node.type === 'identifier' ? undefined : { kind: 'library', name: node.text };
}

export function typeParametersOf(declaration: SyntaxNode): string[] {
  const parameters = declaration.field('type_parameters')?.children ?? [];
  return parameters.flatMap((parameter) => fieldsOf(parameter, 'name')).map(({ text }) => text);
}

/** What the declaration of a named type says after its name. */
function declaredAs({ definition, typeArguments }: Type & { kind: 'named' }): Type | undefined {
  const variables = new Map(typeParametersOf(definition.node).map((name, index) => [name, typeArguments?.[index]]));
  return typeFrom(definition.node.field('type'), variables);
}

export function underlying(type: Type | undefined, onlyAliases = false): Type | undefined {
  let current = type;
  for (let step = 0; current?.kind === 'named' && step < MOST_ALIASES; step++) {
    if (onlyAliases && current.definition.node.type !== 'type_alias') break;
    current = declaredAs(current);
  }
  return current;
}

export function isInterface(type: Type | undefined): boolean {
  const literal = underlying(type);
  return literal?.kind === 'literal' && literal.node.type === 'interface_type';
}
