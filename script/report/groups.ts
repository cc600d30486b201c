import { REPORT_LIMITS } from '../../constants/report-limits.ts';
import { groupBy } from '../base/collections.ts';
import type { EntryPoint, PathStep, Place, WideReach } from '../base/results.ts';

export interface CallerGroup<Entry extends EntryPoint> {
  /** The end of the path that all members share, from their shared caller to the change. Empty for a lone member. */
  shared: PathStep[];
  members: Entry[];
}

export function placeKey({ repo, side, file, line, name }: Place): string {
  return JSON.stringify([repo, side, file, line, name]);
}

/**
 * Entry points that reach the change through the same direct caller form a group. Those left over form one for each
 * changed declaration. Groups and their members keep the order of `entryPoints`.
 */
export function groupBySharedCaller<Entry extends EntryPoint>(entryPoints: Entry[]): CallerGroup<Entry>[] {
  const endOf = (entry: Entry, steps: number): string => entry.path.slice(-steps).map(placeKey).join();
  const byCaller = groupBy(entryPoints, (entry) => endOf(entry, stepsToCaller(entry)));
  const groups = groupBy(entryPoints, (entry) => {
    if (entry.path.length < 2) return entry;
    const caller = endOf(entry, stepsToCaller(entry));
    return (byCaller.get(caller)?.length ?? 0) > 1 ? caller : endOf(entry, 1);
  });
  return [...groups.values()].flatMap(narrowed);
}

/** A group too large to read is split by the callers further up. Those without company there stay together. */
function narrowed<Entry extends EntryPoint>(members: Entry[]): CallerGroup<Entry>[] {
  const shared = members.length > 1 ? sharedEnd(members) : [];
  if (members.length <= REPORT_LIMITS.groupSize) return [{ shared, members }];
  const callerOf = ({ path }: Entry): string =>
    path
      .slice(-shared.length - 1, -shared.length)
      .map(placeKey)
      .join();
  const byCaller = groupBy(members, callerOf);
  const parts = groupBy(members, (entry) => ((byCaller.get(callerOf(entry))?.length ?? 0) > 2 ? callerOf(entry) : ''));
  return parts.size > 1 ? [...parts.values()].flatMap(narrowed) : [{ shared, members }];
}

/** Sets apart the entry points that a wide filter or aspect accounts for. */
export function splitWide<Entry extends EntryPoint>(
  entryPoints: Entry[],
  reaches: WideReach[],
): { wide: { reach: WideReach; members: Entry[] }[]; narrow: Entry[] } {
  const byReach = groupBy(entryPoints, (entry) => reaches.find(({ through }) => through === entry.through));
  const wide = [...byReach].flatMap(([reach, members]) => (reach ? [{ reach, members }] : []));
  return { wide, narrow: byReach.get(undefined) ?? [] };
}

/** An interface method that the changed one implements is not its caller. */
function stepsToCaller({ path }: EntryPoint): number {
  return path.length - path.findLastIndex(({ link }) => link !== 'override') + 1;
}

function sharedEnd(members: EntryPoint[]): PathStep[] {
  const first = members[0]?.path ?? [];
  const differs = (step: PathStep, index: number): boolean =>
    members.some(({ path }) => {
      const own = path.at(index - first.length);
      return !own || placeKey(own) !== placeKey(step);
    });
  return first.slice(first.findLastIndex(differs) + 1);
}
