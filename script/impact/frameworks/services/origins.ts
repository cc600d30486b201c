// Where the value of an expression comes from: back through locals, fields, parameters and the project's own methods.
import { LIMITS } from '../../../../constants/limits.ts';
import { oncePer } from '../../../base/collections.ts';
import { callAt } from '../../languages/java/calls.ts';
import type { JavaField } from '../../languages/java/field.ts';
import { implementationsOf } from '../../languages/java/members.ts';
import { meaningOf } from '../../languages/java/names.ts';
import { holderOf } from '../../languages/java/places.ts';
import { isSubclass } from '../../languages/java/types.ts';
import { usesOfField } from '../../languages/java/uses.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { returnedBy } from '../spring-beans/code.ts';
import { type Frame, frameOf, oncePerValue, type Value } from './frames.ts';
import { beansInjectedInto } from './injected.ts';
import { localAt, writesReaching } from './locals.ts';
import { settingsBoundTo } from './settings.ts';

/** The expressions that may compute the value. One that cannot be traced further is its own origin. */
export const originsOf = oncePerValue((value): Value[] => {
  const found = stepBack(value).flatMap((earlier) => (earlier.texts || earlier.isOpen ? earlier : originsOf(earlier)));
  return found.length > 0 ? found.slice(0, LIMITS.valueVariants) : [value];
});

function stepBack(value: Value): Value[] {
  const { node, frame } = value;
  switch (node.type) {
    case 'parenthesized_expression':
    case 'cast_expression':
      return [{ node: node.children.at(-1) as SyntaxNode, frame }];
    case 'ternary_expression':
      return node.children.slice(1).map((branch) => ({ node: branch, frame }));
    case 'formal_parameter':
      return argumentsFor(value);
    case 'method_invocation':
      return resultsOf(value);
    case 'identifier':
    case 'field_access': {
      const local = localAt(node);
      if (local) return writesReaching(node, local).map((write) => ({ node: write, frame }));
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
  const index = frame?.method.parameterNodes.indexOf(node) ?? -1;
  const argument = frame?.call?.args[index];
  if (argument) return [{ node: argument, frame: frame?.outer }];
  const beans = beansInjectedInto(node).flatMap((method) => returnedIn(frameOf(method)));
  return beans.length === 0 && index >= 0 && !frame?.call ? [{ ...value, isOpen: true }] : beans;
}

export function returnedIn(frame: Frame): Value[] {
  const returned = frame.depth <= LIMITS.valueCalls ? returnedBy(frame.method) : [];
  return returned.filter(({ type }) => type !== 'null_literal').map((node) => ({ node, frame }));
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
  return isRunning(value.frame) ? [] : bodies.flatMap((method) => returnedIn(frameOf(method, call, value.frame)));
}

/** The object on which a member is read or called, which for `this` is the one that the frame was called on. */
function receiverOf({ node, frame }: Value): Value | undefined {
  const object = node.field('object');
  if (object && object.type !== 'this') return { node: object, frame };
  return frame?.call && receiverOf({ node: frame.call.node, frame: frame.outer });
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
  const known = written.filter(({ type }) => type !== 'null_literal').map((node) => ({ node }));
  return known.length > 0 ? known : beansInjectedInto(field).flatMap((method) => returnedIn(frameOf(method)));
}

/** What `new C(…)` or an enum constant puts into the field. */
function givenToConstructor(field: JavaField, { node: instance, frame }: Value): Value[] {
  const constant = instance.type === 'formal_parameter' ? undefined : meaningOf(instance).field;
  const creation = constant?.isEnumConstant ? constant.node : instance;
  const call = /^(enum_constant|object_creation_expression)$/.test(creation.type) ? callAt(creation) : undefined;
  const method = call?.targets[0];
  if (!call || !method || (frame?.depth ?? 0) >= LIMITS.valueCalls) return [];
  const argument = method.generated && call.args[method.parameters.findIndex(({ name }) => name === field.name)];
  if (argument) return [{ node: argument, frame }];
  return assignmentsTo(field)
    .filter((node) => holderOf(node) === method)
    .map((node) => ({ node, frame: frameOf(method, call, frame) }));
}
