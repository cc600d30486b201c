// Turns a framework's table of routes into entry points and links, for any language built on `Definition`.

import { groupBy, oncePer, unique } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import type { Declaration, Link, Seed } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import type { Safeguard } from '../../gate-facts.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import { holds } from '../../languages/shared/source.ts';
import type { Use, Wiring } from '../../languages/shared/uses.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { weaker } from '../../walk.ts';
import { labelOf, testsRequesting } from './test-requests.ts';

/** A piece of code that shapes a route. */
export interface Part {
  node: SyntaxNode;
  /** A `layer` runs before the handler. A `site` only joins things up, so what it names has no effect on the route. */
  role: 'address' | 'layer' | 'handler' | 'site';
  /** For a layer that is declared by a decorator: the decorated function. */
  runs?: Definition;
  confidence?: Confidence;
}

export interface Route {
  handler: Definition;
  /** The class that serves the route, which may inherit the handler. */
  view?: Definition;
  verb: string;
  path: string;
  confidence: Confidence;
  parts: Part[];
  /** What code may call the route by, in place of its path. */
  name?: string;
}

export interface RouteTable {
  /** The files of the table's language. */
  sources: RegExp;
  owns(declaration: Declaration): declaration is Definition;
  routes(codebase: Codebase): Route[];
  /** A cheaper way to a list that holds all the routes of one handler or view. */
  routesNear?(definition: Definition): Route[];
  /** False for code that surely is no part of another's route, which spares building the table. */
  mayWire(definition: Definition): boolean;
}

export function partsOf(role: Part['role'], ...nodes: (SyntaxNode | undefined)[]): Part[] {
  return nodes.flatMap((node) => (node ? [{ node, role }] : []));
}

export function joinPaths(...paths: string[]): string {
  return `/${paths.filter(Boolean).join('/')}`.replace(/\/{2,}/g, '/');
}

export function linkTo({ handler }: Route, link: Link['link'], confidence: Confidence = 'certain'): Link {
  return { to: handler, link, confidence };
}

const partsByFile = oncePer((routes: Route[]) =>
  groupBy(
    routes.flatMap((route) => route.parts.map((part) => ({ route, part }))),
    ({ part }) => part.node.file,
  ),
);

export function routesServedBy(definition: Definition, table: RouteTable): Route[] {
  const { kind, original, receivers, file } = definition;
  if (kind === 'field' || kind === 'variable' || kind === 'statement') return [];
  return (table.routesNear?.(original) ?? table.routes(file.codebase)).filter(({ handler, view }) =>
    kind === 'type'
      ? handler === definition
      : handler.original === original && (!view || (receivers?.includes(view) ?? true)),
  );
}

/** The checks that hold on every route of a handler. `guardsOn` reads one layer, which lies in `holder`. */
export function guardsOfRoutes(
  routes: Route[],
  guardsOn: (layer: SyntaxNode, holder: Definition) => Safeguard[],
): Safeguard[] {
  const [first = [], ...rest] = routes.map(({ handler, parts }) =>
    parts
      .filter(({ role }) => role === 'layer')
      .flatMap(({ node }) => guardsOn(node, handler.source.of(node.file).definitionsAt(node)[0] ?? handler)),
  );
  return first.filter(({ terms }) => rest.every((guards) => guards.some((guard) => guard.terms === terms)));
}

export function routing(table: RouteTable): Wiring {
  const partsWithin = (definition: Definition): { route: Route; part: Part }[] => {
    const parts = table.mayWire(definition) && partsByFile(table.routes(definition.file.codebase)).get(definition.file);
    return (parts || []).filter(({ part }) => holds(definition.node, part.node) && definition.node !== part.node);
  };
  const linkFrom = (used: Definition, route: Route, { role, confidence }: Part): Link =>
    role === 'layer'
      ? { ...linkTo(route, 'aspect', confidence), through: used.qualifiedName }
      : linkTo(route, role === 'address' ? 'config' : 'call', confidence);

  /** Of the routes that changed code shapes, those that the other side does not have in just this shape. */
  const reshaped = ({ other }: Seed, routes: Route[]): Route[] => {
    const unchanged = new Set(other && routes.length > 0 ? table.routes(other.file.codebase).map(shapeOf) : []);
    return routes.filter((route) => !unchanged.has(shapeOf(route)));
  };

  return {
    entryPoints: (declaration) =>
      (table.owns(declaration) ? routesServedBy(declaration, table) : []).map((route) => ({
        kind: 'http',
        labels: [labelOf(route)],
        confidence: route.confidence,
      })),

    testUsers: (declaration) =>
      (table.owns(declaration) ? routesServedBy(declaration, table) : []).flatMap((route) =>
        testsRequesting(route, table.sources, () => table.routes(declaration.file.codebase)),
      ),

    linksFrom(declaration, seed): Link[] {
      if (!table.owns(declaration)) return [];
      const parts = partsWithin(declaration);
      const layers = parts.filter(({ part }) => part.runs === declaration);
      const shaped = seed && layers.length === 0 ? reshaped(seed, unique(parts.map(({ route }) => route))) : [];
      return [
        ...layers.map(({ route, part }) => linkFrom(declaration, route, part)),
        ...shaped.map((route) => linkTo(route, 'config')),
      ];
    },

    rewire(use: Use, used): Link[] | undefined {
      if (!table.owns(used)) return undefined;
      if (use.node === used.nameNode && used.kind === 'method')
        return routesServedBy(used, table).length > 0 ? [] : undefined;
      const hits = partsWithin(use.to).filter(({ part }) => holds(part.node, use.node));
      if (hits.length === 0) return undefined;
      const handlers = new Set(hits.map(({ route }) => route.handler.original));
      return hits
        .filter(
          ({ part }) =>
            part.role !== 'site' && !(part.role === 'handler' && handlers.has(used.original) && used.kind !== 'type'),
        )
        .map(({ route, part }) =>
          linkFrom(used, route, { ...part, confidence: weaker(part.confidence ?? 'certain', use.confidence) }),
        );
    },
  };
}

function shapeOf({ handler, verb, path, parts, confidence }: Route): string {
  const running = parts.filter(({ role }) => role === 'layer' || role === 'handler');
  const prints = running.map(({ node }) => handler.source.of(node.file).shallowFingerprint(node));
  return [handler.file.path, handler.key, verb, path, confidence, ...prints].join(' ');
}
