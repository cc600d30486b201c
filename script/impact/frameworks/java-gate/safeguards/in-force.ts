import { type Annotation, allAnnotationsOf } from '../../../languages/java/annotations.ts';
import type { JavaDeclaration } from '../../../languages/java/declaration.ts';
import { hierarchyOf, isVirtual, overriddenBy } from '../../../languages/java/members.ts';
import type { JavaMethod } from '../../../languages/java/method.ts';

export interface HeldAnnotation {
  annotation: Annotation;
  holder: JavaDeclaration;
}

/** Nearest first: the method's own, those that it overrides, and those of its class and supertypes. */
export function annotationsInForce(method: JavaMethod): HeldAnnotation[] {
  const holders = isVirtual(method) ? [method, ...overriddenBy(method), ...hierarchyOf(method.cls)] : [method];
  return holders.flatMap((holder) => allAnnotationsOf(holder).map((annotation) => ({ annotation, holder })));
}
