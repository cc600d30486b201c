// Pairs each declaration that the change may have redefined with its other version, across moves and renames.
import { groupBy, oncePer, unique } from '../base/collections.ts';
import { type Declaration, isOldVersion, type Link, type Seed } from '../impact/analyser.ts';
import type { Analysis } from '../impact/analysis.ts';
import { entryFactsOf } from '../impact/entry-points.ts';
import { declarationsByKey } from '../impact/sides.ts';
import { codeOnLines, nameOf } from './draft.ts';

/** Without `before` it is new, and without `after` it is gone. */
export interface Versions {
  before?: Declaration;
  after?: Declaration;
}

/** How many words two versions of one declaration share at least, and what part of each version's that is. */
const LIKENESS = { words: 6, ofShorter: 0.9, ofLonger: 0.5 };

const oldPathsOf = oncePer(({ impact }: Analysis) => new Map(impact.files.map((file) => [file.path, file.oldPath])));

function inBase(declaration: Declaration, analysis: Analysis): Declaration | undefined {
  const { file, key } = declaration;
  const earlier = analysis.sides.base.file(oldPathsOf(analysis).get(file.path) ?? file.path, file.repo);
  return earlier && (declarationsByKey(earlier).get(key) ?? declaration.versionIn?.(earlier));
}

/** A class's annotations, a constant or a router define a declaration, whereas a call only runs it. */
function isDefining({ link, line, confidence }: Link): boolean {
  return confidence !== 'possible' && (link === 'config' || link === 'field' || (link === 'override' && !line));
}

export const redefinedIn = oncePer((analysis: Analysis): Versions[] => {
  const found = new Set(analysis.reached.filter((reach) => reach.seed));
  for (const { affects } of found) for (const { reach, link } of affects) if (isDefining(link)) found.add(reach);
  const pairs = [...found]
    .filter(({ declaration, seed }) => !declaration.file.repo && !isOldVersion(seed))
    .map(({ declaration }) => versionsOf(declaration, analysis));
  return unique(pairs, ({ before, after }) => before ?? after);
});

/** Takes a declaration of either side. */
export function versionsOf(declaration: Declaration, analysis: Analysis): Versions {
  const { successors, predecessors } = renamesIn(analysis);
  return declaration.file.codebase === analysis.sides.base
    ? { before: declaration, after: analysis.sides.inHead(declaration) ?? successors.get(declaration) }
    : { before: predecessors.get(declaration) ?? inBase(declaration, analysis), after: declaration };
}

function bodyOf({ file, line, endLine }: Declaration): string {
  return codeOnLines(file, line + 1, endLine);
}

/** What stays when a declaration is re-signatured, renamed or moved; the surest first. An empty trait says nothing. */
const TRAITS: ((declaration: Declaration) => string)[] = [
  (declaration) =>
    entryFactsOf(declaration)
      .flatMap(({ labels }) => labels)
      .join(),
  (declaration) => `${nameOf(declaration)} ${bodyOf(declaration)}`,
  nameOf,
  (declaration) => (/\w/.test(bodyOf(declaration)) ? bodyOf(declaration) : ''),
  ({ name }) => name,
];

export const wordsOf = oncePer(({ fingerprint, name }: Declaration): string[] =>
  unique(fingerprint.match(/\w+/g) ?? []).filter((word) => word !== name),
);

/** Renamed and edited at once: the shorter version has next to no word of its own. */
function isAlike(one: Declaration, other: Declaration): boolean {
  const [shorter = [], longer = []] = [one, other].map(wordsOf).sort((a, b) => a.length - b.length);
  const shared = shorter.filter((word) => longer.includes(word)).length;
  return (
    shared >= LIKENESS.words &&
    shared >= shorter.length * LIKENESS.ofShorter &&
    shared >= longer.length * LIKENESS.ofLonger
  );
}

const renamesIn = oncePer(({ seeds }: Analysis) => {
  const [successors, predecessors] = [new Map<Declaration, Declaration>(), new Map<Declaration, Declaration>()];
  const pair = (before: Declaration, after: Declaration): void => {
    successors.set(before, after);
    predecessors.set(after, before);
  };
  const unpaired = (): Seed[] =>
    seeds.filter(
      ({ status, declaration }) =>
        status !== 'modified' && !successors.has(declaration) && !predecessors.has(declaration),
    );
  for (const traitOf of TRAITS) {
    if (new Set(unpaired().map(({ status }) => status)).size < 2) break;
    for (const [trait, same] of groupBy(unpaired(), ({ declaration }) => traitOf(declaration))) {
      const [before, after] = ['deleted', 'added'].map((wanted) => same.find(({ status }) => status === wanted));
      if (!trait || !before || !after || same.length > 2) continue;
      pair(before.declaration, after.declaration);
    }
  }
  for (const same of groupBy(unpaired(), ({ declaration }) => declaration.file.path).values()) {
    const [gone = [], added = []] = ['deleted', 'added'].map((wanted) =>
      same.filter(({ status }) => status === wanted).map(({ declaration }) => declaration),
    );
    for (const before of gone) {
      const [after, rival] = added.filter((each) => isAlike(before, each));
      if (after && !rival && gone.filter((each) => isAlike(each, after)).length === 1) pair(before, after);
    }
  }
  return { successors, predecessors };
});
