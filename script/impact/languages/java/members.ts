// Inheritance: which members a class has, and which method overrides which.
import { oncePer, remember } from '../../../base/collections.ts';
import { wordPattern } from '../../word-search.ts';
import type { JavaClass } from './class.ts';
import { filesMentioning } from './class-search.ts';
import type { JavaField } from './field.ts';
import { CONSTRUCTOR, type JavaMethod } from './method.ts';
import { classesIn } from './places.ts';
import {
  ancestorsOf,
  asSupertype,
  bindingsOf,
  directSupertypes,
  isSameClass,
  type JavaType,
  rawType,
  substitute,
  typeOfClass,
  upperBounds,
} from './types.ts';

/** The class and its known supertypes: classes first, nearest first. */
export function hierarchyOf(cls: JavaClass): JavaClass[] {
  return ancestorsOf(cls).flatMap((type) => type.cls ?? []);
}

export function memberClass(cls: JavaClass, name: string): JavaClass | undefined {
  // Not through ancestorsOf, which must not remember a hierarchy that is still being resolved.
  const owners = new Set([cls]);
  for (const owner of owners) {
    const nested = owner.nested.find((each) => each.name === name);
    if (nested && (owner === cls || !nested.has('private'))) return nested;
    for (const parent of directSupertypes(owner)) if (parent.cls) owners.add(parent.cls);
  }
  return undefined;
}

export function fieldOf(cls: JavaClass, name: string): JavaField | undefined {
  for (const owner of hierarchyOf(cls)) {
    const field = owner.fields.find((each) => each.name === name);
    if (field && (owner === cls || owner.file === cls.file || !field.has('private'))) return field;
  }
  return undefined;
}

const visibleByName = oncePer((_: JavaClass) => new Map<string, JavaMethod[]>());

/** The methods of that name that the class declares or inherits, without those that are overridden. */
export function visibleMethods(cls: JavaClass, name: string): JavaMethod[] {
  if (name === CONSTRUCTOR) return cls.methodsNamed(name);
  return remember(visibleByName(cls), name, () => {
    const visible: JavaMethod[] = [];
    for (const method of hierarchyOf(cls).flatMap((owner) => owner.methodsNamed(name))) {
      if (method.has('private') && method.file !== cls.file) continue;
      const at = visible.findIndex((other) => other.cls !== method.cls && hasSameSignature(other, method, cls));
      const earlier = visible[at];
      if (!earlier) visible.push(method);
      else if (earlier.cls.isInterface && hierarchyOf(method.cls).includes(earlier.cls)) visible[at] = method;
    }
    return visible;
  });
}

/** A member's type as seen through a receiver, whose type arguments fill in the owner's parameters. */
export function seenThrough(receiver: JavaType, owner: JavaClass, type: JavaType): JavaType {
  const view = owner.typeParameters.length > 0 ? asSupertype(receiver, rawType(owner)) : undefined;
  return view ? substitute(type, bindingsOf(view)) : type;
}

/** Whether the two take the same parameters as members of `cls`. */
export function hasSameSignature(one: JavaMethod, other: JavaMethod, cls: JavaClass): boolean {
  if (one.arity !== other.arity) return false;
  const typeAt = (method: JavaMethod, at: number): JavaType =>
    seenThrough(typeOfClass(cls), method.cls, method.parameters[at]?.type as JavaType);
  const erasure = (type: JavaType): JavaType | undefined =>
    upperBounds(type).find((bound) => bound.name !== 'java.lang.Object');
  return one.parameters.every((_, at) => {
    const [mine, theirs] = [typeAt(one, at), typeAt(other, at)];
    const [myErasure, theirErasure] = [erasure(mine), erasure(theirs)];
    const isSame = myErasure && theirErasure ? isSameClass(myErasure, theirErasure) : myErasure === theirErasure;
    return isSame && mine.dimensions === theirs.dimensions;
  });
}

export function isVirtual(method: JavaMethod): boolean {
  return !method.isConstructor && !method.has('static') && !method.has('private');
}

/** The methods of supertypes that this one overrides, nearest first. */
export const overriddenBy = oncePer((method: JavaMethod): JavaMethod[] =>
  hierarchyOf(method.cls)
    .slice(isVirtual(method) ? 1 : Infinity)
    .flatMap((owner) => owner.methodsNamed(method.name))
    .filter((other) => isVirtual(other) && hasSameSignature(method, other, method.cls)),
);

export const directSubclasses = oncePer((cls: JavaClass): JavaClass[] => {
  if (cls.has('final') || cls.kind === 'record' || cls.kind === 'enum' || !cls.name) return [];
  const clause = new RegExp(`\\b(extends|implements)\\b[^{;]*${wordPattern(cls.name)}`);
  return filesMentioning(cls.file.codebase, cls.name)
    .filter((file) => clause.test(file.text))
    .flatMap(classesIn)
    .filter((other) =>
      other.node.children.some((child) => /^(super|extends)/.test(child.type) && child.text.includes(cls.name)),
    )
    .filter((other) => directSupertypes(other).some((type) => type.cls === cls));
});

/** Every named class or interface below this one, outside tests. */
export const subclassesOf = oncePer((cls: JavaClass): JavaClass[] => {
  const found = new Set([cls]);
  for (const parent of found) for (const child of directSubclasses(parent)) found.add(child);
  return [...found].slice(1);
});

/** The method that runs when `method` is called on an instance of `cls`. */
export function implementationIn(cls: JavaClass, method: JavaMethod): JavaMethod | undefined {
  return visibleMethods(cls, method.name).find((other) => other === method || hasSameSignature(other, method, cls));
}

/** The bodies that a call of `method` on a receiver of type `receiver` can run. */
export function implementationsOf(method: JavaMethod, receiver: JavaClass = method.cls): JavaMethod[] {
  const found = new Set([receiver, ...subclassesOf(receiver)].map((cls) => implementationIn(cls, method)));
  return [...found].filter((each): each is JavaMethod => each !== undefined && !each.isAbstract);
}

/** The one abstract method of a functional interface. A library's declaration lists it first. */
export const functionalMethodOf = oncePer((cls: JavaClass): JavaMethod | undefined => {
  if (cls.kind !== 'interface') return undefined;
  const isOfObject = (method: JavaMethod): boolean => ['equals', 'hashCode', 'toString'].includes(method.name);
  return hierarchyOf(cls)
    .flatMap((owner) => owner.methods)
    .find((method) => method.isAbstract && !isOfObject(method) && implementationIn(cls, method) === method);
});
