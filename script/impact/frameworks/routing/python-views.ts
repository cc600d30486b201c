// Class-based views, which FastAPI, Flask and Django have alike.
import { unique } from '../../../base/collections.ts';
import type { Link } from '../../analyser.ts';
import type { Safeguard } from '../../gate-facts.ts';
import { familyOf, membersNamed } from '../../languages/python/classes.ts';
import { narrowed } from '../../languages/python/dispatch.ts';
import { valuesOf } from '../../languages/python/expressions.ts';
import { argumentsOf, lastName, receiverOf } from '../../languages/python/nodes.ts';
import { originsOf } from '../../languages/python/origins.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import type { Wiring } from '../../languages/shared/uses.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { guardsOfDefinition, guardsOfLayer, guardsOfView } from './python-guards.ts';
import { guardsOfRoutes, linkTo, type RouteTable, routesServedBy, routing } from './routes.ts';

export const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'];

/** The function or class that an expression such as `login_required(Orders.as_view())` serves with. */
export function viewsIn(node: SyntaxNode | undefined): { view: Definition; asView?: SyntaxNode }[] {
  if (!node) return [];
  if (node.type === 'call' && lastName(node) === 'as_view') {
    return viewsIn(receiverOf(node)).map(({ view }) => ({ view, asView: node }));
  }
  const wrapped = node.type === 'call' ? argumentsOf(node).flatMap(viewsIn) : [];
  if (wrapped.length > 0) return wrapped;
  const views = valuesOf(node).flatMap((value) =>
    value.kind === 'function' || value.kind === 'class' ? [value.definition] : [],
  );
  const made = node.type === 'call' ? [] : originsOf(node).filter(({ type }) => type === 'call');
  return made.length > 0 ? made.flatMap(viewsIn) : unique(views).map((view) => ({ view }));
}

/** The first of the methods that the view has, as it runs on that view. */
export function handlerIn(view: Definition, ...names: string[]): Definition | undefined {
  const method = names.map((name) => membersNamed(name, view).at(-1)).find((member) => member?.kind === 'method');
  return method && narrowed(method, [view]);
}

/** `runsPerRequest` picks the members, besides the constructor, that run for every route of their class. */
export function pythonRouting(table: RouteTable, runsPerRequest?: (member: Definition) => boolean): Wiring {
  const wiring = routing(table);
  const linksToRoutesOf = (view: Definition): Link[] =>
    (table.routesNear?.(view) ?? table.routes(view.file.codebase))
      .filter((route) => route.view === view)
      .map((route) => linkTo(route, 'config'));
  return {
    ...wiring,
    safeguardsOf(declaration): Safeguard[] {
      if (!table.owns(declaration)) return [];
      const routes = routesServedBy(declaration, table);
      const views = unique(routes.flatMap(({ view }) => view ?? []));
      return [
        ...guardsOfDefinition(declaration),
        ...views.flatMap(guardsOfView),
        ...guardsOfRoutes(routes, guardsOfLayer),
      ];
    },
    linksFrom(declaration, seed): Link[] {
      if (!table.owns(declaration)) return [];
      const { kind, name, original, parent, receivers } = declaration;
      const isSetUp = parent?.kind === 'type' && (name === '__init__' || runsPerRequest?.(declaration));
      const heirs = isSetUp ? (receivers ?? familyOf(parent)) : [];
      const views =
        kind === 'type' ? [declaration] : heirs.filter((heir) => membersNamed(name, heir).includes(original));
      return [...(wiring.linksFrom?.(declaration, seed) ?? []), ...views.flatMap(linksToRoutesOf)];
    },
  };
}
