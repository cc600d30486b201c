// route-changed, for a route that is served no more.
import type { CheckMessages } from '../../../constants/messages/check.ts';
import type { Declaration } from '../../impact/analyser.ts';
import type { Analysis } from '../../impact/analysis.ts';
import { entryFactsOf } from '../../impact/entry-points.ts';
import { type Draft, locationOf } from '../draft.ts';
import { routeIn } from '../patterns.ts';
import { redefinedIn } from '../versions.ts';

/** A setting or a library's constant, whose value the source does not show. */
const UNRESOLVED = /\$\{|\{\w+\.[\w.]+\}|\{[A-Z][A-Z_\d]+\}/;

/** Nothing if it is no HTTP handler, and an empty list if its routes are unknown. */
export function routesOf(declaration: Declaration | undefined): string[] | undefined {
  return declaration && entryFactsOf(declaration).find(({ kind }) => kind === 'http')?.labels;
}

function serves(label: string, wanted: string): boolean {
  const [route, old] = [routeIn(label), routeIn(wanted)];
  return route && old ? route.path === old.path && [old.verb, 'ANY'].includes(route.verb) : label === wanted;
}

export function removedRoutes(analysis: Analysis, say: CheckMessages): Draft[] {
  const versions = redefinedIn(analysis);
  const served = versions.flatMap(({ after }) => routesOf(after) ?? []);
  const hasNewUnknown = versions.some(({ before, after }) => !before && routesOf(after)?.length === 0);
  return versions.flatMap(({ before, after }): Draft[] => {
    const [old = [], current] = [routesOf(before), routesOf(after)];
    const lost = old.filter((route) => !served.some((label) => serves(label, route)));
    if (!before || lost.length === 0 || current?.length === 0) return [];
    const gained = current?.filter((label) => !old.includes(label)) ?? [];
    // Most clients of a route that took any verb use the one that it keeps.
    const isNarrowed = lost.every((route) => served.some((label) => serves(route, label)));
    const isUnsure = (hasNewUnknown && !current) || (gained.length > 0 && UNRESOLVED.test([...lost, ...gained].join()));
    const [was, now] = [lost.join(', '), gained.join(', ')];
    return [
      {
        rule: 'route-changed',
        severity: isNarrowed || isUnsure ? 'medium' : 'high',
        ...locationOf(after ?? before),
        message: now ? say.routeMoved(was, now) : say.routeRemoved(was),
        entryPoints: [...gained, ...lost],
        subject: was,
        code: now,
      },
    ];
  });
}
