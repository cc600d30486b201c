// The constraints that need the call graph.
import { CHECK_MESSAGES } from '../../../constants/messages/check.ts';
import { CONTRACT_MESSAGES } from '../../../constants/messages/contract.ts';
import { oncePer, unique } from '../../base/collections.ts';
import type { Change } from '../../change/change.ts';
import { nameOf } from '../../check/draft.ts';
import { matches } from '../../check/patterns.ts';
import { danglingUses } from '../../check/rules/dangling.ts';
import { selectTests } from '../../check/test-selection.ts';
import { analyseChange } from '../../impact/analysis.ts';
import { walk } from '../../impact/walk.ts';
import { functionName, nodesIn } from '../dialects/index.ts';
import { type Edit, isWritten } from '../edit.ts';
import type { Violation } from '../fault.ts';

const analysisOf = oncePer(analyseChange);

function onLine(change: Change, file: string, line: number, error: string): Violation {
  return { file, line, column: Math.max(change.head.text(file)?.split('\n')[line - 1]?.search(/\S/) ?? 0, 0), error };
}

export async function brokenCallers(change: Change): Promise<Violation[]> {
  const uses = danglingUses(await analysisOf(change), CHECK_MESSAGES[change.settings.language]);
  return uses
    .filter(({ severity }) => severity !== 'low')
    .map(({ file, line, message }) => onLine(change, file, line, message));
}

export async function strayEntryPoints(change: Change, allowed: string[]): Promise<Violation[]> {
  const say = CONTRACT_MESSAGES[change.settings.language];
  const { entryPoints, blindSpots } = (await analysisOf(change)).impact;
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
export async function untestedCode(change: Change, edits: Edit[]): Promise<Violation[]> {
  const analysis = await analysisOf(change);
  const violations = analysis.seeds.flatMap((seed) => {
    const { declaration, lines } = seed;
    const edit = edits.find(({ after }) => after.path === declaration.file.path);
    if (!edit || declaration.file.codebase !== analysis.sides.head) return [];
    const isFunction = nodesIn(edit.after).some(
      (node) => functionName(node)?.line === declaration.line && isWritten(edit, node),
    );
    if (!isFunction) return [];
    const alone = { ...analysis, seeds: [seed], reached: walk([seed], analysis.sides), handlers: new Map() };
    if (selectTests(alone).selection.tests.length > 0) return [];
    const error = CONTRACT_MESSAGES[change.settings.language].untested(nameOf(declaration));
    return [onLine(change, edit.after.path, lines[0] ?? declaration.line, error)];
  });
  return unique(violations, ({ file, line }) => `${file} ${line}`);
}
