// What the evaluator judges: two versions of a file, and the exact spans in which they differ.
import type { Slice } from '../base/results.ts';
import type { Change } from '../change/change.ts';
import type { Sides } from '../impact/sides.ts';
import type { SourceFile } from '../impact/source-file.ts';
import type { SyntaxNode } from '../impact/syntax.ts';

export interface Span {
  start: number;
  end: number;
}

export interface Splice {
  removed: Span;
  written: Span;
}

export interface Edit {
  /** Absent for a new file. */
  before?: SourceFile;
  after: SourceFile;
  /** In the order of the file. */
  splices: Splice[];
}

export interface Occurrence {
  node: SyntaxNode;
  /** What it must share with an occurrence that the edit removes, to count as that one written again. */
  code: string;
  error: string;
}

export function overlaps(one: Span, other: Span): boolean {
  return one.start < other.end && other.start < one.end;
}

export function isWritten({ splices }: Edit, span: Span): boolean {
  return splices.some(({ written }) => written.end > written.start && overlaps(written, span));
}

/** Where an old offset lies afterwards. One that is removed gives the start of what replaces it. */
export function offsetAfter({ splices }: Edit, offset: number): number {
  const last = splices.findLast(({ removed }) => removed.start <= offset);
  if (!last) return offset;
  return offset < last.removed.end ? last.written.start : offset - last.removed.end + last.written.end;
}

/** Those that the edits bring in. One that stays in place, is moved, or is written again as it was, is old. */
export function newOccurrences(edits: Edit[], find: (file: SourceFile) => Occurrence[]): Occurrence[] {
  const removedCode: string[] = [];
  const candidates = edits.flatMap((edit) => {
    const current = find(edit.after);
    const kept = new Set<Occurrence | undefined>();
    for (const { node, code, error } of edit.before && (current.length > 0 || edits.length > 1)
      ? find(edit.before)
      : []) {
      const start = offsetAfter(edit, node.start);
      const same = current.find(
        (each) => each.node.start === start && each.error === error && !isWritten(edit, each.node),
      );
      if (same) kept.add(same);
      else removedCode.push(code);
    }
    return current.filter((each) => !kept.has(each));
  });
  return candidates.filter(({ code }) => {
    const at = removedCode.indexOf(code);
    if (at >= 0) removedCode.splice(at, 1);
    return at < 0;
  });
}

/** For a change that no plan spells out. */
export function editsOf(change: Change, sides: Sides): Edit[] {
  return change.files.flatMap((file) => {
    const { before, after } = sides.versionsOf(file);
    if (!after || file.content !== 'text') return [];
    return [{ before, after, splices: file.slices.map((slice) => spliceOf(slice, before?.text ?? '', after.text)) }];
  });
}

export function lineStarts(text: string): number[] {
  return [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
}

function spliceOf({ startLine, added, baseStartLine, removed: gone }: Slice, before: string, after: string): Splice {
  const spanOf = (text: string, line: number, count: number): Span => {
    const [starts, first] = [lineStarts(text), count > 0 ? line - 1 : line];
    return { start: starts[first] ?? text.length, end: starts[first + count] ?? text.length };
  };
  const [removed, written] = [spanOf(before, baseStartLine, gone), spanOf(after, startLine, added)];
  // A slice gives line 1 both for a gap before the first line and for one after it.
  if (gone === 0 && startLine === 1) removed.start = removed.end = 0;
  if (added === 0 && baseStartLine === 1) written.start = written.end = 0;
  const haveText = (): boolean => removed.start < removed.end && written.start < written.end;
  while (haveText() && before[removed.start] === after[written.start])
    for (const span of [removed, written]) span.start++;
  while (haveText() && before[removed.end - 1] === after[written.end - 1])
    for (const span of [removed, written]) span.end--;
  return { removed, written };
}
