import { LIMITS } from '../../constants/limits.ts';
import { isDefined, unique } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import type { BlindSpot, EntryPoint, Impact } from '../base/results.ts';
import type { Change } from '../change/change.ts';
import { isOldVersion, type Seed } from './analyser.ts';
import { collectEntryPoints, entryFactsOf, stepAt, wideReaches } from './entry-points.ts';
import { startParsers } from './grammar.ts';
import { ANALYSERS } from './registry.ts';
import { seedsOf } from './seeds.ts';
import { Sides } from './sides.ts';
import { type Reach, walk } from './walk.ts';

/** The result, and the graph behind it for those who ask further questions. */
export interface Analysis {
  impact: Impact;
  sides: Sides;
  seeds: Seed[];
  reached: Reach[];
  handlers: Map<EntryPoint, Reach>;
}

export async function analyseChange(change: Change): Promise<Analysis> {
  const size = change.files.filter((file) => !file.filtered).length;
  if (size > LIMITS.changedFiles) {
    const cure = 'Name a nearer --base, split the change, or list generated folders under exclude: in .ripplegate.yaml';
    throw new InputError(`The change has ${size} files, and the limit is ${LIMITS.changedFiles}. ${cure}.`);
  }
  const sides = new Sides(change, ANALYSERS);
  await Promise.all([sides.head.prefetch(likelyNeeded(change)), startParsers()]);
  const seedings = change.files.map((file) => seedsOf(file, sides));
  const seeds = seedings.flatMap((seeding) => seeding.seeds);
  const reached = walk(seeds, sides);
  const handlers = collectEntryPoints(reached, sides);
  const wide = wideReaches(handlers, sides);
  const dependencies = change.files.flatMap((file) => {
    const { before, after } = sides.versionsOf(file);
    if (file.filtered || file.content !== 'text') return [];
    return ANALYSERS.flatMap((analyser) => analyser.dependencyChanges?.(before, after) ?? []);
  });
  const blindSpots = [
    ...seedings.flatMap((seeding) => seeding.blindSpots),
    ...reached.flatMap(blindSpotsAt),
    ...sides.head.blindSpots,
  ];
  const impact: Impact = {
    change: change.summary,
    files: change.files,
    changed: seeds.filter((seed) => !isOldVersion(seed)).map((seed) => stepAt(seed.declaration)),
    entryPoints: [...handlers.keys()],
    wide,
    dependencies,
    blindSpots: unique(blindSpots, identityOf),
  };
  return { impact, sides, seeds, reached, handlers };
}

function likelyNeeded({ files }: Change): RegExp[] {
  const changed = ANALYSERS.filter(({ sourceFiles }) =>
    files.some(({ path, filtered }) => !filtered && sourceFiles?.test(path)),
  );
  const calling = changed.length > 0 ? ANALYSERS.filter(({ callsRoutes }) => callsRoutes) : [];
  return [...changed, ...calling]
    .flatMap(({ sourceFiles, companionFiles }) => [sourceFiles, companionFiles])
    .filter(isDefined);
}

/** One reflective call can run many methods, and is named for the one nearest to the change. */
function identityOf({ repo, file, line, kind, reason }: BlindSpot): string {
  return `${repo} ${file} ${kind === 'reflection' ? line : reason}`;
}

function blindSpotsAt({ declaration, seed, confidence, affects }: Reach): BlindSpot[] {
  if (confidence === 'possible' || (seed && isOldVersion(seed))) return [];
  const isDeadEnd = affects.length === 0 && entryFactsOf(declaration).length === 0;
  return ANALYSERS.flatMap((analyser) => analyser.blindSpotsAt?.(declaration, isDeadEnd) ?? []);
}
