import { oncePer, unique } from '../../../base/collections.ts';
import type { Declaration, EntryFact, Link, Seed } from '../../analyser.ts';
import { JavaDeclaration } from '../../languages/java/declaration.ts';
import type { JavaFramework } from '../../languages/java/extension.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { moduleOf } from '../../languages/java/modules.ts';
import type { SourceFile } from '../../source-file.ts';
import { isOnClassPath } from '../spring-beans/applications.ts';
import { canonical } from '../spring-settings/keys.ts';
import { Setting } from '../spring-settings/setting.ts';
import { homeOf } from '../spring-settings/sources.ts';
import { resolvePlaceholders, settingValues } from '../spring-settings/values.ts';
import { functionalRoutesIn, functionalRoutesOf } from './functional.ts';
import { handlersAround, isMappedElsewhere } from './handlers.ts';
import { payloadLinks } from './payloads.ts';
import { controllersOf, joinPaths, mappedRoutes, type Route } from './routes.ts';

const PREFIX_KEYS = [
  'server.servlet.context-path',
  'server.context-path',
  'spring.mvc.servlet.path',
  'spring.webflux.base-path',
];

const prefixOf = oncePer((module: SourceFile): string =>
  PREFIX_KEYS.map((key) => settingValues(key, module)[0]?.trim() ?? '')
    .join('/')
    .replace(/\/+$/, ''),
);

/** With the context path and without it: patterns, tests and clients behind a proxy name a route either way. */
function labelsOf({ verb, path }: Route, file: SourceFile): string[] {
  const own = resolvePlaceholders(path, file)[0] as string;
  return [prefixOf(moduleOf(file) ?? file), ''].map((prefix) => `${verb} ${joinPaths(prefix, own)}`);
}

function httpFacts(method: JavaMethod): EntryFact[] {
  const labels = [
    ...controllersOf(method).flatMap((cls) => mappedRoutes(method, cls).flatMap((route) => labelsOf(route, cls.file))),
    ...functionalRoutesOf(method).flatMap((route) => labelsOf(route, method.file)),
  ];
  if (labels.length > 0) return [{ kind: 'http', labels }];
  return isMappedElsewhere(method) ? [{ kind: 'http', labels: [], confidence: 'likely' }] : [];
}

/** An edit of a router reaches the handlers whose routes it moves, and any other edit all of them. */
function routerLinks(router: JavaMethod, { other }: Seed): Link[] {
  const routesOf = (method: Declaration | undefined): Map<string, JavaMethod> => {
    const routes = method?.file.holds(/RouterFunction/) ? functionalRoutesIn(method.file) : [];
    const own = routes.filter((each) => each.router === method);
    return new Map(own.map(({ route, handler }) => [`${route.verb} ${route.path} ${handler.key}`, handler]));
  };
  const [mine, theirs] = [routesOf(router), routesOf(other)];
  const moved = [...mine].filter(([key]) => !theirs.has(key));
  const affected = moved.length > 0 || mine.size !== theirs.size ? moved : [...mine];
  return affected.map(([, to]) => ({ to, link: 'config', confidence: 'certain' }));
}

function prefixLinks({ canonicalName, name, file }: Setting): Link[] {
  const handlers = PREFIX_KEYS.map(canonical).includes(canonicalName) ? handlersAround(homeOf(file) ?? file) : [];
  return handlers.map(({ method }) => ({ to: method, link: 'config', confidence: 'certain', through: name }));
}

function coversEveryRoute(handlers: Declaration[], affected: Declaration[]): boolean {
  const inHead = handlers.filter((each) => each instanceof JavaMethod && each.file.codebase.side === 'head');
  const services = unique(
    inHead.map(({ file }) => file),
    moduleOf,
  );
  const reached = new Set(affected);
  const all = services.flatMap((file) => handlersAround(file).filter(({ method }) => isOnClassPath(method.file, file)));
  return all.length > 0 && all.every(({ method }) => reached.has(method));
}

export const springWeb: JavaFramework = {
  entryPoints: (declaration) => (declaration instanceof JavaMethod ? httpFacts(declaration) : []),
  linksFrom(declaration, seed): Link[] {
    if (declaration instanceof Setting) return prefixLinks(declaration);
    if (!(declaration instanceof JavaDeclaration)) return [];
    return [
      ...payloadLinks(declaration, seed),
      ...(seed && declaration instanceof JavaMethod ? routerLinks(declaration, seed) : []),
    ];
  },
  coversEveryRoute,
};
