import { COMMENT_LINE, IMPORT_LINE } from '../../constants/directions.ts';
import { REVIEW_LIMITS } from '../../constants/review.ts';
import { clip } from '../base/clip.ts';
import { splitLines } from '../base/lines.ts';
import type { ChangedFile } from '../base/results.ts';
import type { QuotableSource } from '../change/quotable.ts';

export interface Row {
  mark: ' ' | '+' | '-';
  /** The line in head; for a removed row, the line that follows it there. */
  line: number;
  text: string;
}

export function isEdit(row: Row): boolean {
  return row.mark !== ' ';
}

export function isCodeEdit(row: Row): boolean {
  return isEdit(row) && !COMMENT_LINE.test(row.text) && !IMPORT_LINE.test(row.text);
}

/** The whole file, with its removed lines put back in place. */
export function diffRows(file: ChangedFile, source: QuotableSource): Row[] {
  const before = file.status === 'added' ? [] : splitLines(source('base', file.oldPath ?? file.path) ?? '');
  const after = splitLines(source('head', file.path) ?? '');
  const rows: Row[] = [];
  let [base, head] = [0, 0];
  const take = (mark: Row['mark'], count: number): void => {
    for (let taken = 0; taken < count; taken++) {
      rows.push({ mark, line: head + 1, text: (mark === '-' ? before[base] : after[head]) ?? '' });
      if (mark !== '+') base++;
      if (mark !== '-') head++;
    }
  };
  for (const { startLine, added, baseStartLine, removed } of file.slices) {
    take(' ', added > 0 ? startLine - 1 - head : baseStartLine - 1 - base);
    take('-', removed);
    take('+', added);
  }
  take(' ', after.length - head);
  return rows;
}

/** Every line starts with a gutter, so no code can close the fence around it or pass for an instruction. */
export function showRows(rows: Row[]): string {
  const indent = Math.min(...rows.map(({ text }) => (text.trim() ? text.search(/\S/) : Infinity)));
  const width = `${rows.at(-1)?.line}`.length;
  const show = ({ mark, line, text }: Row): string =>
    `${(mark === '-' ? '' : `${line}`).padStart(width)} ${mark}| ${clip(oneLine(text.slice(indent)), REVIEW_LIMITS.lineCharacters)}`;
  return rows.map((row) => show(row).trimEnd()).join('\n');
}

export function showLines(text: string, first: number, last: number): string {
  const start = Math.max(first, 1);
  const lines = splitLines(text).slice(start - 1, last);
  return showRows(lines.map((line, index) => ({ mark: ' ', line: start + index, text: line })));
}

export function withoutGutter(text: string): string {
  return text.replace(/^[ \t]*\d* *[-+]?\| ?/gm, '');
}

export function oneLine(text: string): string {
  return text.replace(/[\n\r\v\f\u0085\u2028\u2029]+/g, ' ');
}
