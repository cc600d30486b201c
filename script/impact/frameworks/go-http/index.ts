// net/http, Gin, chi, Echo and gorilla/mux.
import { isDefined, oncePer } from '../../../base/collections.ts';
import type { Link } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { isGo } from '../../languages/go/file.ts';
import { callOf, methodCalled } from '../../languages/go/nodes.ts';
import { GO_FILES } from '../../languages/go/packages.ts';
import { readersOfCopy } from '../../languages/go/scopes.ts';
import { callersOf, handoversOf } from '../../languages/go/uses.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import type { Use, Wiring } from '../../languages/shared/uses.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { guardsOfMiddleware } from '../routing/go-guards.ts';
import { guardsOfRoutes, type Route, type RouteTable, routesServedBy, routing } from '../routing/routes.ts';
import { contractOf } from './contracts.ts';
import { givesHandler, isHandlerLike } from './handlers.ts';
import { callsNamed, REGISTRATIONS } from './registrations.ts';
import { routesAt } from './table.ts';

/** Code that shapes routes names a router, calls one of its methods, or spells a path. */
const WIRING =
  /Router|Route\b|[mM]ux\b|\bgin\.(New|Default|Engine)|\becho\.(New|Echo|Group)|\.(Group|Use|With|Mount|Handle|HandleFunc|Any|NoMethod|ListenAndServe\w*|[A-Z]{3,7})\(|\bHandler:|[{(,:]\s*"([A-Z]+ )?\//;

const routes = oncePer((codebase: Codebase) => callsNamed(REGISTRATIONS, codebase).flatMap(routesAt));

const mayWire = oncePer(
  ({ kind, node }: Definition): boolean => kind !== 'type' && kind !== 'field' && WIRING.test(node.text),
);

function registrationAround(node: SyntaxNode): SyntaxNode | undefined {
  const outer = node.above(
    (each) =>
      each.type === 'block' ||
      (each.role === 'arguments' && REGISTRATIONS.includes(methodCalled(each.parent as SyntaxNode).name)),
  );
  return outer?.role === 'arguments' ? outer.parent : undefined;
}

/** The registrations that take the value, directly or through a local. Nothing if it may go elsewhere too. */
function registrationsOf({ node }: Use): SyntaxNode[] | undefined {
  const calls = (readersOfCopy(node) ?? [node]).map(registrationAround);
  return calls.every(isDefined) ? calls : undefined;
}

/** A handler that is named right in its registrations needs only those read. */
function routesNear(definition: Definition): Route[] {
  if (definition.kind === 'type') return [];
  const { codebase } = definition.file;
  if (definition.name === 'ServeHTTP') return routes(codebase);

  const isMaker = givesHandler(definition);
  const mayRegister = (use: Use): boolean =>
    callOf(use.node) ? isMaker : mayWire(use.to) || isHandlerLike(definition);
  const calls = (isMaker ? callersOf : handoversOf)(definition).filter(mayRegister).map(registrationsOf);
  return calls.every(isDefined) ? calls.flat().flatMap(routesAt) : routes(codebase);
}

const table: RouteTable = { sources: GO_FILES, owns: isGo, routes, routesNear, mayWire };
const wiring = routing(table);

export const goHttp: Wiring = {
  ...wiring,
  contractOf: (handler) => (isGo(handler) ? contractOf(handler) : undefined),
  safeguardsOf: (handler) => (isGo(handler) ? guardsOfRoutes(routesServedBy(handler, table), guardsOfMiddleware) : []),
  rewire(use, used): Link[] | undefined {
    const calls = isGo(used) && use.to.kind !== 'type' ? registrationsOf(use) : undefined;
    const isRegistered = calls?.length && calls.every((call) => routesAt(call).some(({ handler }) => handler === used));
    return isRegistered ? [] : wiring.rewire?.(use, used);
  },
};
