// Pairs each declaration that the change may have redefined with its other version, across moves and renames.
import { groupBy, oncePer, unique } from '../base/collections.ts';
import { type Declaration, isOldVersion, type Link } from '../impact/analyser.ts';
import type { Analysis } from '../impact/analysis.ts';
import { entryFactsOf } from '../impact/entry-points.ts';
import { declarationsByKey } from '../impact/sides.ts';
import { codeOnLines, nameOf } from './draft.ts';

/** Without `before` it is new, and without `after` it is gone. */
export interface Versions {
  before?: Declaration;
  after?: Declaration;
}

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

const renamesIn = oncePer(({ seeds }: Analysis) => {
  const [successors, predecessors] = [new Map<Declaration, Declaration>(), new Map<Declaration, Declaration>()];
  for (const traitOf of TRAITS) {
    const unpaired = seeds.filter(
      ({ status, declaration }) =>
        status !== 'modified' && !successors.has(declaration) && !predecessors.has(declaration),
    );
    if (new Set(unpaired.map(({ status }) => status)).size < 2) break;
    for (const [trait, same] of groupBy(unpaired, ({ declaration }) => traitOf(declaration))) {
      const [before, after] = ['deleted', 'added'].map((wanted) => same.find(({ status }) => status === wanted));
      if (!trait || !before || !after || same.length > 2) continue;
      successors.set(before.declaration, after.declaration);
      predecessors.set(after.declaration, before.declaration);
    }
  }
  return { successors, predecessors };
});
