import type { Sketch } from '../shared/stubs.ts';
import type { Statement } from './skim.ts';

const HEADER = /((?:async +)?def|class) +(\w+)(?=[ (:[])/y;

/** The functions and classes among the lines of a module, or of the class `owner`. */
export function sketchesOf(text: string, lines: Statement[], owner = ''): Sketch[] {
  const statements = statementsOf(text, lines, owner ? (lines[0]?.indent ?? 0) : 0);
  return statements.flatMap((statement, at): Sketch[] => {
    const next = statements[at + 1]?.[0];
    // The first and the last member give the body of a class its extent.
    if (owner && (at === 0 || !next)) return [];
    const headerAt = statement.findIndex(({ start }) => text[start] !== '@');
    const [first, last, header] = [statement[0], statement.at(-1), statement[headerAt]];
    HEADER.lastIndex = header?.start ?? 0;
    const [, keyword, name] = HEADER.exec(text) ?? [];
    if (!first || !last || !header || !name) return [];
    const isClass = keyword === 'class';
    const type = headerAt > 0 ? 'decorated_definition' : isClass ? 'class_definition' : 'function_definition';
    return [
      {
        kind: isClass ? 'type' : owner ? 'method' : 'function',
        name,
        owner,
        node: { type, start: first.start, end: endOfComments(text, last.end, header.indent) },
        nameStart: HEADER.lastIndex - name.length,
        excerpt: { start: first.start - first.indent, end: next ? next.start - next.indent : text.length },
        members: isClass ? sketchesOf(text, statement.slice(headerAt + 1), name) : undefined,
      },
    ];
  });
}

/** The grammar counts the comments that close a body as part of it. */
function endOfComments(text: string, end: number, indent: number): number {
  const comments = new RegExp(String.raw`([ \t]*#.*)?(\s*\n[ \t]{${indent + 1},}#.*)*`, 'y');
  comments.lastIndex = end;
  return end + (comments.exec(text)?.[0].length ?? 0);
}

/** Each statement at that depth, with its decorators and all that it holds. */
function statementsOf(text: string, lines: Statement[], indent: number): Statement[][] {
  const statements: Statement[][] = [];
  for (const line of lines) {
    const current = statements.at(-1);
    const isDecorated = current?.every(({ start }) => text[start] === '@');
    if (current && (line.indent !== indent || isDecorated)) current.push(line);
    else statements.push([line]);
  }
  return statements;
}
