// A lambda or anonymous class that is kept in a field runs later, for whoever fires it.

import type { Link } from '../../analyser.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { callAt } from './calls.ts';
import type { JavaDeclaration } from './declaration.ts';
import type { JavaField } from './field.ts';
import { expectedTypeOf } from './inference.ts';
import { isFunction } from './lambdas.ts';
import { functionalMethodOf, implementationsOf } from './members.ts';
import { invocationsIn } from './mentions.ts';
import { JavaMethod } from './method.ts';
import { meaningOf } from './names.ts';
import { calledName } from './nodes.ts';
import { classAt, holderOf } from './places.ts';
import { callersOf, usesOfField } from './uses.ts';

const STORING_CALL = /^(add|addIfAbsent|put|putIfAbsent|offer|push)$/;
const MOST_HANDOVERS = 3;

export function isCallback(node: SyntaxNode): boolean {
  return isFunction(node) || (node.type === 'object_creation_expression' && !!node.child('class_body'));
}

/** The members that fire the callback, if it is stored. */
export function firingLinks(callback: SyntaxNode): Link[] {
  const fields = fieldsKeeping(callback, 0);
  if (fields.length === 0) return [];
  const holder = holderOf(callback);
  const names = methodNamesOf(callback);
  const firingIn = (reader: JavaDeclaration): SyntaxNode | undefined =>
    names.flatMap((name) => invocationsIn(reader.file, name)).find((call) => holderOf(call) === reader);
  // What is registered at start-up is always there. What a request registers may be gone by the next.
  const isSetUp = !(holder instanceof JavaMethod) || holder.isConstructor || callersOf(holder).length === 0;
  return fields
    .flatMap((field) => usesOfField(field))
    .flatMap(({ holder: to }): Link[] => {
      const line = firingIn(to)?.line;
      return line ? [{ to, line, link: 'field', confidence: isSetUp ? 'likely' : 'possible' }] : [];
    });
}

function methodNamesOf(callback: SyntaxNode): string[] {
  const body = callback.child('class_body');
  if (body) return classAt(body).writtenMethods.map(({ name }) => name);
  const { cls } = expectedTypeOf(callback);
  return [(cls && functionalMethodOf(cls)?.name) ?? []].flat();
}

function fieldsKeeping(value: SyntaxNode, handovers: number): JavaField[] {
  const parent = value.parent as SyntaxNode;
  if (value.role === 'right' && parent.type === 'assignment_expression') return fieldAt(parent.field('left'));
  const invocation = parent.type === 'argument_list' ? parent.parent : undefined;
  if (invocation?.type !== 'method_invocation' || handovers > MOST_HANDOVERS) return [];
  // Only these can keep what they are given, and asking the name is far cheaper than resolving the call.
  const name = calledName(invocation);
  if (!/^(add|put|offer|push|set|register|subscribe|listen|watch|on[A-Z]|bind)/.test(name)) return [];
  const { targets, receiver } = callAt(invocation);
  const own = targets
    .filter(({ cls }) => !cls.isLibrary)
    .flatMap((target) => (target.isAbstract ? implementationsOf(target, receiver.cls) : target));
  if (own.length === 0) return STORING_CALL.test(name) ? fieldAt(invocation.field('object')) : [];
  const at = parent.children.indexOf(value);
  return own.flatMap(({ generated, parameters, body }) => {
    const uses = body?.descendants().filter((node) => node.type === 'identifier' && node.text === parameters[at]?.name);
    return generated?.writes ?? uses?.flatMap((use) => fieldsKeeping(use, handovers + 1)) ?? [];
  });
}

/** The field at the start of `listeners` or `listeners.get(topic)`. */
function fieldAt(expression: SyntaxNode | undefined): JavaField[] {
  if (expression?.type === 'method_invocation') return fieldAt(expression.field('object'));
  return [(expression && meaningOf(expression).field) ?? []].flat();
}
