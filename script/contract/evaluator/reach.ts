// The constraints that need the call graph.
import { CHECK_MESSAGES } from '../../../constants/messages/check.ts';
import { CONTRACT_MESSAGES } from '../../../constants/messages/contract.ts';
import { oncePer, unique } from '../../base/collections.ts';
import type { Change } from '../../change/change.ts';
import { nameOf } from '../../check/draft.ts';
import { matches } from '../../check/patterns.ts';
import { selectTests } from '../../check/test-selection.ts';
import { type Analysis, analyseChange } from '../../impact/analysis.ts';
import { ANALYSERS } from '../../impact/registry.ts';
import { seedsOf } from '../../impact/seeds.ts';
import { Sides } from '../../impact/sides.ts';
import { type Reach, walk } from '../../impact/walk.ts';
import { functionName, nodesIn } from '../dialects/index.ts';
import { type Edit, isWritten } from '../edit.ts';
import type { Violation } from '../fault.ts';

function onLine(change: Change, file: string, line: number, error: string): Violation {
  return { file, line, column: Math.max(change.head.text(file)?.split('\n')[line - 1]?.search(/\S/) ?? 0, 0), error };
}

/** The changed declarations, with no walk from them yet. */
const seedingOf = oncePer((change: Change) => {
  const sides = new Sides(change, ANALYSERS);
  const seedings = change.files.map((file) => seedsOf(file, sides));
  return {
    sides,
    seeds: seedings.flatMap(({ seeds }) => seeds),
    blindSpots: seedings.flatMap((each) => each.blindSpots),
  };
});

export function brokenCallers(change: Change): Violation[] {
  const { sides, seeds, blindSpots } = seedingOf(change);
  const { dangling } = CHECK_MESSAGES[change.settings.language];
  // What a file that does not parse seems to have lost may well be there.
  const unread = blindSpots.filter(({ kind }) => kind === 'not-analysed').map(({ file }) => file);
  const violations = ANALYSERS.flatMap((analyser) => analyser.danglingUses?.(seeds, sides) ?? [])
    .filter(({ confidence, declaration }) => confidence !== 'possible' && !unread.includes(declaration.file.path))
    .map(({ cause, declaration, file, line }) =>
      onLine(change, file.path, line, dangling[cause](cause === 'setting' ? declaration.name : nameOf(declaration))),
    );
  return unique(violations, (each) => JSON.stringify(each));
}

export async function strayEntryPoints(change: Change, allowed: string[]): Promise<Violation[]> {
  const say = CONTRACT_MESSAGES[change.settings.language];
  const { entryPoints, blindSpots } = (await analyseChange(change)).impact;
  const stray = entryPoints.filter(
    (entry) => entry.confidence !== 'possible' && !allowed.some((pattern) => matches(pattern, entry)),
  );
  return [
    ...stray.map((entry) => {
      const { file, line } = entry.path.at(-1) ?? entry;
      return onLine(change, file, line, say.reaches(entry.labels[0] ?? entry.handler));
    }),
    ...blindSpots
      .filter(({ kind }) => kind === 'not-analysed')
      .map(({ file, line = 1, reason }) => onLine(change, file, line, say.reachUnknown(reason))),
  ];
}

/** Read from the call graph, since the new code is never run. */
export function untestedCode(change: Change, edits: Edit[]): Violation[] {
  const { sides, seeds } = seedingOf(change);
  const violations = seeds.flatMap((seed) => {
    const { declaration, lines } = seed;
    const edit = edits.find(({ after }) => after.path === declaration.file.path);
    if (!edit || declaration.file.codebase !== sides.head) return [];
    const isFunction = nodesIn(edit.after).some(
      (node) => functionName(node)?.line === declaration.line && isWritten(edit, node),
    );
    if (!isFunction) return [];
    const isTested = (reached: Reach[]): boolean =>
      selectTests({ sides, seeds: [seed], reached, handlers: new Map() } as Analysis).selection.tests.length > 0;
    // A test of the function itself saves the walk.
    if (isTested([{ declaration, seed, confidence: 'certain', affects: [] }]) || isTested(walk([seed], sides)))
      return [];
    const error = CONTRACT_MESSAGES[change.settings.language].untested(nameOf(declaration));
    return [onLine(change, edit.after.path, lines[0] ?? declaration.line, error)];
  });
  return unique(violations, ({ file, line }) => `${file} ${line}`);
}
