import { REVIEW_LIMITS } from '../../constants/review.ts';
import { groupBy, oncePer, unique } from '../base/collections.ts';
import type { JudgedEntryPoint, PathStep } from '../base/results.ts';
import { nameOf } from '../check/draft.ts';
import type { Analysis } from '../impact/analysis.ts';
import { stepAt } from '../impact/entry-points.ts';
import type { Reach } from '../impact/walk.ts';
import { entryKey } from './entry-key.ts';
import { oneLine } from './rows.ts';
import type { RouteGroup } from './types.ts';

/** How one entry point gets to one changed file. The entry point's own path may end in another. */
export interface Way {
  entry: JudgedEntryPoint;
  /** From the handler to the changed declaration. */
  path: PathStep[];
}

const GUESSES = 'calls that match by name only';

const handlersOf = oncePer(
  ({ handlers }: Analysis) => new Map([...handlers].map(([entry, reach]): [string, Reach] => [entryKey(entry), reach])),
);

/** A changed method says more than the changed class around it. */
export function innermost(seeds: Reach[]): Reach[] {
  const owners = new Set(seeds.map(({ declaration }) => declaration.owner));
  return seeds.filter(({ declaration }) => declaration.name === declaration.owner || !owners.has(declaration.name));
}

/** The ways of those of `entries` that the seeds reach. */
export function waysTo(seeds: Reach[], entries: JudgedEntryPoint[], analysis: Analysis): Way[] {
  const nearer = new Map<Reach, { reach: Reach; line?: number } | undefined>();
  const spread = (starts: Reach[], takesGuesses: boolean): void => {
    for (const seed of starts) if (!nearer.has(seed)) nearer.set(seed, undefined);
    for (const from of nearer.keys()) {
      for (const { reach, link } of from.affects) {
        if (nearer.has(reach) || (link.confidence === 'possible' && !takesGuesses)) continue;
        nearer.set(reach, { reach: from, line: link.line });
      }
    }
  };
  spread(innermost(seeds), false);
  spread(seeds, false);
  spread([], true);
  return entries.flatMap((entry) => {
    const handler = entry.afterMerge ? undefined : handlersOf(analysis).get(entryKey(entry));
    if (!handler) return [{ entry, path: entry.path }];
    const path: PathStep[] = [];
    for (let at: Reach | undefined = handler; at && nearer.has(at); at = nearer.get(at)?.reach) {
      path.push({ ...stepAt(at.declaration), useLine: nearer.get(at)?.line });
    }
    return path.length > 0 ? [{ entry, path }] : [];
  });
}

/** The step that enters the changed file, or the handler if it lies there itself. */
export function callerOf({ path }: Way): PathStep {
  return path.findLast((step) => step.file !== path.at(-1)?.file) ?? (path[0] as PathStep);
}

/** By caller; if that gives too many groups, by the caller's class, with the smallest groups as one. */
export function groupWays(ways: Way[]): RouteGroup[] {
  const { entryGroups, listedEntries } = REVIEW_LIMITS;
  const isGuess = (way: Way): boolean => way.entry.confidence === 'possible' && ways.length > listedEntries;
  const by = (name: (caller: PathStep) => string): [string, Way[]][] => [
    ...groupBy(ways, (way) => (isGuess(way) ? GUESSES : (way.entry.through ?? name(callerOf(way))))),
  ];
  let groups = by(nameOf);
  if (groups.length > entryGroups) {
    groups = by((caller) => caller.owner ?? caller.file).sort((one, other) => other[1].length - one[1].length);
    const rest = groups.splice(entryGroups);
    if (rest.length > 0) groups.push([`${rest.length} other callers`, rest.flatMap(([, members]) => members)]);
  }
  const listed =
    ways.length <= listedEntries
      ? Infinity
      : Math.min(Math.ceil(listedEntries / groups.length), REVIEW_LIMITS.examples);
  let [groupCount, entryCount] = [0, 0];
  return groups.map(([via, members]) => ({
    id: members.length > 1 ? `G${++groupCount}` : undefined,
    via: oneLine(via),
    routes: members.map((way, index) => ({
      id: index < listed ? `E${++entryCount}` : undefined,
      entry: entryKey(way.entry),
      names: [...way.entry.labels, way.entry.handler],
      text: index < listed ? describe(way) : '',
    })),
  }));
}

function describe({ entry, path }: Way): string {
  const notes = [
    entry.confidence !== 'certain' && entry.confidence,
    entry.protected && 'protected',
    entry.side && 'deleted',
    entry.afterMerge && 'only once merged with the base branch',
  ].filter(Boolean);
  const title = [entry.labels.join(', ') || entry.kind, ...notes.map((note) => `(${note})`)].join(' ');
  const steps = unique(path.map(nameOf));
  const hidden = steps.length - REVIEW_LIMITS.pathSteps;
  return oneLine(`${title}: ${(hidden > 1 ? steps.toSpliced(2, hidden, `${hidden} more`) : steps).join(' → ')}`);
}
