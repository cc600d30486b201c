// The routes of JAX-RS resources, which clients declare in the same way.
import { oncePer } from '../../../base/collections.ts';
import { type Annotated, annotationsCalled } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { hierarchyOf, overriddenBy } from '../../languages/java/members.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { mentionsOfClass } from '../../languages/java/uses.ts';
import { isOneOf } from '../services/library-types.ts';
import { joinPaths, type Route } from '../spring-web/routes.ts';

const VERBS = ['GET', 'POST', 'PUT', 'DELETE', 'PATCH', 'HEAD', 'OPTIONS'];

function pathOf(annotated: Annotated): string | undefined {
  return annotationsCalled(annotated, 'Path')[0]?.strings('value')[0];
}

function verbsOf(method: JavaMethod): string[] {
  return annotationsCalled(method, ...VERBS)
    .filter(({ type }) => isOneOf(type, { from: /\.ws\.rs/, names: VERBS }, method.file))
    .map(({ name }) => name);
}

/** The class's own path, or for a sub-resource the paths of the methods that return it. */
function prefixesOf(cls: JavaClass, open: JavaClass[]): string[] {
  const own = hierarchyOf(cls)
    .map(pathOf)
    .find((path) => path !== undefined);
  if (own !== undefined || open.includes(cls)) return own === undefined ? [] : [own];
  return locatorsOf(cls).flatMap((locator) =>
    prefixesOf(locator.cls, [...open, cls]).map((prefix) => joinPaths(prefix, pathOf(locator) ?? '')),
  );
}

const locatorsOf = oncePer((cls: JavaClass): JavaMethod[] =>
  [...new Set(mentionsOfClass(cls).map(({ holder }) => holder))].filter(
    (holder): holder is JavaMethod =>
      holder instanceof JavaMethod && pathOf(holder) !== undefined && verbsOf(holder).length === 0,
  ),
);

/** The method, or the nearest one that it overrides, that names a verb. */
export function resourceMethodOf(method: JavaMethod): JavaMethod | undefined {
  return [method, ...overriddenBy(method)].find((each) => verbsOf(each).length > 0);
}

/** The routes that the method has as a member of `cls`. */
export function resourceRoutes(method: JavaMethod, cls: JavaClass): Route[] {
  const mapped = resourceMethodOf(method);
  if (!mapped) return [];
  const prefixes = prefixesOf(cls, []);
  const paths = (prefixes.length > 0 ? prefixes : ['']).map((prefix) => joinPaths(prefix, pathOf(mapped) ?? ''));
  return verbsOf(mapped).flatMap((verb) => paths.map((path) => ({ verb, path })));
}
