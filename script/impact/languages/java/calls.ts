// Which declaration a call, a `new` or a method reference names.

import type { Confidence } from '../../../base/results.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { oncePerNode } from './cycles.ts';
import { expectedTypeOf } from './inference.ts';
import { signatureOf } from './lambdas.ts';
import { visibleMethods } from './members.ts';
import { CONSTRUCTOR, type JavaMethod } from './method.ts';
import { meaningOf, superTypeAt } from './names.ts';
import { argumentsOf } from './nodes.ts';
import { type Argument, selectOverloads, takesCount } from './overloads.ts';
import { enclosingClass } from './places.ts';
import { typeFrom, typeInside } from './type-names.ts';
import {
  hasUnknownAncestor,
  isForeign,
  type JavaType,
  rawType,
  superclassOf,
  typeOfClass,
  UNKNOWN,
  upperBounds,
} from './types.ts';
import { staticallyImported } from './variables.ts';

export interface Call {
  /** An invocation, a creation, `this(…)`, `super(…)`, a method reference or an enum constant. */
  node: SyntaxNode;
  /** `CONSTRUCTOR` for a constructor. */
  name: string;
  /** None for a method reference. */
  args: SyntaxNode[];
  /** The static type in which the method is looked up. */
  receiver: JavaType;
  /** Empty for an undeclared library method or an unknown receiver. Several if the source leaves the overload open. */
  targets: JavaMethod[];
  /** False where no override can run instead, as through `super`. */
  isVirtual: boolean;
  confidence: Confidence;
}

type Lookup = Pick<Call, 'name' | 'receiver' | 'isVirtual'> & { isTypeName?: boolean };

export const callAt = oncePerNode<Call>(resolve, (node) => ({
  node,
  name: '',
  args: [],
  receiver: UNKNOWN,
  targets: [],
  isVirtual: false,
  confidence: 'possible',
}));

function resolve(node: SyntaxNode): Call {
  const { name, receiver, isVirtual, isTypeName } = lookupOf(node);
  const args = argumentsOf(node);
  const call = { node, name, args, isVirtual };
  // A foreign value may be any of the project's types that went into it, most probably the last.
  const owners = isForeign(receiver) ? receiver.args.toReversed() : upperBounds(receiver);
  for (const owner of owners) {
    const methods = owner.cls && owner.dimensions === 0 ? visibleMethods(owner.cls, name) : [];
    const targets =
      node.type === 'method_reference' ? referenced(node, methods, owner, isTypeName) : invoked(methods, args, owner);
    if (targets.length === 0) continue;
    return {
      ...call,
      receiver: owner,
      targets,
      confidence: targets.length > 1 || isForeign(receiver) ? 'likely' : 'certain',
    };
  }
  return { ...call, receiver, targets: [], confidence: 'possible' };
}

function invoked(methods: JavaMethod[], args: Argument[], owner: JavaType): JavaMethod[] {
  const fitting = methods.filter((method) => takesCount(method, args.length));
  if (fitting.length === 0 || !owner.cls) return [];
  const mayBeInherited = !fitting[0]?.isConstructor && hasUnknownAncestor(owner.cls);
  if (fitting.length === 1 && !mayBeInherited) return fitting;
  const selected = selectOverloads(fitting, args, owner);
  // The code presumably compiles, so if nothing fits, a type was misjudged.
  return selected.length > 0 || mayBeInherited ? selected : fitting;
}

function referenced(node: SyntaxNode, methods: JavaMethod[], owner: JavaType, isTypeName?: boolean): JavaMethod[] {
  const passed = methods.length > 1 ? signatureOf(expectedTypeOf(node))?.parameters : undefined;
  if (!passed) return methods;
  // In `Order::total`, the first value passed is the receiver.
  const unbound = methods.filter((method) => isTypeName && !method.has('static') && !method.isConstructor);
  const bound = methods.filter((method) => !unbound.includes(method));
  return [...invoked(bound, passed, owner), ...(passed.length > 0 ? invoked(unbound, passed.slice(1), owner) : [])];
}

function lookupOf(node: SyntaxNode): Lookup {
  if (node.type === 'method_invocation') {
    const [object, name] = [node.field('object'), node.field('name')?.text ?? ''];
    return object ? qualifiedLookup(object, name, !!node.child('super')) : { name, ...implicitReceiver(node, name) };
  }
  if (node.type === 'method_reference') {
    const [object, last] = [node.children[0] as SyntaxNode, node.children.at(-1) as SyntaxNode];
    const name = last !== object && last.type === 'identifier' ? last.text : CONSTRUCTOR;
    const lookup = qualifiedLookup(object, name, /(^|\.)\s*super$/.test(object.text));
    return { ...lookup, isVirtual: lookup.isVirtual && name !== CONSTRUCTOR };
  }
  return { name: CONSTRUCTOR, receiver: constructedType(node), isVirtual: false };
}

function qualifiedLookup(object: SyntaxNode, name: string, isThroughSuper: boolean): Lookup {
  if (object.type === 'super') return { name, receiver: superTypeAt(object), isVirtual: false };
  const { type, isTypeName } = meaningOf(object);
  // `Shape.super.area()` names an interface, and `Outer.super.run()` an enclosing class.
  const parent = isThroughSuper && type.cls && !type.cls.isInterface ? superclassOf(type.cls) : undefined;
  return { name, receiver: parent ?? type, isVirtual: !isThroughSuper, isTypeName };
}

function implicitReceiver(node: SyntaxNode, name: string): Omit<Lookup, 'name'> {
  const innermost = enclosingClass(node);
  for (let cls = innermost; cls; cls = cls.cls) {
    if (visibleMethods(cls, name).length > 0) return { receiver: typeOfClass(cls), isVirtual: true };
  }
  const count = argumentsOf(node).length;
  const imported = staticallyImported(name, node).find((cls) =>
    visibleMethods(cls, name).some((method) => takesCount(method, count)),
  );
  if (imported) return { receiver: rawType(imported), isVirtual: false };
  return { receiver: innermost ? typeOfClass(innermost) : UNKNOWN, isVirtual: true };
}

function constructedType(node: SyntaxNode): JavaType {
  const written = node.field('type');
  const outer = node.children[0];
  if (written && outer && outer !== written && !/annotation$|^type_arguments$/.test(outer.type)) {
    return typeInside(meaningOf(outer).type, written.text.replace(/\s*<.*/s, ''), node.file);
  }
  if (written) return typeFrom(written);
  const cls = enclosingClass(node);
  return node.field('constructor')?.type === 'super' || !cls ? superTypeAt(node) : typeOfClass(cls);
}
