// Methods that a library's aspect runs in place of one that fails: Spring Retry, Resilience4j, Hystrix and Sentinel.
import type { Link } from '../../analyser.ts';
import { type Annotation, annotationsOf } from '../../languages/java/annotations.ts';
import { classesMentioning } from '../../languages/java/class-search.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { isMarked, literalTypes } from '../spring-beans/code.ts';

const NAMING = ['fallbackMethod', 'fallback', 'defaultFallback', 'blockHandler', 'recover'];
const NAMES_A_FALLBACK = new RegExp(`(${NAMING.join('|')})\\s*=`);

export function fallbackLinks(fallback: JavaMethod): Link[] {
  const { cls, name, file } = fallback;
  const names = (annotation: Annotation): boolean => NAMING.some((each) => annotation.strings(each).includes(name));
  const namesClass = (annotation: Annotation): boolean =>
    literalTypes(['fallbackClass', 'blockHandlerClass'].flatMap((each) => annotation.values(each))).some(
      (type) => type.cls === cls,
    );
  const recovers = (method: JavaMethod): boolean =>
    [method, cls].some((each) => annotationsOf(each).some((annotation) => annotation.name === 'Retryable')) &&
    method.returnType.name === fallback.returnType.name;
  // Only Sentinel takes a fallback from another class, and then a static one.
  const others = fallback.has('static') ? classesMentioning(file.codebase, 'fallbackClass', 'blockHandlerClass') : [];
  return [
    ...(isMarked(fallback, 'Recover') ? cls.writtenMethods.filter(recovers) : []),
    ...(file.holds(NAMES_A_FALLBACK) ? cls.writtenMethods.filter((each) => annotationsOf(each).some(names)) : []),
    ...others
      .flatMap((other) => other.writtenMethods)
      .filter((method) => annotationsOf(method).some((each) => names(each) && namesClass(each))),
  ]
    .filter((method) => method !== fallback)
    .map((to) => ({ to, link: 'aspect', confidence: 'likely' }));
}
