// Syntax errors that the file did not have, found without a compiler.
import stripJsonComments from 'strip-json-comments';
import type { SourceFile } from '../../impact/source-file.ts';
import type { SyntaxNode } from '../../impact/syntax.ts';
import { dialectOf, nodesIn } from '../dialects/index.ts';
import { type Edit, isWritten, offsetAfter } from '../edit.ts';
import { messagesFor, type Violation, violationAt } from '../fault.ts';

export function syntaxErrors(edit: Edit): Violation[] {
  const { after } = edit;
  const start = after.path.endsWith('.json') ? jsonError(edit) : (grammarError(edit) ?? illegalCode(edit));
  return start === undefined ? [] : [violationAt({ file: after, start }, messagesFor(after).syntax)];
}

function grammarError(edit: Edit): number | undefined {
  const { before, after } = edit;
  const dialect = dialectOf(after.path);
  const first = dialect?.parse(after).errorOffset;
  if (first === undefined) return undefined;
  const earlier = before && dialect?.parse(before).errorOffset;
  if (!before || earlier === undefined) return first;
  const errorsIn = (file: SourceFile): SyntaxNode[] => nodesIn(file).filter(({ type }) => type === 'ERROR');
  const written =
    errorsIn(after).length > errorsIn(before).length
      ? errorsIn(after).find((node) => isWritten(edit, node))
      : undefined;
  if (written) return written.start;
  return first < offsetAfter(edit, earlier) && isWritten(edit, { start: first - 1, end: first + 1 })
    ? first
    : undefined;
}

/** A file that already holds such code is written for another dialect, such as Python 2. */
function illegalCode({ before, after }: Edit): number | undefined {
  const firstIn = (file?: SourceFile): number | undefined => file && dialectOf(file.path)?.illegalIn?.(file)[0]?.start;
  const first = firstIn(after);
  return first !== undefined && firstIn(before) === undefined ? first : undefined;
}

function jsonError({ before, after, splices }: Edit): number | undefined {
  return (!before || isJson(before)) && !isJson(after) ? splices[0]?.written.start : undefined;
}

/** Many settings files may hold comments and trailing commas. */
function isJson({ text }: SourceFile): boolean {
  try {
    JSON.parse(stripJsonComments(text, { trailingCommas: true }));
    return true;
  } catch {
    return false;
  }
}
