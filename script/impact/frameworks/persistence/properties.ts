// Persistence and mapping libraries read and fill an object's properties with no call in the source.

import { type Declaration, isOldVersion, type Seed } from '../../analyser.ts';
import { annotationsOf } from '../../languages/java/annotations.ts';
import { capitalised, decapitalised } from '../../languages/java/bean-names.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { fingerprintOf, type JavaDeclaration } from '../../languages/java/declaration.ts';
import { JavaField } from '../../languages/java/field.ts';
import { fieldOf, seenThrough, visibleMethods } from '../../languages/java/members.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { isSubclass, type JavaType, UNKNOWN } from '../../languages/java/types.ts';
import { unitOf } from '../../languages/java/unit.ts';

export interface Property {
  cls: JavaClass;
  name: string;
}

export interface PropertyChange extends Property {
  /** Taking the value out of the object can differ. */
  read: boolean;
  /** Putting a value into the object can differ. */
  filled: boolean;
}

const TRIVIAL_BODY = /^\{\s*(return\s+(this\.)?\w+|(this\.)?\w+\s*=\s*\w+(;\s*return\s+this)?)\s*;\s*\}$/;

/** Of a field's annotations, only those from a package that matches `library` count. */
export function propertyChange(declaration: Declaration, seed?: Seed, library?: RegExp): PropertyChange | undefined {
  if (isOldVersion(seed)) return undefined;
  if (declaration instanceof JavaField)
    return declaration.isStatic ? undefined : fieldChange(declaration, seed, library);
  if (!(declaration instanceof JavaMethod) || !declaration.body) return undefined;
  const name = propertyNameOf(declaration);
  // An accessor that only hands on its field adds nothing to what the field says.
  if (!name || (!seed && TRIVIAL_BODY.test(declaration.body.text))) return undefined;
  return { cls: declaration.cls, name, read: declaration.arity === 0, filled: declaration.arity === 1 };
}

function fieldChange(field: JavaField, seed?: Seed, library?: RegExp): PropertyChange | undefined {
  const before = seed?.other instanceof JavaField ? seed.other : undefined;
  const shapeOf = (each: JavaField): string =>
    fingerprintOf(
      `${each.has('transient')} ${each.node.field('type')?.text} ${library ? markings(each, library) : ''}`,
    );
  const initialValue = (each: JavaField): string => fingerprintOf(each.initialiser?.text ?? '');
  const filled = !!seed && (!before || shapeOf(before) !== shapeOf(field));
  const read = filled || !before || initialValue(before) !== initialValue(field);
  return read ? { cls: field.cls, name: field.name, read, filled } : undefined;
}

/** The annotations that may come from the library, as one comparable text. */
export function markings(declaration: JavaDeclaration, library: RegExp): string {
  const { wildcardImports } = unitOf(declaration.file);
  return annotationsOf(declaration)
    .filter(({ type }) => (type.name.includes('.') ? [type.name] : wildcardImports).some((name) => library.test(name)))
    .map(({ node }) => fingerprintOf(node.text))
    .sort()
    .join(' ');
}

/** `total` for `getTotal()` and `setTotal(…)`. */
export function propertyNameOf(method: JavaMethod): string | undefined {
  const [, verb, rest] = method.name.match(/^(get|is|set)([A-Z].*)/) ?? [];
  if (!rest || method.arity !== Number(verb === 'set') || method.has('static')) return undefined;
  return decapitalised(rest);
}

/** Whether one of the used properties is the declared one, maybe by inheritance. */
export function isAmong(used: Property[], declared: Property): boolean {
  return used.some(({ cls, name }) => name === declared.name && isSubclass(cls, declared.cls));
}

export function propertyType(owner: JavaType, name: string): JavaType {
  if (!owner.cls) return UNKNOWN;
  const field = fieldOf(owner.cls, name);
  if (field) return seenThrough(owner, field.cls, field.type);
  const [getter] = visibleMethods(owner.cls, `get${capitalised(name)}`);
  return getter ? seenThrough(owner, getter.cls, getter.returnType) : UNKNOWN;
}

/** The type at the end of a path such as `buyer.address`. The properties on the way are added to `passed`. */
export function follow(start: JavaType, path: string[], passed: Property[]): JavaType {
  return path.reduce((type, name) => {
    const owner = elementType(type);
    if (owner.cls) passed.push({ cls: owner.cls, name });
    return propertyType(owner, name);
  }, start);
}

/** What an array, a collection, a page or an optional holds; any other type stands for itself. */
export function elementType(type: JavaType): JavaType {
  const isContainer = type.args.length > 0 && (!type.cls || type.cls.isLibrary);
  return isContainer ? elementType(type.args.at(-1) as JavaType) : { ...type, dimensions: 0 };
}
