// Where the value of an expression comes from: back through locals, fields, parameters and the project's own methods.
import { LIMITS } from '../../../../constants/limits.ts';
import { oncePer } from '../../../base/collections.ts';
import { type Call, callAt } from '../../languages/java/calls.ts';
import type { JavaField } from '../../languages/java/field.ts';
import { implementationsOf } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { meaningOf } from '../../languages/java/names.ts';
import { holderOf, isClassNode } from '../../languages/java/places.ts';
import { isSubclass } from '../../languages/java/types.ts';
import { usesOfField } from '../../languages/java/uses.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { beansInjectedInto } from './injected.ts';
import { localAt, parameterIndexOf, writesReaching } from './locals.ts';
import { settingsBoundTo } from './settings.ts';

/** One run of a method. Without `call`, its parameters are still open: each caller gives its own. */
export interface Frame {
  method: JavaMethod;
  call?: Call;
  /** The frame in which `call` stands. */
  outer?: Frame;
}

export interface Value {
  node: SyntaxNode;
  frame?: Frame;
  /** How many steps led here, which ends a cycle. */
  depth: number;
  /** The texts that settings give it. */
  texts?: string[];
  /** It is a parameter of an open frame, or a part of one. */
  isOpen?: boolean;
}

export function partOf(whole: Value, node: SyntaxNode, frame = whole.frame): Value {
  return { node, frame, depth: whole.depth + 1 };
}

/** The expressions that may compute the value. One that cannot be traced further is its own origin. */
export function originsOf(value: Value): Value[] {
  const isFinal = value.texts || value.isOpen || value.depth > LIMITS.valueDepth;
  const earlier = isFinal ? [] : stepBack(value);
  return earlier.length > 0 ? earlier.slice(0, LIMITS.valueVariants).flatMap(originsOf) : [value];
}

function stepBack(value: Value): Value[] {
  const { node } = value;
  switch (node.type) {
    case 'parenthesized_expression':
    case 'cast_expression':
      return [partOf(value, node.children.at(-1) as SyntaxNode)];
    case 'ternary_expression':
      return node.children.slice(1).map((branch) => partOf(value, branch));
    case 'formal_parameter':
      return argumentsFor(value);
    case 'method_invocation':
      return resultsOf(value);
    case 'identifier':
    case 'field_access': {
      const local = localAt(node);
      if (local) return writesReaching(node, local).map((write) => partOf(value, write));
      const { field } = meaningOf(node);
      return field && !field.isEnumConstant ? contentsOf(field, value) : [];
    }
    default:
      return [];
  }
}

function argumentsFor(value: Value): Value[] {
  const { node, frame } = value;
  const texts = settingsBoundTo(node);
  if (texts) return [{ ...value, texts }];
  const index = frame ? parameterIndexOf(node, frame.method) : -1;
  const argument = frame?.call?.args[index];
  if (argument) return [{ node: argument, frame: frame?.outer, depth: value.depth + 1 }];
  const beans = beansInjectedInto(node).flatMap((method) => returnedBy(value, { method }));
  return beans.length === 0 && index >= 0 && !frame?.call ? [{ ...value, isOpen: true }] : beans;
}

const returnsIn = oncePer((body: SyntaxNode): SyntaxNode[] =>
  body
    .descendants((node) => node.type !== 'lambda_expression' && !isClassNode(node))
    .flatMap((node) => (node.type === 'return_statement' ? node.children : []))
    .filter(({ type }) => type !== 'null_literal'),
);

export function returnedBy(value: Value, frame: Frame): Value[] {
  const { body } = frame.method;
  return body ? returnsIn(body).map((node) => partOf(value, node, frame)) : [];
}

function resultsOf(value: Value): Value[] {
  const call = callAt(value.node);
  const [target] = call.targets;
  if (!target || target.cls.isLibrary) return [];
  const { reads } = target.generated ?? {};
  if (reads?.length === 1) return contentsOf(reads[0] as JavaField, value);
  // A base class often asks its subclass for the address.
  const self = value.frame?.call?.receiver.cls;
  const isOnSelf = self && !value.node.field('object') && isSubclass(self, target.cls);
  const bodies = target.isAbstract ? implementationsOf(target, isOnSelf ? self : call.receiver.cls) : [target];
  const isRunning = (frame: Frame | undefined): boolean => !!frame && (frame.call === call || isRunning(frame.outer));
  return isRunning(value.frame)
    ? []
    : bodies.flatMap((method) => returnedBy(value, { method, call, outer: value.frame }));
}

/** The object on which a member is read or called, which for `this` is the one that the frame was called on. */
function receiverOf(value: Value): Value | undefined {
  const { node, frame } = value;
  const object = node.field('object');
  if (object && object.type !== 'this') return partOf(value, object);
  return frame?.call && receiverOf({ node: frame.call.node, frame: frame.outer, depth: value.depth });
}

const assignmentsTo = oncePer((field: JavaField): SyntaxNode[] =>
  usesOfField(field).flatMap(({ node, isWrite }) => (isWrite && node.parent?.field('right')) || []),
);

function contentsOf(field: JavaField, value: Value): Value[] {
  const texts = settingsBoundTo(field);
  if (texts) return [{ ...value, texts }];
  const isFixed = field.initialiser && (field.has('final') || field.cls.isInterface);
  const receiver = field.isStatic || isFixed ? undefined : receiverOf(value);
  const instances = receiver ? originsOf(receiver) : [];
  const constructed = instances.flatMap((instance) => givenToConstructor(field, instance));
  if (constructed.length > 0) return constructed;
  if (field.cls.kind === 'enum' && instances.some(({ isOpen }) => isOpen)) return [{ ...value, isOpen: true }];
  const written = [field.initialiser ?? [], isFixed ? [] : assignmentsTo(field)].flat();
  const known = written.filter(({ type }) => type !== 'null_literal').map((node) => ({ node, depth: value.depth + 1 }));
  return known.length > 0 ? known : beansInjectedInto(field).flatMap((method) => returnedBy(value, { method }));
}

/** What `new C(…)` or an enum constant puts into the field. */
function givenToConstructor(field: JavaField, instance: Value): Value[] {
  const constant = meaningOf(instance.node).field;
  const creation = constant?.isEnumConstant ? constant.node : instance.node;
  const call = /^(enum_constant|object_creation_expression)$/.test(creation.type) ? callAt(creation) : undefined;
  const method = call?.targets[0];
  if (!call || !method) return [];
  const argument = method.generated && call.args[method.parameters.findIndex(({ name }) => name === field.name)];
  if (argument) return [partOf(instance, argument)];
  return assignmentsTo(field)
    .filter((node) => holderOf(node) === method)
    .map((node) => partOf(instance, node, { method, call, outer: instance.frame }));
}
