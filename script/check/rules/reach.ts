// unexpected-entry-point and protected-entry-point.
import type { CheckMessages } from '../../../constants/messages/check.ts';
import { groupBy, unique } from '../../base/collections.ts';
import type { PathStep } from '../../base/results.ts';
import { type Draft, locationOf, nameOf } from '../draft.ts';
import { entryName, sourcesOf } from '../graph.ts';
import type { Reached } from '../intent.ts';
import { matches } from '../patterns.ts';

export function reachFindings(all: Reached[], expect: string[], say: CheckMessages): Draft[] {
  const unnamed = all.filter(({ entry }) => !entry.intended);
  // A catch-all releases no protected entry point, but leaves none unexpected.
  const unexpected = unnamed.filter(({ entry }) => expect.length > 0 && !expect.some((each) => matches(each, entry)));
  const guarded = unnamed.filter(({ entry }) => entry.protected);
  return [
    ...grouped(guarded).map((group) => findingFor(group, 'protected', say)),
    ...grouped(unexpected).map((group) => findingFor(group, 'unexpected', say)),
  ];
}

function grouped(entries: Reached[]): Reached[][] {
  return [...groupBy(entries, (reached) => reached.entry.through ?? reached).values()];
}

function findingFor(group: Reached[], kind: 'protected' | 'unexpected', say: CheckMessages): Draft {
  const { entry, reach, analysis, formerly } = group[0] as Reached;
  const names = unique(group.map((each) => entryName(each.entry)));
  const filter = group.length > 1 ? reach.through?.declaration : undefined;
  const { repo, file, line, side } = filter ? locationOf(analysis.sides.inHead(filter) ?? filter) : entry;
  const named = entry.labels.length > 0 ? `${entryName(entry)} (${entry.handler})` : entry.handler;
  const single = formerly ? say.formerly(named, `${entryName(formerly)} (${formerly.handler})`) : named;
  const message = say[kind](
    filter ? say.many(group.length, entryName(entry)) : single,
    nameOf(entry.path.at(-1) as PathStep),
  );
  const base = analysis.impact.change.base ?? '';
  return {
    rule: `${kind}-entry-point`,
    severity: group.every((each) => each.entry.confidence === 'possible') ? 'medium' : 'high',
    repo,
    file,
    line,
    side,
    message: entry.afterMerge ? say.afterMerge(base, message) : message,
    entryPoints: names,
    subject: `${entry.handler} ${names.toSorted()}`,
    code: changedCodeBehind(group),
    isUnquoted: true,
  };
}

/** So that dismissing one edit's reach does not release the entry point for the next edit. */
function changedCodeBehind(group: Reached[]): string {
  const seeds = group.flatMap(({ reach, analysis }) =>
    [...sourcesOf(reach, analysis)].flatMap(({ seed }) => seed ?? []),
  );
  return unique(seeds)
    .map(
      ({ declaration, status, other }) =>
        `${status} ${declaration.key} ${other?.fingerprint} ${declaration.fingerprint}`,
    )
    .sort()
    .join();
}
