// Express and Fastify, and the routers that are written like them.
import { wiringThatNames } from '../../languages/typescript/aliases.ts';
import { joinPaths } from '../../languages/typescript/labels.ts';
import type { ScriptFramework, Unit } from '../../languages/typescript/unit.ts';
import { asUnit } from '../../languages/typescript/units.ts';
import { setUpLinks, waysOf } from './middleware.ts';
import { claim, handlerOf, isSetUp, type Route, routeAt } from './registrations.ts';

function routesServedBy(unit: Unit): Route[] {
  const registrations = unit.kind === 'wiring' ? [unit] : wiringThatNames(unit);
  return registrations.flatMap(({ node }) => routeAt(node) ?? []).filter((route) => handlerOf(route) === unit);
}

export const nodeRouters: ScriptFramework = {
  claim,
  entryPoints(declaration) {
    const unit = asUnit(declaration);
    return (unit ? routesServedBy(unit) : []).map((route) => ({
      kind: 'http',
      labels: waysOf(route).flatMap((way) => route.verbs.map((verb) => `${verb} ${joinPaths(way.at(-1)?.path ?? '')}`)),
    }));
  },
  linksFrom(declaration) {
    const unit = asUnit(declaration);
    if (unit?.kind !== 'wiring') return [];
    const route = routeAt(unit.node);
    if (route) return [{ to: handlerOf(route), link: 'config', confidence: 'certain' }];
    return isSetUp(unit.node) ? setUpLinks(unit) : [];
  },
};
