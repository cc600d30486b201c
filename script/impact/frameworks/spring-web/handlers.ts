// The HTTP handlers of an application.
import { oncePer, unique } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { annotationsOf } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import { hierarchyOf, implementationIn, overriddenBy, subclassesOf } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { classesIn } from '../../languages/java/places.ts';
import { ancestorsOf } from '../../languages/java/types.ts';
import type { SourceFile } from '../../source-file.ts';
import { shareContext } from '../spring-beans/applications.ts';
import { functionalRoutesIn, routerFilesOf } from './functional.ts';
import { isController, mappedRoutes, type Route } from './routes.ts';

export interface Handler {
  method: JavaMethod;
  /** Absent for a functional route. */
  controller?: JavaClass;
  /** Without the context path. Empty if the mapping is not in the source. */
  routes: Route[];
}

/** A controller can take its mappings from an interface that is generated at build time, as from an OpenAPI file. */
export function isMappedElsewhere(method: JavaMethod): boolean {
  const overridesUnseen =
    annotationsOf(method).some(({ name }) => name === 'Override') && overriddenBy(method).length === 0;
  if (!overridesUnseen || !method.has('public') || !isController(method.cls)) return false;
  return ancestorsOf(method.cls).some(
    ({ cls, name }) => !cls && !/^(java|javax|jakarta|org\.springframework)\./.test(name),
  );
}

/** Its own handlers and those that it inherits. */
export const handlersOf = oncePer((controller: JavaClass): Handler[] =>
  hierarchyOf(controller)
    .flatMap((cls) => (cls.isLibrary || !isController(controller) ? [] : cls.writtenMethods))
    .filter((method) => !method.isAbstract && !method.isConstructor)
    .map((method) => ({ method, controller, routes: mappedRoutes(method, controller) }))
    .filter(({ method, routes }) => routes.length > 0 || isMappedElsewhere(method))
    .filter(({ method }) => method.cls === controller || implementationIn(controller, method) === method),
);

const controllerFilesOf = oncePer((codebase: Codebase): SourceFile[] => {
  const files = new Set(
    ['RestController', 'Controller', 'RequestMapping'].flatMap((word) => filesMentioning(codebase, word)),
  );
  // The project's own annotations can carry these.
  for (const file of files) {
    const composed = file.text.match(/@interface\s+(\w+)/)?.[1];
    for (const user of composed ? filesMentioning(codebase, composed) : []) files.add(user);
  }
  return [...files];
});

const handlersIn = oncePer((file: SourceFile): Handler[] =>
  classesIn(file)
    .flatMap((cls) => [cls, ...subclassesOf(cls)])
    .flatMap(handlersOf),
);

/** The handlers of the applications that hold the file. */
export function handlersAround(file: SourceFile): Handler[] {
  const near = (files: SourceFile[]): SourceFile[] => files.filter((other) => shareContext(file, other));
  const annotated = unique(near(controllerFilesOf(file.codebase)).flatMap(handlersIn));
  const functional = near(routerFilesOf(file.codebase)).flatMap(functionalRoutesIn);
  return [
    ...annotated.filter(({ controller, method }) => shareContext(file, (controller ?? method).file)),
    ...functional.map(({ handler, route }) => ({ method: handler, routes: [route] })),
  ];
}
