// Annotated controllers of Spring MVC and WebFlux.
import { oncePer, unique } from '../../../base/collections.ts';
import { type Annotation, annotationsCalled, hasAnnotation } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { hierarchyOf, implementationIn, isVirtual, overriddenBy, subclassesOf } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { simpleName } from '../../languages/java/unit.ts';

const VERB_MAPPINGS = ['Get', 'Post', 'Put', 'Delete', 'Patch'].flatMap((verb) => [
  `${verb}Mapping`,
  `${verb}Exchange`,
]);
const CLASS_MAPPINGS = ['RequestMapping', 'HttpExchange'];

export interface Route {
  /** `ANY` where none is set. */
  verb: string;
  path: string;
}

export const isController = oncePer(
  (cls: JavaClass): boolean =>
    !cls.isAbstract &&
    !cls.isLocal &&
    hierarchyOf(cls).some(
      (each) =>
        hasAnnotation(each, 'RestController', 'Controller') ||
        // A client's fallback implements the mapped interface without serving it.
        (hasAnnotation(each, 'RequestMapping') && !hasAnnotation(each, 'FeignClient')),
    ),
);

/** The method's own mapping, or that of the nearest method that it overrides. */
export function mappingOf(method: JavaMethod): Annotation | undefined {
  const own = (each: JavaMethod): Annotation | undefined =>
    annotationsCalled(each, ...CLASS_MAPPINGS, ...VERB_MAPPINGS)[0];
  const inherits = isVirtual(method) && hierarchyOf(method.cls).some((cls) => cls.file.holds(/Mapping|Exchange/));
  return own(method) ?? (inherits ? overriddenBy(method).map(own).find(Boolean) : undefined);
}

function verbsOf(mapping: Annotation | undefined): string[] {
  if (mapping && VERB_MAPPINGS.includes(mapping.name))
    return [mapping.name.replace(/Mapping|Exchange/, '').toUpperCase()];
  return mapping?.values('method').map((value) => simpleName(value.text).replace(/\W/g, '')) ?? [];
}

function pathsOf(mapping: Annotation | undefined): string[] {
  const paths = mapping?.strings('value', 'path', 'url') ?? [];
  return paths.length > 0 ? paths : [''];
}

export function joinPaths(...parts: string[]): string {
  return `/${parts.filter(Boolean).join('/')}`.replace(/\/{2,}/g, '/');
}

/** The routes that the method has as a member of `cls`, which may be a controller or a client's interface. */
export function mappedRoutes(method: JavaMethod, cls: JavaClass): Route[] {
  const mapping = mappingOf(method);
  if (!mapping) return [];
  // Only the nearest class mapping counts.
  const prefix = hierarchyOf(cls).flatMap((each) => annotationsCalled(each, ...CLASS_MAPPINGS))[0];
  const verbs = unique([...verbsOf(prefix), ...verbsOf(mapping)]);
  const paths = pathsOf(prefix).flatMap((start) => pathsOf(mapping).map((end) => joinPaths(start, end)));
  return (verbs.length > 0 ? verbs : ['ANY']).flatMap((verb) => paths.map((path) => ({ verb, path })));
}

/** The controllers in which the method handles requests: its own class, and those that inherit it. */
export const controllersOf = oncePer((method: JavaMethod): JavaClass[] => {
  if (method.isAbstract || method.generated || !mappingOf(method)) return [];
  const inheritors = subclassesOf(method.cls).filter((cls) => implementationIn(cls, method) === method);
  return [method.cls, ...inheritors].filter(isController);
});
