import {
  ASSERTION,
  COMMENT_LINE,
  DIRECTIONS,
  type Direction,
  LICENCE,
  RISK_DIRECTIONS,
  SETTINGS_PATH,
} from '../../constants/directions.ts';
import { REVIEW_LIMITS } from '../../constants/review.ts';
import { TEST_PATH } from '../../constants/sources.ts';
import type { PathStep } from '../base/results.ts';
import { pack } from './batches.ts';
import { isCodeEdit, isEdit, type Row, showRows } from './rows.ts';
import type { Hunk } from './types.ts';

const sizeOf = (row: Row): number => Math.min(row.text.length, REVIEW_LIMITS.lineCharacters) + 10;

/** The rows to show, as hunks, in as many parts as the file needs. `declarations` are those that changed in head. */
export function cutIntoParts(rows: Row[], declarations: PathStep[]): Row[][][] {
  const { hunkLines, unitCharacters } = REVIEW_LIMITS;
  const shown = new Set<number>();
  const header = licenceLength(rows);
  for (const [index, row] of rows.entries()) {
    if (!isEdit(row) || index < header) continue;
    const isNear = nearness(row, declarations);
    for (const step of [-1, 1]) {
      for (let at = index; rows[at] && isNear(rows[at] as Row, Math.abs(at - index)); at += step) {
        if (at !== index && isCodeEdit(rows[at] as Row)) break;
        shown.add(at);
      }
    }
  }
  const runs: Row[][] = [];
  for (const [index, row] of rows.entries()) {
    if (!shown.has(index)) continue;
    if (!shown.has(index - 1)) runs.push([]);
    runs.at(-1)?.push(row);
  }
  const hunks = runs.flatMap((run) => pack(run, sizeOf, unitCharacters, hunkLines)).filter((hunk) => hunk.some(isEdit));
  const parts = pack(hunks, (hunk) => hunk.reduce((sum, row) => sum + sizeOf(row), 0), unitCharacters);
  return parts.length > 0 ? parts : [[]];
}

/** The licence comment at the top of a new file is not worth a reviewer's tokens. */
function licenceLength(rows: Row[]): number {
  const length = rows.findIndex((row) => row.mark !== '+' || !COMMENT_LINE.test(row.text));
  return length > 0 && rows.slice(0, length).some((row) => LICENCE.test(row.text)) ? length : 0;
}

function nearness(edit: Row, declarations: PathStep[]): (row: Row, distance: number) => boolean {
  const { contextLines, declarationLines } = REVIEW_LIMITS;
  if (!isCodeEdit(edit)) return (_, distance) => distance <= 1;
  const around = declarations.findLast(({ startLine, endLine }) => startLine <= edit.line && edit.line <= endLine);
  const { startLine = 0, endLine = 0 } = around ?? {};
  const reach = endLine - startLine < declarationLines ? Infinity : declarationLines / 4;
  return ({ line }, distance) =>
    distance <= contextLines || (startLine <= line && line <= endLine && distance <= reach);
}

export function showHunks(part: Row[][]): Hunk[] {
  let count = 0;
  return part.map((rows) => ({
    id: rows.some(isCodeEdit) ? `S${++count}` : undefined,
    lines: [rows[0]?.line ?? 0, rows.at(-1)?.line ?? 0],
    text: showRows(rows),
  }));
}

export function flaggedDirections(path: string, rows: Row[], hasCallers: boolean): Direction[] {
  const edits = rows.filter(isCodeEdit);
  const removed = edits.filter((row) => row.mark === '-');
  const triggered = DIRECTIONS.filter((name) =>
    edits.some(({ text }) => RISK_DIRECTIONS[name].trigger.test(text.slice(0, REVIEW_LIMITS.lineCharacters))),
  );
  if (TEST_PATH.test(path)) {
    return triggered.includes('tests') || removed.some(({ text }) => ASSERTION.test(text)) ? ['tests'] : [];
  }
  if (SETTINGS_PATH.test(path)) return edits.length > 0 ? ['rollout'] : [];
  return DIRECTIONS.filter(
    (name) => triggered.includes(name) || (name === 'callers' && hasCallers && removed.length > 0),
  );
}
