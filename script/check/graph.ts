// Questions to the graph that the walk leaves behind.
import { groupBy, oncePer, unique } from '../base/collections.ts';
import type { EntryPoint } from '../base/results.ts';
import type { Declaration } from '../impact/analyser.ts';
import type { Analysis } from '../impact/analysis.ts';
import { type Reach, spread } from '../impact/walk.ts';

export function entryName({ labels, handler }: Pick<EntryPoint, 'labels' | 'handler'>): string {
  return labels[0] ?? handler;
}

const reachesByFile = oncePer(({ reached }: Analysis) => groupBy(reached, ({ declaration }) => declaration.file));

export function reachOf(declaration: Declaration, analysis: Analysis): Reach | undefined {
  return reachesByFile(analysis)
    .get(declaration.file)
    ?.find((reach) => reach.declaration.key === declaration.key);
}

/** The names of the entry points that these declarations affect. */
export function entryPointsBehind(declarations: Declaration[], analysis: Analysis): string[] {
  const starts = declarations.flatMap((declaration) => reachOf(declaration, analysis) ?? []);
  const affected = spread(starts, 'likely');
  return unique([...analysis.handlers].flatMap(([entry, reach]) => (affected.has(reach) ? entryName(entry) : [])));
}

const stepsByTarget = oncePer(({ reached }: Analysis) =>
  groupBy(
    reached.flatMap((source) => source.affects.map((step) => ({ ...step, source }))),
    (step) => step.reach,
  ),
);

/** The declaration and all that affects it, nearest first. The search does not pass what `isOpen` turns down. */
export function* sourcesOf(
  start: Reach,
  analysis: Analysis,
  isOpen: (reach: Reach) => boolean = () => true,
): Generator<Reach> {
  const found = new Set([start]);
  for (const reach of found) {
    if (!isOpen(reach)) continue;
    yield reach;
    for (const { source, link } of stepsByTarget(analysis).get(reach) ?? []) {
      if (link.confidence !== 'possible' || start.confidence === 'possible') found.add(source);
    }
  }
}
