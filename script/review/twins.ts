import { extname } from 'node:path';
import { REVIEW_LIMITS } from '../../constants/review.ts';
import { groupBy, unique } from '../base/collections.ts';
import type { ChangedFile } from '../base/results.ts';
import type { Row } from './rows.ts';

export interface Diff {
  file: ChangedFile;
  rows: Row[];
}

const TOKEN = /[\p{L}_$][\p{L}\w$]*|\d+|\S/gu;
/** Swapping one of these is a change of behaviour, whose effect depends on where it stands. */
const NO_NAME = /^(true|false|null|nil|none|undefined|break|continue|return|and|or|not|min|max|[^\p{L}_$].*)$/iu;

/** Files with the same mechanical edit, together; every other file alone. The first of a group stands for the rest. */
export function groupTwins(diffs: Diff[]): Diff[][] {
  return [...groupBy(diffs, signatureOf).values()].flatMap((group) =>
    group.length >= REVIEW_LIMITS.twins ? [group] : group.map((diff) => [diff]),
  );
}

function signatureOf({ file, rows }: Diff): string {
  const [removed = [], added = []] = ['-', '+'].map((mark) =>
    rows.filter((row) => row.mark === mark).map((row) => row.text),
  );
  // Masking can make different edits look alike, or like none.
  const isMasked = [...removed, ...added].some((line) => line.includes('***'));
  const edit = renamings(removed, added) ?? [removed, added].map((lines) => lines.map((line) => line.trim()));
  return JSON.stringify([isMasked && file.path, file.status, extname(file.path), edit]);
}

/** The names that were swapped, if that is all that happened. */
function renamings(removed: string[], added: string[]): string[] | undefined {
  const [before = [], after = []] = [removed, added].map((lines): string[] => lines.join('\n').match(TOKEN) ?? []);
  if (before.length !== after.length) return undefined;
  const swaps = before.flatMap((token, index) => (token === after[index] ? [] : [[token, after[index] as string]]));
  if (swaps.length === 0 || swaps.flat().some((token) => NO_NAME.test(token))) return undefined;
  return unique(swaps.map(String)).sort();
}
