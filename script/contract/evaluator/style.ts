// The constraints on how new code is written.
import { splitLines, squeezed } from '../../base/lines.ts';
import { nameText } from '../../impact/languages/typescript/nodes.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import type { Reference } from '../dialects/dialect.ts';
import { dialectOf } from '../dialects/index.ts';
import { type Edit, isWritten, lineStarts, newOccurrences, type Occurrence } from '../edit.ts';
import { messagesFor, type Violation, violationAt } from '../fault.ts';
import { tokensOf } from './structure.ts';

const lengthOf = (line: string): number => [...line].length;

export function newViolations(edits: Edit[], find: (file: SourceFile) => Occurrence[]): Violation[] {
  return newOccurrences(edits, find).map(({ node, error }) => violationAt(node, error));
}

export function occurrenceOf({ node, call }: Pick<Reference, 'node' | 'call'>, error: string): Occurrence {
  return { node, code: squeezed((call ?? node).text), error };
}

/** A long line is old if it is written again as it was, or if a part of it is edited and it does not grow. */
export function longLines({ before, after, splices }: Edit, limit: number): Violation[] {
  const [lines, oldLines] = [splitLines(after.text), splitLines(before?.text ?? '')];
  const found = new Map<number, Violation>();
  const touchedIn = (file: SourceFile | undefined, start: number, end: number): string[] =>
    file ? oldLines.slice(file.lineAt(start) - 1, file.lineAt(end)) : [];
  const rewritten = splices
    .flatMap(({ removed }) => touchedIn(before, removed.start, removed.end))
    .map((line) => line.trim());
  for (const { removed, written } of splices) {
    const old = touchedIn(before, removed.start, removed.end);
    const [first, last] = [after.lineAt(written.start), after.lineAt(written.end)];
    for (let line = first; line <= last; line++) {
      const text = lines[line - 1] ?? '';
      if (lengthOf(text) <= limit || (rewritten.includes(text.trim()) && (line === last || old.includes(text))))
        continue;
      const start = lineStarts(after.text)[line - 1] as number;
      const keepsHead = line === first && after.text.slice(start, written.start).trim() !== '';
      const keepsTail = line === last && after.text.slice(written.end, start + text.length).trim() !== '';
      const earlier = keepsHead ? old[0] : keepsTail ? old.at(-1) : undefined;
      if (earlier !== undefined && lengthOf(text) <= lengthOf(earlier)) continue;
      if (written.end <= start && removed.start === removed.end) continue;
      found.set(line, {
        file: after.path,
        line,
        column: limit,
        error: messagesFor(after).tooLong(lengthOf(text), limit),
      });
    }
  }
  return [...found.values()];
}

export function consoleOutput(edits: Edit[]): Violation[] {
  return newViolations(edits, (file) => {
    const dialect = dialectOf(file.path);
    const printing = dialect?.referencesIn(file).filter(dialect.prints) ?? [];
    return printing.map((each) => occurrenceOf(each, messagesFor(file).prints(each.node.text)));
  });
}

export function callbacks(edits: Edit[]): Violation[] {
  return newViolations(edits, (file) => {
    const dialect = dialectOf(file.path);
    const found = dialect?.avoidsAwait ? dialect.referencesIn(file).filter(dialect.avoidsAwait) : [];
    return found.map(({ node: member, call }) => {
      // Only the method and its arguments count, so that an edit further up the chain is not blamed for it.
      const node = member.children.at(-1) ?? member;
      return {
        node,
        code: squeezed(file.text.slice(node.start, call?.end)),
        error: messagesFor(file).callback(`.${nameText(node)}()`),
      };
    });
  });
}

export function untypedCode(edit: Edit): Violation[] {
  const { before, after } = edit;
  const [dialect, say] = [dialectOf(after.path), messagesFor(after)];
  const written = dialect ? tokensOf(after, dialect).filter((token) => isWritten(edit, token)) : [];
  const isTyped =
    /\.([cm]?ts|tsx)$/.test(after.path) || (after.path.endsWith('.vue') && /<script[^>]*lang=["']?ts/.test(after.text));
  const turnsOff = (text = ''): boolean => /^\/[/*]+\s*@ts-nocheck/m.test(text);
  const offending = written.find(({ kind, start, end }) =>
    isTyped
      ? kind === 'comment' && turnsOff(after.text.slice(start, end)) && !turnsOff(before?.text)
      : kind !== 'comment',
  );
  return offending
    ? [violationAt({ file: after, start: offending.start }, isTyped ? say.unchecked : say.notTypeScript)]
    : [];
}
