import { LIMITS } from '../../constants/limits.ts';
import { groupBy, oncePer, remember, unique } from '../base/collections.ts';
import { CONFIDENCES, type Confidence, type EntryPoint, type PathStep, type WideReach } from '../base/results.ts';
import type { Declaration, EntryFact } from './analyser.ts';
import type { Sides } from './sides.ts';
import { type Reach, spread, weaker } from './walk.ts';

export const entryFactsOf = oncePer((declaration: Declaration): EntryFact[] => {
  const facts = declaration.file.codebase.analysers.flatMap((analyser) => analyser.entryPoints?.(declaration) ?? []);
  return [...groupBy(facts, (fact) => fact.kind)].map(([kind, same]) => ({
    kind,
    labels: unique(same.flatMap((fact) => fact.labels)),
    confidence: CONFIDENCES.find((level) => same.some((fact) => (fact.confidence ?? 'certain') === level)),
  }));
});

export function stepAt(declaration: Declaration): PathStep {
  const { file, name, owner, line, startLine, endLine } = declaration;
  const side = file.codebase.side === 'base' && !file.repo ? 'base' : undefined;
  return { repo: file.repo, file: file.path, name, owner, line, startLine, endLine, side };
}

/** The affected entry points, each with the declaration of its handler. */
export function collectEntryPoints(reached: Reach[], sides: Sides): Map<EntryPoint, Reach> {
  const sources = changedFileFinder(reached, sides);
  const found = new Map<EntryPoint, Reach>();
  const identities = new Set<string>();
  const [inHead, inBase] = [sides.head, sides.base].map((side) =>
    reached.filter(({ declaration }) => declaration.file.codebase === side),
  ) as [Reach[], Reach[]];
  for (const reach of [...inHead, ...inBase]) {
    for (const fact of entryFactsOf(reach.declaration)) {
      const { file, name, owner } = reach.declaration;
      const path = pathFrom(reach, sides);
      const { repo, file: shownFile, line, side } = path[0] as PathStep;
      const handler = owner ? `${owner}.${name}` : name;
      // A handler whose signature or file changed is one entry point, not a deleted and an added one.
      const names = [`${repo} ${shownFile}:${line} ${side}`, `${repo} ${handler} ${fact.labels}`];
      if (fact.labels.length > 0) names.push(`${repo} ${sides.listedPath(file)} ${fact.labels}`);
      const keys = names.map((key) => `${fact.kind} ${key}`);
      if (file.codebase === sides.base && keys.some((key) => identities.has(key))) continue;
      for (const key of keys) identities.add(key);
      const confidence = runsApart(reach, path, sources)
        ? 'possible'
        : weaker(reach.confidence, fact.confidence ?? 'certain');
      const changedFiles = [...sources(reach).keys()].sort();
      const { kind, labels } = fact;
      const entry = { kind, labels, repo, file: shownFile, name, line, side, handler, confidence, path, changedFiles };
      found.set({ ...entry, through: reach.through?.name }, reach);
    }
  }
  return merged([...found].sort(([one], [other]) => compareEntryPoints(one, other)));
}

/** One handler can be reached as a member of several subclasses. The surest comes first, and takes all labels. */
function merged(sorted: [EntryPoint, Reach][]): Map<EntryPoint, Reach> {
  const handlers = groupBy(sorted, ([{ kind, repo, file, line, name, side }]) =>
    [kind, repo, file, line, name, side].join(),
  );
  return new Map(
    [...handlers.values()].map((variants) => {
      const [entry, reach] = variants[0] as [EntryPoint, Reach];
      const all = (key: 'labels' | 'changedFiles'): string[] => unique(variants.flatMap(([each]) => each[key]));
      return [{ ...entry, labels: all('labels'), changedFiles: all('changedFiles').sort() }, reach];
    }),
  );
}

function compareEntryPoints(one: EntryPoint, other: EntryPoint): number {
  const rank = (entry: EntryPoint): number => CONFIDENCES.indexOf(entry.confidence);
  const place = (entry: EntryPoint): string => `${entry.repo ?? ''}\0${entry.file}`;
  if (rank(one) !== rank(other)) return rank(one) - rank(other);
  return place(one) === place(other) ? one.line - other.line : place(one) < place(other) ? -1 : 1;
}

export function pathFrom(start: Reach, sides: Sides): PathStep[] {
  const show = (declaration: Declaration): PathStep => stepAt(sides.inHead(declaration) ?? declaration);
  const path = [show(start.declaration)];
  for (let { from } = start; from; from = from.reach.from) {
    const { link, via, line } = from.link;
    (path.at(-1) as PathStep).useLine = line;
    if (via) path.push({ ...show(via), link: 'call' });
    path.push({ ...show(from.reach.declaration), link });
  }
  return path;
}

type ChangedFileFinder = (reach: Reach) => Map<string, Declaration>;

/** Gives the changed files that reach a declaration about as surely as its own path does, with a seed of each. */
function changedFileFinder(reached: Reach[], sides: Sides): ChangedFileFinder {
  const seeds = reached.filter((reach) => reach.seed);
  const byFile = [...groupBy(seeds, ({ declaration }) => sides.listedPath(declaration.file))];
  const tables = new Map<Confidence, Map<Reach, Map<string, Declaration>>>();
  const tabulate = (weakest: Confidence): Map<Reach, Map<string, Declaration>> => {
    const table = new Map<Reach, Map<string, Declaration>>();
    for (const [path, starts] of byFile) {
      for (const reach of spread(starts, weakest)) {
        if (entryFactsOf(reach.declaration).length === 0) continue;
        remember(table, reach, () => new Map()).set(path, (starts[0] as Reach).declaration);
      }
    }
    return table;
  };
  return (reach) => {
    const weakest = weaker(reach.confidence, 'likely');
    return remember(tables, weakest, () => tabulate(weakest)).get(reach) ?? new Map();
  };
}

function runsApart(reach: Reach, path: PathStep[], sources: ChangedFileFinder): boolean {
  const links = path.map((step) => step.link);
  if (!links.includes('override') || links.includes('remote') || links.includes('message')) return false;
  const { analysers } = reach.declaration.file.codebase;
  return [...sources(reach).values()].every((changed) =>
    analysers.some((analyser) => analyser.runApart?.(reach.declaration, changed)),
  );
}

export function wideReaches(entryPoints: Map<EntryPoint, Reach>, sides: Sides): WideReach[] {
  const handlers = [...entryPoints.values()].map((reach) => reach.declaration);
  return [...groupBy(entryPoints.values(), (reach) => reach.through?.name).values()].flatMap((group) => {
    const through = group[0]?.through;
    if (!through || group.length < LIMITS.wideReach) return [];
    const { file, line } = sides.inHead(through.declaration) ?? through.declaration;
    const services = group.map((reach) => reach.declaration);
    const everyRoute = sides.head.analysers.some((analyser) => analyser.coversEveryRoute?.(services, handlers));
    return [{ through: through.name, file: file.path, line, entryPoints: group.length, everyRoute }];
  });
}
