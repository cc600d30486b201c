// The static type of an expression.
import { oncePer } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import { inferOnce } from '../shared/inference.ts';
import { resultOfCall } from './calls.ts';
import { leadingConstant } from './drafts.ts';
import { memberOf, withEmbedded } from './members.ts';
import { fieldsOf, sourceOf } from './nodes.ts';
import { importNamedBy, localBinderOf } from './scopes.ts';
import { globalsOf, type Type, typeFrom, underlying } from './types.ts';

const inferred = inferOnce((node) => [evaluate(node)]);

export function typeOf(node: SyntaxNode | undefined): Type | undefined {
  return inferred(node)[0];
}

/** The definitions that a name or a selector refers to. A local has none. */
export const definitionsOf = oncePer((node: SyntaxNode): Definition[] => {
  const [operand, field] = node.children;
  if (node.type === 'selector_expression' && !importNamedBy(operand)) {
    return memberOf(typeOf(operand), field?.text ?? '')?.definitions ?? [];
  }
  if (node.type === 'index_expression' && operand)
    return definitionsOf(operand).filter(({ kind }) => kind !== 'variable' && kind !== 'field');
  const literal = node.parent?.role === 'key' ? typeOf(node.parent.parent?.parent) : undefined;
  if (literal && underlying(literal)?.kind !== 'items') return memberOf(literal, node.text)?.definitions ?? [];
  return /identifier$|^(qualified_type|selector_expression)$/.test(node.type) ? globalsOf(node) : [];
});

function itemOf(type: Type | undefined): Type | undefined {
  const items = underlying(type);
  return items?.kind === 'items' ? items.item : undefined;
}

function evaluate(node: SyntaxNode): Type | undefined {
  const [first] = node.children;
  switch (node.type) {
    case 'identifier': {
      const binder = localBinderOf(node);
      return binder ? typeOfBinder(binder, node) : typeOfGlobal(node);
    }
    case 'selector_expression':
      return importNamedBy(first) ? (typeOfGlobal(node) ?? typeFrom(node)) : typeOfSelection(node);
    case 'call_expression':
    case 'type_conversion_expression':
      return resultOfCall(node, 0);
    case 'composite_literal':
    case 'type_assertion_expression':
      return typeFrom(node.field('type'));
    case 'literal_value':
      return node.role === 'body'
        ? typeOf(node.parent)
        : itemOf(typeOf(node.above(({ type }) => type === 'literal_value')));
    case 'func_literal':
      return { kind: 'literal', node };
    case 'index_expression':
      return itemOf(typeOf(first)) ?? (definitionsOf(node).length > 0 ? typeOf(first) : undefined);
    case 'unary_expression':
      return node.text.startsWith('<-') ? itemOf(typeOf(first)) : typeOf(first);
    case 'binary_expression':
      return node.children.map(typeOf).find(Boolean);
    default:
      return /^(parenthesized_expression|slice_expression|variadic_argument|literal_element)$/.test(node.type)
        ? typeOf(first)
        : undefined;
  }
}

function typeOfGlobal(node: SyntaxNode): Type | undefined {
  const [definition] = globalsOf(node);
  if (definition?.kind === 'type') return { kind: 'named', definition };
  if (definition?.kind === 'function') return { kind: 'literal', node: definition.node };
  return definition && typeOfBinder(definition.nameNode, node);
}

function typeOfSelection({ children: [operand, field] }: SyntaxNode): Type | undefined {
  const [type, name] = [typeOf(operand), field?.text ?? ''];
  const member = memberOf(type, name);
  if (member?.node.type === 'field_declaration') return typeFrom(member.node.field('type'), member.variables);
  if (member) return { kind: 'literal', node: member.node, variables: member.variables };
  const library = withEmbedded(type).find((each) => each.kind === 'library');
  return library && { kind: 'library', name: `${library.name}.${name}` };
}

function typeOfBinder(binder: SyntaxNode, use: SyntaxNode): Type | undefined {
  const holder = binder.parent as SyntaxNode;
  if (holder.type === 'type_spec' || holder.type === 'type_parameter_declaration') return typeFrom(use);
  const declared = typeFrom((holder.type === 'const_spec' ? leadingConstant(holder) : holder).field('type'));
  if (holder.type === 'variadic_parameter_declaration') return { kind: 'items', item: declared };
  if (holder.field('type') || declared) return declared;
  if (holder.role === 'alias') {
    const types = fieldsOf(
      use.above((node) => node.parent === holder.parent),
      'type',
    );
    return types.length === 1 ? typeFrom(types[0]) : typeOf(holder.parent?.field('value'));
  }
  const source = sourceOf(binder);
  if (!source) return undefined;
  const { value, index } = source;
  if (holder.parent?.type === 'range_clause') return typeInRange(typeOf(value), index);
  if (index === 0) return typeOf(value);
  return /^(call|type_conversion)_/.test(value.type) ? resultOfCall(value, index) : { kind: 'library', name: 'bool' };
}

function typeInRange(ranged: Type | undefined, index: number): Type | undefined {
  const items = underlying(ranged);
  if (items?.kind !== 'items') return undefined;
  return index === 1 || items.isChannel ? items.item : items.key;
}
