// Express and Fastify, and the routers that are written like them.

import type { EntryFact, Link } from '../../analyser.ts';
import { wiringThatNames } from '../../languages/typescript/aliases.ts';
import { scriptFramework } from '../../languages/typescript/framework.ts';
import { joinPaths } from '../../languages/typescript/labels.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import { isNearRoutes } from './catalogue.ts';
import { setUpLinks, waysOf } from './middleware.ts';
import { isServed } from './mounts.ts';
import { claimStrategy, strategyLinks } from './passport.ts';
import { claim, handlerOf, isSetUp, type Route, routeAt } from './registrations.ts';
import { guardsOnAll } from './safeguards.ts';
import { tableLinks } from './tables.ts';

function routesServedBy(unit: Unit): Route[] {
  const registrations = unit.kind === 'wiring' ? [unit] : isNearRoutes(unit.file) ? wiringThatNames(unit) : [];
  return registrations.flatMap(({ node }) => routeAt(node) ?? []).filter((route) => handlerOf(route) === unit);
}

export const nodeRouters = scriptFramework({
  claim: (node) => claimStrategy(node) ?? claim(node),
  entryPoints(unit): EntryFact[] {
    return routesServedBy(unit).map((route) => ({
      kind: 'http',
      labels: waysOf(route).flatMap((way) => route.verbs.map((verb) => `${verb} ${joinPaths(way.at(-1)?.path ?? '')}`)),
      confidence: waysOf(route).some(isServed) ? 'certain' : 'likely',
    }));
  },
  safeguardsOf: (unit) => guardsOnAll(routesServedBy(unit)),
  linksFrom(unit, seed): Link[] {
    if (unit.kind !== 'wiring') return seed ? tableLinks(unit, seed) : [];
    if (claimStrategy(unit.node)) return strategyLinks(unit);
    const route = routeAt(unit.node);
    if (route) return [{ to: handlerOf(route), link: 'config', confidence: 'certain' }];
    return isSetUp(unit.node) ? setUpLinks(unit, seed) : [];
  },
});
