// FastAPI and Starlette. `Depends(f)` needs no rule where it stands in a handler: it is a use of `f` like any other.

import { unique } from '../../../base/collections.ts';
import type { EntryFact } from '../../analyser.ts';
import type { RouteContract } from '../../gate-facts.ts';
import { hasDecorator } from '../../languages/python/classes.ts';
import { argumentOf, lastName, receiverOf } from '../../languages/python/nodes.ts';
import { listedIn } from '../../languages/python/origins.ts';
import { handoversOf } from '../../languages/python/uses.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import type { Wiring } from '../../languages/shared/uses.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { dependenciesIn } from '../routing/python-guards.ts';
import { decoratorRoutes, type Registration } from '../routing/python-routes.ts';
import { pythonRouting } from '../routing/python-views.ts';
import { routesServedBy } from '../routing/routes.ts';
import { contractOf } from './contracts.ts';

const LIFESPAN = /lifespan/;

function layersOf(call: SyntaxNode): SyntaxNode[] {
  const lists = ['dependencies', 'middleware', 'route_class'].flatMap((keyword) => argumentOf(call, keyword) ?? []);
  return unique([...lists.filter(({ type }) => type !== 'list'), ...lists.flatMap(listedIn)]);
}

const pathsOf = (call: SyntaxNode): (SyntaxNode | undefined)[] => [argumentOf(call, 'path', 0)];
const registration = (call: SyntaxNode): Registration => ({
  paths: pathsOf(call),
  view: argumentOf(call, 'endpoint', 1),
});

const table = decoratorRoutes({
  library: 'fastapi',
  routers: /^(fastapi|starlette)\w*\..*(Router|FastAPI|Starlette)\(\)$/,
  applications: /(FastAPI|Starlette)\(\)$/,
  creations: /(Router|FastAPI|Starlette)\w*\(|\bdependencies\b|=\s*\[\s*(Depends|Security)\(/,
  decorators: ['api_route', 'route', 'websocket', 'trace'],
  pathsOf,
  creation: (call) => ({ prefix: argumentOf(call, 'prefix'), layers: layersOf(call) }),
  mounts: {
    include_router: (call) => ({
      parent: receiverOf(call),
      child: argumentOf(call, 'router', 0),
      prefix: argumentOf(call, 'prefix'),
      layers: layersOf(call),
    }),
    mount: (call) => ({
      parent: receiverOf(call),
      child: argumentOf(call, 'app', 1),
      prefix: argumentOf(call, 'path', 0),
    }),
  },
  hooks: {
    middleware: {},
    add_middleware: {},
    exception_handler: { onlyOnError: true },
    add_exception_handler: { onlyOnError: true },
  },
  registrations: { add_api_route: registration, add_route: registration, add_api_websocket_route: registration },
});

/** A class-based controller resolves such a field for each request, whichever handler serves it. */
function isDependency({ kind, node }: Definition): boolean {
  return kind === 'field' && dependenciesIn(node).length > 0;
}

function lifecycleOf(definition: Definition): EntryFact[] {
  if (definition.kind !== 'function') return [];
  const isLifespan = (use: { node: SyntaxNode }): boolean => lastName(use.node.parent?.field('name')) === 'lifespan';
  const runs = hasDecorator(definition, /^on_event$/) || handoversOf(definition, LIFESPAN).some(isLifespan);
  return runs ? [{ kind: 'startup', labels: [] }] : [];
}

const routes = pythonRouting(table, isDependency);

export const fastapi: Wiring = {
  ...routes,
  contractOf(handler): RouteContract | undefined {
    if (!table.owns(handler)) return undefined;
    const paths = routesServedBy(handler, table).map(({ path }) => path);
    return paths.length > 0 ? contractOf(handler, paths) : undefined;
  },
  entryPoints: (declaration) =>
    table.owns(declaration) ? [...(routes.entryPoints?.(declaration) ?? []), ...lifecycleOf(declaration)] : [],
};
