// One step of a value's way: the variable, member or call that holds it next.
import { TRANSPARENT_CALLS } from '../../../../constants/scripts.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { decorationAt } from './decorations.ts';
import { assignedName } from './member-tables.ts';
import { calledName, calleeOf, callOf, callTaking, isClass, isFunction, operatorOf, outermost } from './nodes.ts';
import { lookUp } from './scopes.ts';
import { usesOf } from './uses.ts';

/** The variable, member or export that an expression or a declaration is stored as. */
export function definitionHolding(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === 'shorthand_property_identifier') return node;
  if (/_(declaration|definition)$/.test(node.type)) return node.field('name');
  const { parent, role } = outermost(node);
  if (parent?.type === 'export_statement') return parent;
  if (parent?.type === 'arguments') return decorationAt(node)?.name;
  if (parent?.type === 'assignment_expression' && role === 'right') {
    const target = parent.field('left') as SyntaxNode;
    return target.text === 'module.exports' ? parent : (assignedName(parent) ?? lookUp(target)[0]);
  }
  const name = role === 'value' ? (parent?.field('name') ?? parent?.field('key')) : undefined;
  return name && !/_pattern$|^computed/.test(name.type) ? name : undefined;
}

export function sureUses(definition: SyntaxNode | undefined): SyntaxNode[] {
  const uses = definition ? usesOf(definition) : [];
  return uses.filter(({ confidence }) => confidence !== 'possible').map(({ node }) => node);
}

/** The calls of a function or a constructor. */
export function callsTo(callable: SyntaxNode): SyntaxNode[] {
  const owner = callable.field('name')?.text === 'constructor' ? callable.above(isClass) : callable;
  const names = new Set(sureUses(owner && definitionHolding(owner)));
  for (const name of names) for (const alias of callOf(name) ? [] : sureUses(definitionHolding(name))) names.add(alias);
  return [...names].flatMap((name) => callOf(name) ?? []);
}

export function isTransparentCall(call: SyntaxNode | undefined): boolean {
  return !!call && TRANSPARENT_CALLS.includes(calledName(call) || calledName(calleeOf(call) ?? call));
}

export function functionReturning(node: SyntaxNode): SyntaxNode | undefined {
  const { parent, role } = node;
  return parent?.type === 'return_statement' ? parent.above(isFunction) : role === 'body' ? parent : undefined;
}

/** The expressions that hold the value next, or nothing if it is neither stored nor returned here. */
export function nextHolders(node: SyntaxNode): SyntaxNode[] | undefined {
  const outer = outermost(node);
  const { parent, role } = outer;
  if (parent?.type === 'ternary_expression' && role !== 'condition') return [parent];
  if (parent?.type === 'binary_expression' && /^(\|\||\?\?|&&)$/.test(operatorOf(parent))) return [parent];
  const definition = definitionHolding(outer);
  if (definition) return sureUses(definition);
  const callable = functionReturning(outer);
  if (!callable) return undefined;
  const wrapper = callTaking(callable);
  if (wrapper) return isTransparentCall(wrapper) ? [wrapper] : undefined;
  const calls = callsTo(callable);
  return calls.length > 0 ? calls : undefined;
}
