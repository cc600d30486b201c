// Reads definitions off the syntax tree.
import { oncePer } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Draft } from '../shared/definition.ts';
import { Stub } from '../shared/stubs.ts';
import { argumentsOf, fieldsOf, methodCalled, slotsOf, stringValue, typeNameIn } from './nodes.ts';

const GROUP = /^((type|var|const)_declaration|var_spec_list)$/;
/** Handlers, middleware and jobs take a request or a context, or nothing. */
const CALLBACK = /Context|Ctx|Request|^\(\)$/;
const MAY_HAVE_INNER = /\bfunc\s*\((\)|([^{]|\w\{)*?(Context|Ctx|Request))|\btype\s/;

export function topDrafts(node: SyntaxNode): Draft[] {
  if (node instanceof Stub) return [node.draft];
  if (GROUP.test(node.type)) return node.children.flatMap(topDrafts);
  const names = fieldsOf(node, 'name');
  const draft = (kind: Draft['kind'], more?: Partial<Draft>): Draft[] =>
    names.map((nameNode) => ({ kind, name: nameNode.text, node, nameNode, ...more }));
  if (node.type === 'function_declaration') return draft('function');
  if (node.type === 'method_declaration') {
    return draft('method', { owner: typeNameIn(slotsOf(node.field('receiver'))[0]?.type)?.text });
  }
  if (node.type === 'type_spec' || node.type === 'type_alias') return draft('type');
  if (node.type === 'const_spec') return draft('variable', { context: iotaContext(node) });
  // `var _ Store = (*disk)(nil)` is only a check for the compiler.
  return node.type === 'var_spec' ? draft('variable').filter(({ name }) => name !== '_' || node.file.isTest) : [];
}

/** The constant that gives this one its type and expression. */
export function leadingConstant(spec: SyntaxNode): SyntaxNode {
  return spec.parent?.children.findLast((each) => each.start <= spec.start && each.field('value')) ?? spec;
}

function iotaContext(spec: SyntaxNode): string {
  const expression = leadingConstant(spec).field('value')?.text.replace(/\s/g, '') ?? '';
  return expression.includes('iota') ? `${spec.parent?.children.indexOf(spec)} ${expression}` : '';
}

/** The fields of a struct, or the methods of an interface. */
export const memberDrafts = oncePer((type: SyntaxNode): Draft[] => {
  const isMember = (node: SyntaxNode): boolean => node.type === 'field_declaration' || node.type === 'method_elem';
  const members = type.descendants((node) => !isMember(node) && node.type !== 'parameter_list').filter(isMember);
  return members.flatMap((node) => {
    const names = node.field('name') ? fieldsOf(node, 'name') : [typeNameIn(node.field('type'))];
    const kind = node.type === 'method_elem' ? 'method' : 'field';
    return names.flatMap((nameNode) => (nameNode ? [{ kind, name: nameNode.text, node, nameNode }] : []));
  });
});

function isCallback(node: SyntaxNode): boolean {
  if (node.type !== 'func_literal' || node.role === 'function') return false;
  return node.parent?.parent?.type !== 'return_statement' && CALLBACK.test(node.field('parameters')?.text ?? '');
}

/** The types and the callbacks inside a function or an initialiser. Other function literals are part of it. */
export function innerDrafts(outer: SyntaxNode): Draft[] {
  if (!MAY_HAVE_INNER.test(outer.text.slice(1))) return [];
  const isInner = (node: SyntaxNode): boolean => isCallback(node) || node.type === 'type_declaration';
  return outer
    .descendants((node) => !isInner(node))
    .filter(isInner)
    .flatMap((node) => (node.type === 'func_literal' ? [closureDraft(node)] : topDrafts(node)));
}

/** A closure is known by its variable, or by the call that takes it, so that adding one renames no other. */
function closureDraft(node: SyntaxNode): Draft {
  const holder = node.above(({ type }) => /^(call_expression|short_var_declaration|block)$/.test(type));
  const isArgument = holder?.type === 'call_expression';
  const name = (node.parent?.parent === holder && holder?.field('left')?.children[0]?.text) || 'func';
  const strings = isArgument ? argumentsOf(holder).flatMap((each) => stringValue(each) ?? []) : [];
  const identity = isArgument ? [methodCalled(holder).name, ...strings].join(' ') : name;
  return { kind: 'closure', name, node, nameNode: node, identity };
}
