import type { SyntaxNode } from '../../syntax.ts';
import { unlessWithin } from './cycles.ts';
import { valuesOfModule } from './definitions.ts';
import { positionsOf, textsOf, valuesOf } from './evaluate.ts';
import { moduleLoadedBy, specifierOf } from './exports.ts';
import { elementsOf, membersOf } from './members.ts';
import { argumentsOf, calledName, calleeOf, parametersOf, receiverOf, returnedBy } from './nodes.ts';
import { bindTypes, valuesOfType } from './types.ts';
import {
  concatenate,
  type Declared,
  declaredOrActual,
  type Frame,
  isDeclared,
  itemsOf,
  type Library,
  lazily,
  listOf,
  textsIn,
  tupleOf,
  type Value,
} from './value.ts';

const GIVES_ITEM = /^(find|findLast|at|pop|shift|get)$/;
const GIVES_RECEIVER = /^(catch|finally|bind)$/;
const KEEPS_TEXT = /^(replace|replaceAll|trim|toString|toUpperCase|toLowerCase)$/;
const GIVES_ARGUMENT = /^(Object\.(freeze|assign|seal)|Promise\.(resolve|all)|Array\.from|Set|String|encodeURI)$/;

export function resultOf(call: SyntaxNode, frame?: Frame): Value[] {
  const specifier = specifierOf(call);
  if (specifier !== undefined) {
    const file = moduleLoadedBy(call);
    return file ? valuesOfModule(file) : [{ kind: 'library', path: specifier }];
  }
  const builtIn = valuesOf(receiverOf(call), frame).flatMap((receiver) => builtInResult(receiver, call, frame));
  if (builtIn.length > 0) return builtIn;
  return valuesOf(calleeOf(call), frame).flatMap((callee): Value[] => {
    if (callee.kind === 'library') return libraryResult(callee, call, frame);
    if (!isDeclared(callee)) return [];
    if (call.type === 'new_expression') return [{ ...callee, kind: 'instance', frame: frameOf(call, callee, frame) }];
    return callee.kind === 'function' ? returnsOf({ ...callee, frame: frameOf(call, callee, frame) }) : [];
  });
}

/** The function that runs when a value is called or constructed. */
export function bodyOf(callee: Declared): SyntaxNode | undefined {
  if (callee.kind === 'function') return callee.node;
  return callee.kind === 'class'
    ? membersOf({ ...callee, kind: 'instance' }, 'constructor')[0]?.name.parent
    : undefined;
}

/** Binds the callee's parameters to the arguments of one call. */
export function frameOf(call: SyntaxNode, callee: Declared, callerFrame?: Frame): Frame {
  const given = bindTypes(callee.node, call.field('type_arguments'), callerFrame);
  const body = bodyOf(callee);
  const actual = positionsOf(argumentsOf(call), callerFrame);
  for (const [at, parameter] of (body ? parametersOf(body) : []).entries()) {
    const isRest = parameter.field('pattern')?.type === 'rest_pattern';
    given.set(parameter, isRest ? () => tupleOf(actual.slice(at)) : (actual[at] ?? (() => [])));
  }
  return { given, outer: callee.frame };
}

export function returnsOf(callee: Value): Value[] {
  if (callee.kind !== 'function') return [];
  const { node, frame } = callee;
  const actual = (): Value[] => returnedBy(node).flatMap((value) => valuesOf(value, frame));
  return unlessWithin(node, () => declaredOrActual(valuesOfType(node.field('return_type'), frame), actual));
}

function builtInResult(receiver: Value, call: SyntaxNode, frame?: Frame): Value[] {
  const name = calledName(call);
  const callbackResults = (): Value[] => valuesOf(argumentsOf(call)[0], frame).flatMap(returnsOf);
  if (name === 'then') return callbackResults();
  if (GIVES_RECEIVER.test(name) && (name !== 'bind' || receiver.kind === 'function')) return [receiver];
  if (receiver.kind === 'text') {
    if (name !== 'concat') return KEEPS_TEXT.test(name) ? [receiver] : [];
    return concatenate([[receiver.text], ...argumentsOf(call).map((part) => textsOf(part, frame))]);
  }
  if (receiver.kind !== 'list') return [];
  if (name === 'join' && receiver.positions) {
    const separator = argumentsOf(call).length > 0 ? textsOf(argumentsOf(call)[0], frame) : [','];
    return concatenate(receiver.positions.flatMap((item) => [separator, textsIn(item())]).slice(1));
  }
  if (name === 'map') return listOf(callbackResults);
  if (name === 'flatMap') return listOf(() => [...callbackResults(), ...itemsOf(callbackResults())]);
  return GIVES_ITEM.test(name) ? receiver.items() : listOf(receiver.items);
}

function libraryResult(callee: Library, call: SyntaxNode, frame?: Frame): Value[] {
  const actual = (): Value[] => argumentsOf(call).flatMap((argument) => valuesOf(argument, frame));
  const types = (): Value[] =>
    call.field('type_arguments')?.children.flatMap((type) => valuesOfType(type, frame)) ?? [];
  if (GIVES_ARGUMENT.test(callee.path) && argumentsOf(call).length > 0) return actual();
  if (/^(Map|Set|Array)$/.test(callee.path)) return listOf(() => [...types(), ...itemsOf(itemsOf(actual()))]);
  if (/^Object\.(values|entries)$/.test(callee.path)) {
    const values = listOf(() => elementsOf(actual()));
    return callee.path.endsWith('values') ? values : listOf(() => values);
  }
  if (callee.path === 'URL') return valuesOf(argumentsOf(call)[0], frame);
  // A container that is given a class gives back an instance, and a wrapper gives back what its callback returns.
  const handedOver = (value: Value): Value[] =>
    value.kind === 'class' ? [{ ...value, kind: 'instance' }] : [value, ...returnsOf(value)];
  const isOwn = (value: Value): boolean => !callee.origin || value.kind === 'class' || value.kind === 'function';
  const carried = lazily(() => [
    ...types(),
    ...(callee.carried?.() ?? []),
    ...actual().filter(isOwn).flatMap(handedOver),
  ]);
  return [{ kind: 'library', path: `${callee.path}()`, origin: callee.origin ?? call, carried }];
}
