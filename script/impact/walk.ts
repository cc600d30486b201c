import { IMPACT_MESSAGES } from '../../constants/messages/impact.ts';
import { remember } from '../base/collections.ts';
import { CONFIDENCES, type Confidence } from '../base/results.ts';
import type { Analyser, Declaration, Link, Seed } from './analyser.ts';
import type { Sides } from './sides.ts';

/** A declaration that the change affects, with the best way by which it does. */
export interface Reach {
  declaration: Declaration;
  seed?: Seed;
  confidence: Confidence;
  /** The filter or aspect on the way, and its declaration. */
  through?: { name: string; declaration: Declaration };
  /** One step nearer to the change. */
  from?: { reach: Reach; link: Link };
  /** All that this declaration affects directly. */
  affects: { reach: Reach; link: Link }[];
}

type Way = Pick<Reach, 'confidence' | 'through' | 'from'>;

export function weaker(one: Confidence, other: Confidence): Confidence {
  return CONFIDENCES.indexOf(one) > CONFIDENCES.indexOf(other) ? one : other;
}

/** A direct path says more than one through a filter, and either says more than a guess. */
function rankOf({ confidence, through }: Way): number {
  return confidence === 'possible' ? 4 + Number(!!through) : CONFIDENCES.indexOf(confidence) + (through ? 2 : 0);
}

/** Resolution recurses along an expression, so thousands of chained calls can exhaust the stack. */
function linksOf(declaration: Declaration, sides: Sides, ask: (analyser: Analyser) => Link[] | undefined): Link[] {
  const { file, name, line } = declaration;
  return file.codebase.analysers.flatMap((analyser) => {
    try {
      return ask(analyser) ?? [];
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      const reason = IMPACT_MESSAGES[file.codebase.settings.language].tooDeep(name);
      sides.head.blindSpots.push(file.blindSpot('not-analysed', reason, line));
      return [];
    }
  });
}

/** Follows links from the seeds, best ways first, until nothing new is reached. */
export function walk(seeds: Seed[], sides: Sides): Reach[] {
  const nodes = new Map<Declaration['file'], Map<string, Reach>>();
  const nodeOf = (declaration: Declaration): Reach =>
    remember(
      remember(nodes, declaration.file, () => new Map()),
      declaration.key,
      () => ({ declaration, confidence: 'possible', affects: [] }),
    );
  // One queue for each rank, and in it one list for each path length.
  const queues: [Reach, Way][][][] = [[], [], [], [], [], []];
  const enqueue = (reach: Reach, way: Way, length: number): void => {
    const queue = queues[rankOf(way)] as [Reach, Way][][];
    queue[length] ??= [];
    queue[length].push([reach, way]);
  };
  const follow = (reach: Reach, way: Way, link: Link, length: number): void => {
    // What was deleted is traced in base only as far as the first declaration that still exists.
    const survivor = sides.inHead(link.to);
    const line =
      link.line && survivor ? Math.min(link.line - link.to.line + survivor.line, survivor.endLine) : link.line;
    const step = { ...link, line };
    const next = nodeOf(survivor ?? link.to);
    if (next === reach) return;
    reach.affects.push({ reach: next, link: step });
    const through = way.through ?? (link.through ? { name: link.through, declaration: reach.declaration } : undefined);
    const nextWay = { confidence: weaker(way.confidence, link.confidence), through, from: { reach, link: step } };
    enqueue(next, nextWay, length + 1);
    for (const onward of linksOf(link.to, sides, (analyser) => analyser.linksOnward?.(link))) {
      follow(next, nextWay, onward, length + 1);
    }
  };
  for (const seed of seeds) enqueue(Object.assign(nodeOf(seed.declaration), { seed }), { confidence: 'certain' }, 0);

  const settled = new Set<Reach>();
  for (const queue of queues) {
    for (let length = 0; length < queue.length; length++) {
      for (const [reach, way] of queue[length] ?? []) {
        if (settled.has(reach)) continue;
        settled.add(Object.assign(reach, way));
        const { declaration, seed } = reach;
        const links = linksOf(declaration, sides, (analyser) => analyser.linksFrom?.(declaration, seed));
        for (const link of links) follow(reach, way, link, length);
      }
    }
  }
  return [...settled];
}

/** Everything that these reach, by links of at least the given confidence. */
export function spread(starts: Reach[], weakest: Confidence): Set<Reach> {
  const found = new Set(starts);
  for (const { affects } of found) {
    for (const { reach, link } of affects) if (weaker(link.confidence, weakest) === weakest) found.add(reach);
  }
  return found;
}
