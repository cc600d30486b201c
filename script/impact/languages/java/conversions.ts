// Whether a value of one type may be passed for another, as far as the source shows.

import type { SourceFile } from '../../source-file.ts';
import { capitalised } from './bean-names.ts';
import { jdkType } from './libraries.ts';
import {
  asSupertype,
  hasUnknownAncestor,
  isForeign,
  isUnknown,
  type JavaType,
  NULL,
  namedType,
  upperBounds,
} from './types.ts';

/** `maybe` where a library's hierarchy would have to be known. */
export type Answer = 'yes' | 'maybe' | 'no';

/** Narrowest first. */
const NUMBERS = ['byte', 'short', 'char', 'int', 'long', 'float', 'double'];
const BOXES = new Map(
  [...NUMBERS, 'boolean'].map((name) => {
    const box = { int: 'Integer', char: 'Character' }[name] ?? capitalised(name);
    return [name, `java.lang.${box}`];
  }),
);
const PRIMITIVES = new Map([...BOXES].map(([primitive, box]) => [box, primitive]));

export function isPrimitive(type: JavaType): boolean {
  return type.dimensions === 0 && BOXES.has(type.name);
}

export function boxed(type: JavaType, from: SourceFile): JavaType {
  return isPrimitive(type) ? jdkType(from, BOXES.get(type.name) as string) : type;
}

function unboxed(type: JavaType): JavaType {
  const name = type.dimensions === 0 && PRIMITIVES.get(type.name);
  return name ? namedType(name) : type;
}

/** The type of an arithmetic or bitwise operation, if its operands are known. */
export function promoted(operands: JavaType[]): JavaType | undefined {
  const names = operands.map((operand) => unboxed(operand).name);
  if (names.includes('boolean')) return namedType('boolean');
  if (!names.every((name) => NUMBERS.includes(name))) return undefined;
  return namedType(NUMBERS.findLast((name) => name === 'int' || names.includes(name)) as string);
}

export function needsBoxing(from: JavaType, to: JavaType): boolean {
  return isPrimitive(from) ? !isPrimitive(to) : isPrimitive(to) && unboxed(from) !== from;
}

/** With boxing, and by erasure, as overloads differ only in that. */
export function isAssignable(from: JavaType, to: JavaType, place: SourceFile): Answer {
  if (isUnknown(to)) return 'maybe';
  if (from === NULL) return isPrimitive(to) ? 'no' : 'yes';
  const target = to.variable ? upperBounds(to)[0] : to;
  const takesAnything = !target || target.name === 'java.lang.Object';
  if (isUnknown(from) || isForeign(from)) {
    if (takesAnything && to.dimensions === 0) return 'yes';
    const isOwn = target?.cls && !target.cls.isLibrary;
    return isForeign(from) && isOwn && !from.args.some((hint) => asSupertype(hint, target)) ? 'no' : 'maybe';
  }
  if (from.dimensions !== to.dimensions) return from.dimensions > to.dimensions && takesAnything ? 'yes' : 'no';
  if (from.dimensions > 0 && (BOXES.has(from.name) || BOXES.has(to.name))) return from.name === to.name ? 'yes' : 'no';
  if (isPrimitive(to)) return widens(unboxed(from).name, to.name) ? 'yes' : 'no';
  return takesAnything ? 'yes' : isSubtype(boxed(from, place), target);
}

function widens(from: string, to: string): boolean {
  return from === to || (to !== 'char' && NUMBERS.includes(from) && NUMBERS.indexOf(from) < NUMBERS.indexOf(to));
}

function isSubtype(from: JavaType, to: JavaType): Answer {
  if (asSupertype(from, to)) return 'yes';
  if (to.cls && (!to.cls.isLibrary || to.cls.has('final'))) return 'no';
  const isPartlyUnknown = ({ cls }: JavaType): boolean => !cls || hasUnknownAncestor(cls);
  return upperBounds(from).some(isPartlyUnknown) ? 'maybe' : 'no';
}
