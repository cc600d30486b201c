// route-changed, for a route that is served no more.
import type { CheckMessages } from '../../../constants/messages/check.ts';
import { groupBy } from '../../base/collections.ts';
import type { Declaration, EntryFact } from '../../impact/analyser.ts';
import type { Analysis } from '../../impact/analysis.ts';
import { entryFactsOf } from '../../impact/entry-points.ts';
import { type Draft, locationOf } from '../draft.ts';
import { reachOf } from '../graph.ts';
import { routeIn } from '../patterns.ts';
import { redefinedIn } from '../versions.ts';
import { onlyUnmounts } from './unmounting.ts';

/** A setting or a library's constant, whose value the source does not show. */
const UNRESOLVED = /\$\{[^}]*\}|\{\w+\.[\w.]+\}|\{[A-Z][A-Z_\d]+\}/;

const GRPC_METHOD = /^\w+\/\w+$/;

interface Move {
  handler: Declaration;
  lost: string[];
  gained: string[];
  isSure: boolean;
}

function factOf(declaration: Declaration | undefined, kind: string): EntryFact | undefined {
  return declaration && entryFactsOf(declaration).find((fact) => fact.kind === kind);
}

/** Nothing if it is no HTTP handler, and an empty list if its routes are unknown. */
export function routesOf(declaration: Declaration | undefined): string[] | undefined {
  return factOf(declaration, 'http')?.labels;
}

const pathOf = (label: string): string => routeIn(label)?.path ?? label;
const verbOf = (label: string): string | undefined => routeIn(label)?.verb;

export function removedRoutes(analysis: Analysis, say: CheckMessages): Draft[] {
  const unparsed = analysis.impact.blindSpots.filter(({ kind }) => kind === 'not-analysed').map(({ file }) => file);
  const all = [...movesIn(analysis), ...withdrawalsIn(analysis)].filter(
    ({ handler }) => !unparsed.includes(handler.file.path),
  );
  // A setting that moves every route is one finding.
  const causeOf = ({ handler }: Move): Declaration => reachOf(handler, analysis)?.through?.declaration ?? handler;
  return [...groupBy(all, causeOf)].map(([cause, moves]) => {
    const { lost, gained } = moves[0] as Move;
    const [was, now] = [lost.join(', '), gained.join(', ')];
    const message = now ? say.routeMoved(was, now) : say.routeRemoved(was);
    return {
      rule: 'route-changed',
      severity: moves.some(({ isSure }) => isSure) ? 'high' : 'medium',
      ...locationOf(cause),
      message: moves.length > 1 ? say.likewise(message, moves.length - 1) : message,
      entryPoints: moves.flatMap((move) => [...move.gained, ...move.lost]),
      subject: was,
      code: now,
    };
  });
}

export function losesMount(before?: Declaration, after?: Declaration): boolean {
  const [old, current] = [factOf(before, 'http'), factOf(after, 'http')];
  return old?.confidence === 'certain' && !!current && current.confidence !== 'certain';
}

/** A handler that keeps its label but is mounted no more, and a gRPC method that is gone, whose clients lie elsewhere. */
function withdrawalsIn(analysis: Analysis): Move[] {
  const versions = redefinedIn(analysis);
  const procedures = new Set(versions.flatMap(({ after }) => factOf(after, 'rpc')?.labels ?? []));
  return versions.flatMap(({ before, after }): Move[] => {
    const [old = [], current = []] = [routesOf(before), routesOf(after)];
    const isUnmounted = losesMount(before, after);
    const lost = [
      ...(isUnmounted ? old.filter((label) => current.includes(label)) : []),
      ...(factOf(before, 'rpc')?.labels.filter((label) => GRPC_METHOD.test(label) && !procedures.has(label)) ?? []),
    ];
    return before && lost.length > 0
      ? [{ handler: after ?? before, lost, gained: [], isSure: isUnmounted && onlyUnmounts(analysis) }]
      : [];
  });
}

function movesIn(analysis: Analysis): Move[] {
  const versions = redefinedIn(analysis);
  const served = groupBy(
    versions.flatMap(({ after }) => routesOf(after) ?? []),
    pathOf,
  );
  const verbsAt = (route: string): unknown[] => served.get(pathOf(route))?.map(verbOf) ?? [];
  const hasNewUnknown = versions.some(({ before, after }) => !before && routesOf(after)?.length === 0);
  return versions.flatMap(({ before, after }): Move[] => {
    const [old = [], current] = [routesOf(before), routesOf(after)];
    const lost = old.filter((route) => !verbsAt(route).some((verb) => verb === 'ANY' || verb === verbOf(route)));
    if (!before || lost.length === 0 || current?.length === 0) return [];
    const isUnmounted = losesMount(before, after);
    const gained = current?.filter((label) => !isUnmounted && !old.includes(label)) ?? [];
    // Most clients of a route that took any verb use the one that it keeps.
    const isNarrowed = lost.every((route) => verbOf(route) === 'ANY' && verbsAt(route).length > 0);
    const unresolvedIn = (routes: string[]): string => routes.flatMap((route) => route.match(UNRESOLVED) ?? []).join();
    const isUnsure = (hasNewUnknown && !current) || (gained.length > 0 && unresolvedIn(lost) !== unresolvedIn(gained));
    return [{ handler: after ?? before, lost, gained, isSure: !isNarrowed && !isUnsure }];
  });
}
