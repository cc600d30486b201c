// Which helper MapStruct picks: by types, and by qualifiers.
import { annotationsCalled, annotationsOf, hasAnnotation } from '../../languages/java/annotations.ts';
import { isAssignable } from '../../languages/java/conversions.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { isUnknown, type JavaType } from '../../languages/java/types.ts';
import { elementType } from '../persistence/properties.ts';
import type { Conversion } from './mappers.ts';
import { qualifiersOf } from './rules.ts';

const LIFECYCLE = ['BeforeMapping', 'AfterMapping', 'ObjectFactory', 'Condition'];

export function converts(helper: Conversion, from: JavaType, to: JavaType, qualifiers: string[]): boolean {
  const { method, sources, target } = helper;
  if (sources.length !== 1 || hasAnnotation(method, ...LIFECYCLE) || !isQualified(method, qualifiers)) return false;
  return sources.every(({ type }) => fits(from, type, helper)) && fits(target, to, helper);
}

/** Whether the helper runs before or after `caller` maps these sources to this target. */
export function isCallback(
  helper: Conversion,
  caller: Conversion,
  sources: Conversion['sources'],
  target: JavaType,
): boolean {
  const { method, target: result } = helper;
  if (!hasAnnotation(method, ...LIFECYCLE)) return false;
  const chosen = annotationsCalled(caller.method, 'BeanMapping').flatMap(qualifiersOf);
  if (!isQualified(method, []) && !isQualified(method, chosen)) return false;
  if (hasAnnotation(method, 'Condition')) return true;
  const takesSources = helper.sources.every((wanted) => sources.some(({ type }) => fits(type, wanted.type, helper)));
  const isBuilder = !!result.cls && result.cls.cls === target.cls;
  return takesSources && (result.name === 'void' || isBuilder || fits(target, result, helper));
}

export function fits(value: JavaType, wanted: JavaType, within: Conversion): boolean {
  if (isUnknown(value) || isUnknown(wanted)) return false;
  const answer = isAssignable(value, wanted, within.method.file);
  if (answer === 'no' || (answer === 'maybe' && !wanted.variable && !value.variable)) return false;
  return !isContainer(value) || !isContainer(wanted) || fits(elementType(value), elementType(wanted), within);
}

/** A method with `@Named` or a qualifier of its own is used only where it is asked for. */
function isQualified(method: JavaMethod, wanted: string[]): boolean {
  const names = [method, method.cls].flatMap(annotationsOf).flatMap((annotation) => {
    if (annotation.name === 'Named') return annotation.strings('value');
    return annotation.declaration && hasAnnotation(annotation.declaration, 'Qualifier') ? [annotation.name] : [];
  });
  return wanted.length === 0
    ? !hasAnnotation(method, 'Named', 'Qualifier')
    : wanted.every((name) => names.includes(name));
}

export function isBean({ cls }: JavaType): boolean {
  return !!cls && !cls.isLibrary && cls.kind !== 'enum';
}

export function isContainer(type: JavaType): boolean {
  return type.dimensions > 0 || (type.args.length > 0 && !isBean(type));
}
