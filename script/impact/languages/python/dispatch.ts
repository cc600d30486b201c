// Whether `receiver.name` can be a given method or field.

import { oncePer } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import { argumentsPassedTo, parameterOf } from './bindings.ts';
import { familyOf, isKindOf, lineageOf, membersNamed } from './classes.ts';
import { valuesOf } from './expressions.ts';
import { type Injection, injectedInto, injectedParameter } from './injection.ts';
import { membersOf } from './members.ts';
import { PYTHON_FILES } from './module.ts';
import { lastName } from './nodes.ts';
import { referentsOf } from './scopes.ts';
import { isObject, type ObjectValue, type Value } from './values.ts';

export interface Match {
  confidence: Confidence;
  /** The method that the receiver's own class has under that name. */
  via?: Definition;
  /** Through `self`: the only classes on which the calling method gets here. */
  receivers?: Definition[];
  injection?: Injection;
}

const injections = new WeakMap<Definition, Injection>();

/** Names that strings, collections and files have too. */
const BUILT_IN =
  /^(get|set|add|pop|keys|values|items|append|extend|remove|clear|copy|count|index|sort|join|split|format|strip|replace|encode|decode|read|write|open|close)$/;
/** With those of queries and clients: the name alone says nothing. */
const COMMON = new RegExp(
  `${BUILT_IN.source}|^(put|post|update|all|first|filter|create|delete|exists|query|id|name|data|type|value)$`,
);

export function matchMember(receiverNode: SyntaxNode, member: Definition): Match | undefined {
  const values = valuesOf(receiverNode);
  const objects = values.filter(isObject);
  const matches = objects.flatMap((receiver) => matchOn(receiver, member) ?? []);
  const best = matches.find(({ confidence }) => confidence === 'certain') ?? matches[0];
  if (!best) return objects.length > 0 ? undefined : matchByName(receiverNode, values, member);
  const isOneOfSeveral = objects.some((object) => !membersOf(object, member.name).includes(member.original));
  if (best.via && isNeverPassed(receiverNode, member)) return { ...best, confidence: 'possible' };
  const parameter = (best.via || isOneOfSeveral) && injectedParameter(receiverNode);
  const injection = parameter
    ? { parameter, member }
    : receiverNode.text === 'self'
      ? injections.get(member)
      : undefined;
  return { ...best, injection, confidence: isOneOfSeveral ? 'likely' : best.confidence };
}

/** False if `self` in that class surely lacks the member, which spares parsing the method. */
export function selfMayHave(type: Definition, member: Definition): boolean {
  return !!matchOn({ kind: 'instance', definition: type, isSelf: true }, member);
}

function matchOn(receiver: ObjectValue, member: Definition): Match | undefined {
  const { definition: type, isExact, isSelf, isSuper, made } = receiver;
  const { name, original, parent: owner } = member;
  if (!owner || (made === 'query' && COMMON.test(name))) return undefined;
  if (isGivenAnother(receiver, member)) return undefined;
  const findsIt = (actual: Definition): boolean =>
    (member.receivers?.includes(actual) ?? true) &&
    membersNamed(name, actual, isSuper ? type : undefined).includes(original);
  const isOwn = findsIt(type);
  if (isExact || made || (isOwn && !isSelf)) return isOwn ? { confidence: made ? 'likely' : 'certain' } : undefined;
  const hits = (member.receivers ?? familyOf(owner)).filter((actual) => isKindOf(actual, type) && findsIt(actual));
  if (!isOwn && hits.length === 0) return undefined;
  const isForAll = !isSelf || type.file.isTest || familyOf(type).every((heir) => hits.includes(heir));
  const via = membersOf(receiver, name).find((declared) => declared !== original);
  return { confidence: isOwn ? 'certain' : 'likely', via, receivers: isForAll ? undefined : hits };
}

/** For a parameter whose hint allows the member's class: true if every caller is seen to pass another. */
function isNeverPassed(receiver: SyntaxNode, member: Definition): boolean {
  const [binder, other] = receiver.type === 'identifier' && receiver.text !== 'self' ? referentsOf(receiver) : [];
  const parameter = binder instanceof SyntaxNode && !other ? parameterOf(binder) : undefined;
  const passed = parameter && !parameter.field('value') ? argumentsPassedTo(parameter).map(valuesOf) : [];
  const isAnother = (value: Value): boolean => isObject(value) && !matchOn(value, member);
  return passed.length > 0 && passed.every((values) => values.length > 0 && values.every(isAnother));
}

function isGivenAnother(receiver: ObjectValue, method: Definition): boolean {
  const injection = injections.get(method);
  const given = injection && injectedInto(receiver, injection.parameter);
  const objects = valuesOf(given).filter(isObject);
  return !!injection && objects.length > 0 && !objects.some((object) => matchOn(object, injection.member));
}

/** For a receiver of unknown type. It is likely the member if it is named after the class, as `request.user` is. */
function matchByName(receiver: SyntaxNode, values: Value[], member: Definition): Match | undefined {
  // An object of a library's class is what it says. What a library's function or attribute gives can be anything.
  const isOpaque = (value: Value): boolean => value.kind === 'library' && !/(^|\.[A-Z])\w*\(\)$/.test(value.name);
  if (!member.parent || !values.every(isOpaque)) return undefined;
  const words = `_${lastName(receiver).toLowerCase()}`;
  const classes = member.receivers ?? familyOf(member.parent);
  const isNamedAfter = ({ name }: Definition): boolean =>
    words.endsWith(name.replace(/^_*|(?<=[a-z\d])(?=[A-Z])/g, '_').toLowerCase());
  const heirs = classes.filter((type) => membersNamed(member.name, type).includes(member.original));
  if (!BUILT_IN.test(member.name) && heirs.some(isNamedAfter)) return { confidence: 'likely' };
  if (values.length > 0 || member.kind === 'field' || COMMON.test(member.name)) return undefined;
  const rivals = namesakesOf(member.original);
  if (rivals === 1 && /[a-z]_[a-z]/.test(member.name) && !member.receivers) return { confidence: 'likely' };
  const knowsClass = lineageOf(member.parent).some(({ name }) => receiver.file.text.includes(name));
  return rivals <= 3 || knowsClass ? { confidence: 'possible' } : undefined;
}

/** How many definitions have the member's name. */
const namesakesOf = oncePer(({ file, name }: Definition): number => {
  const definition = new RegExp(String.raw`\bdef\s+${name}\b|^[ \t]+(self\.)?${name}\s*(:|= )`, 'gm');
  const counts = file.codebase.search(PYTHON_FILES, name).map(({ text }) => text.match(definition)?.length ?? 0);
  return counts.reduce((sum, count) => sum + count, 0);
});

/** The method as a node of the walk, on just these classes and with just this collaborator. */
export function narrowed(method: Definition, receivers?: Definition[], injection?: Injection): Definition {
  const some =
    method.parent && receivers && familyOf(method.parent).some((type) => !receivers.includes(type))
      ? receivers
      : undefined;
  // A chain of injections ends at its first link, which keeps the variants finite.
  const given = injection && { ...injection, member: injection.member.original };
  if (!some && !given) return method;
  const ids = [...(some ?? []), ...(given ? [given.member] : [])].map(
    ({ file, key }) => `${file.path}:${key.replace(/@.*/, '')}`,
  );
  const variant = method.variant(ids.sort().join(), some);
  if (given) injections.set(variant, given);
  return variant;
}
