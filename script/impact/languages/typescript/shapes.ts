// Which nodes are declarations. The finer they are, the fewer entry points a change reaches by mistake.

import { LAZY_CALLS } from '../../../../constants/scripts.ts';
import { oncePer } from '../../../base/collections.ts';
import type { Analyser } from '../../analyser.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { DEFAULT, exportsOf, WHOLE } from './exports.ts';
import type { Claims } from './framework.ts';
import { definitionHolding, isTransparentCall } from './holders.ts';
import { assignedName, isParameterProperty, ownerOf, ownMembers } from './member-tables.ts';
import {
  calledName,
  calleeOf,
  callTaking,
  isCall,
  isClass,
  isFunction,
  isOneOf,
  isSignature,
  memberName,
  nameText,
  outermost,
  partOf,
  unwrap,
} from './nodes.ts';
import { isModuleLevel, lookUp, namesIn } from './scopes.ts';
import type { Shape, UnitKind } from './unit.ts';

const isClaimable = isOneOf(
  'call_expression new_expression object pair method_definition jsx_element jsx_self_closing_element',
);
const holdsMembers = isOneOf('class_body object enum_body interface_body');

const claimantsOf = oncePer((analysers: (Analyser & Claims)[]) => analysers.flatMap(({ claim }) => claim ?? []));

export const claimOf = oncePer((node: SyntaxNode): string | undefined =>
  claimantsOf(node.file.codebase.analysers).reduce<string | undefined>((name, claim) => name ?? claim(node), undefined),
);

function isWiring(node: SyntaxNode | undefined): boolean {
  return isClaimable(node) && claimOf(node as SyntaxNode) !== undefined;
}

/** A module's body, or that of a function which registers things and so is no part of them. */
const isOpenBlock = oncePer((block: SyntaxNode): boolean => {
  if (block.type === 'program' || block.parent?.type === 'internal_module') return true;
  return block.type === 'statement_block' && block.children.some(isWiringStatement);
});

function isWiringStatement(statement: SyntaxNode): boolean {
  const expression = statement.type === 'expression_statement' ? statement.children[0] : undefined;
  return isWiring(expression && unwrap(expression));
}

/** Code that runs when it is used, and not where it is written. */
function isDeferred(value: SyntaxNode | undefined): boolean {
  if (value?.type === 'identifier' || value?.type === 'shorthand_property_identifier') {
    const holder = lookUp(value)[0]?.parent;
    const initial = partOf(holder, 'value');
    return (
      holder?.type === 'function_declaration' ||
      (initial?.type !== 'identifier' && holder?.type === 'variable_declarator' && isDeferred(initial))
    );
  }
  return isFunction(value) || (!!value && isCall(value) && LAZY_CALLS.includes(calledName(value)));
}

/** A literal that is stored or returned, so that its members are used one by one. */
const isKept = oncePer((literal: SyntaxNode): boolean => {
  const { parent, role } = outermost(literal);
  if (isWiring(literal) || !parent) return false;
  if (parent.type === 'pair') return isKept(parent.parent as SyntaxNode);
  const holders = /^(variable_declarator|export_statement|assignment_expression|return_statement)$/;
  return holders.test(parent.type) || role === 'body' || isTransparentCall(callTaking(literal));
});

function named(kind: UnitKind, definition: SyntaxNode | undefined): Shape | undefined {
  return definition && { kind, name: nameText(definition), definitions: [definition] };
}

export function stemOf(node: SyntaxNode): string {
  const { baseName, folder } = node.file;
  const stem = baseName.replace(/\.\w+$/, '');
  return stem === 'index' ? (folder.split('/').at(-2) ?? stem) : stem;
}

function memberShape(node: SyntaxNode, body: SyntaxNode): Shape | undefined {
  const name = memberName(node);
  if (name?.type === 'computed_property_name') return undefined;
  if (body.type === 'class_body') return named(isSignature(node) ? 'type' : 'member', name);
  if (body.type !== 'object') return named(body.type === 'enum_body' ? 'value' : 'type', name);
  const isUnit = name && isKept(body) && (isModuleLevel(body) || isDeferred(partOf(node, 'value') ?? node));
  return isUnit ? named('value', name) : undefined;
}

