import type { SyntaxNode } from '../../syntax.ts';
import { oncePerCycle } from './cycles.ts';
import { valuesOf } from './evaluate.ts';
import { callsTo } from './holders.ts';
import {
  argumentsOf,
  calledName,
  calleeOf,
  callTaking,
  isFunction,
  isParameter,
  isSignature,
  outermost,
  parametersOf,
  receiverOf,
} from './nodes.ts';
import { lookUp } from './scopes.ts';
import { valuesOfType } from './types.ts';
import { declaredOrActual, type Frame, givenIn, itemsOf, orElse, type Value } from './value.ts';

export function valuesOfParameter(parameter: SyntaxNode, frame?: Frame): Value[] {
  const declared = (): Value[] => valuesOfType(parameter.field('type'), frame);
  const fallback = (): Value[] => valuesOf(parameter.field('value'), frame);
  const given = givenIn(frame, parameter);
  if (given) return orElse(orElse(given, fallback), declared);
  if (parameter.field('type'))
    return declaredOrActual(declared(), () => fallback().filter(({ kind }) => kind !== 'text'));
  const callable = parameter.above((node) => isFunction(node) || isSignature(node));
  if (!callable) return [];
  const call = callTaking(callable);
  return call ? fromLibraryOrType(call, callable, parameter, frame) : orElse(fromCallers(parameter), fallback);
}

/** A callback gets the items of the list or the promise that it is given to, or what its declared type says. */
function fromLibraryOrType(call: SyntaxNode, callback: SyntaxNode, parameter: SyntaxNode, frame?: Frame): Value[] {
  const position = parametersOf(callback).indexOf(parameter);
  const name = calledName(call);
  const receivers = valuesOf(receiverOf(call), frame);
  if (name === 'then') return receivers;
  if (receivers.some(({ kind }) => kind === 'list')) {
    return position === Number(name.startsWith('reduce')) || /sort/i.test(name) ? itemsOf(receivers) : [];
  }
  return valuesOf(calleeOf(call), frame).flatMap((callee) => {
    if (callee.kind === 'library') return { ...callee, path: `${callee.path}(#${position})` };
    if (callee.kind !== 'function') return [];
    const slot = parametersOf(callee.node)[argumentsOf(call).indexOf(outermost(callback))];
    return valuesOfType(slot?.field('type'), callee.frame).flatMap((type) =>
      type.kind === 'function' ? valuesOfType(parametersOf(type.node)[position]?.field('type'), type.frame) : [],
    );
  });
}

/** For a parameter, what its callers pass: a declared type does not tell which objects arrive. */
export function actualValuesOf(node: SyntaxNode | undefined, seen: SyntaxNode[] = []): Value[] {
  const parameter = node?.type === 'identifier' ? lookUp(node)[0]?.parent : undefined;
  const callable = parameter && isParameter(parameter) && !seen.includes(parameter) && parameter.above(isFunction);
  if (!callable) return valuesOf(node);
  const position = parametersOf(callable).indexOf(parameter);
  return callsTo(callable).flatMap((call) => actualValuesOf(argumentsOf(call)[position], [...seen, parameter]));
}

/** Literals count only where there is one caller: with more, each caller's own would be mixed with the others'. */
const fromCallers = oncePerCycle([], (parameter: SyntaxNode): Value[] => {
  const callable = parameter.above(isFunction);
  if (!callable) return [];
  const position = parametersOf(callable).indexOf(parameter);
  const calls = callsTo(callable);
  const values = calls.flatMap((call) => valuesOf(argumentsOf(call)[position]));
  return values.filter(({ kind }) => calls.length === 1 || kind === 'instance' || kind === 'library');
});