function statementShape(statement: SyntaxNode): Shape | undefined {
  const expression = unwrap(statement.children[0] ?? statement);
  const member = assignedName(expression);
  const owner = member && ownerOf(member);
  const isInConstructor = statement.parent?.parent?.field('name')?.text === 'constructor';
  if (isInConstructor && owner && isClass(owner)) {
    return { kind: 'member', name: member.text, definitions: ownMembers(owner, member.text) };
  }
  if (statement.parent?.type !== 'program' || isWiring(expression) || expression.type === 'internal_module')
    return undefined;
  const right = member && partOf(expression, 'right');
  const definition = right && definitionHolding(right);
  if (definition === expression) {
    const [listed] = exportsOf(statement.file).named.get(WHOLE) ?? [];
    return {
      kind: listed === right ? 'export' : 'value',
      name: stemOf(statement),
      definitions: [listed ?? expression],
    };
  }
  if (definition && (owner || /^(module\.)?exports\.[\w$]+$/.test(definition.parent?.text ?? '')))
    return named('value', definition);
  const name = ((isCall(expression) ? calleeOf(expression) : expression.field('left'))?.text ?? '').match(
    /^[\w$.]+/,
  )?.[0];
  return expression.type === 'string'
    ? undefined
    : { kind: 'statement', name: name ?? stemOf(statement), definitions: [] };
}

function exportShape(statement: SyntaxNode): Shape | undefined {
  if (statement.field('declaration') || statement.child('export_clause')) return undefined;
  const value = unwrap(statement.children.at(-1) ?? statement);
  if (statement.field('source')) return { kind: 'export', name: `* from ${nameText(value)}`, definitions: [] };
  const isAlias = value.type === 'identifier';
  return {
    kind: isAlias ? 'export' : 'value',
    name: isAlias ? DEFAULT : stemOf(statement),
    definitions: [isAlias ? value : statement],
  };
}

export function shapeOf(node: SyntaxNode): Shape | undefined {
  const { type } = node;
  const parent = node.parent as SyntaxNode;
  if (isWiring(node)) return { kind: 'wiring', name: claimOf(node) as string, definitions: [] };
  if (holdsMembers(parent)) return memberShape(node, parent);
  switch (type) {
    case 'class_declaration':
    case 'abstract_class_declaration':
      return named('class', node.field('name'));
    case 'function_declaration':
    case 'generator_function_declaration':
    case 'enum_declaration':
    case 'internal_module':
      return named('value', node.field('name'));
    case 'interface_declaration':
    case 'type_alias_declaration':
    case 'function_signature':
      return named('type', node.field('name'));
    case 'variable_declarator': {
      const block = parent.above((outer) => !/^(export_statement|ambient_declaration)$/.test(outer.type));
      const definitions = namesIn(node.field('name'));
      const isUnit = isOpenBlock(block as SyntaxNode) || isDeferred(partOf(node, 'value'));
      return isUnit ? { kind: 'value', name: definitions.map((name) => name.text).join(', '), definitions } : undefined;
    }
    case 'required_parameter':
    case 'optional_parameter':
      return isParameterProperty(node) ? named('member', node.field('pattern')) : undefined;
    case 'export_specifier':
      return { kind: 'export', name: nameText(node.children.at(-1) ?? node), definitions: node.children.slice(0, 1) };
    case 'export_statement':
      return exportShape(node);
    case 'expression_statement':
      return statementShape(node);
    case 'import_statement':
      return node.children[0]?.role === 'source'
        ? { kind: 'statement', name: `import ${nameText(node.children[0])}`, definitions: [] }
        : undefined;
    default: {
      const isLoose = parent.type === 'program' && /^(?!empty).*_(statement|block)$/.test(type);
      return isLoose ? { kind: 'statement', name: type.replace(/_.*/, ''), definitions: [] } : undefined;
    }
  }
}
