import type { Cut } from '../shared/lazy-tree.ts';

const STRING = String.raw`"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'`;
const TOKEN = new RegExp(String.raw`${STRING}|#[^\n]*|\\\r?\n|[()[\]{}\n]`, 'g');

export interface Statement {
  start: number;
  end: number;
  indent: number;
}

export interface Skim {
  lines: Statement[];
  /** Function bodies, and the imports that are not indented. */
  cuts: Cut[];
  /** `within` is the body of the outermost function around the import. */
  imports: { text: string; start: number; within?: Cut }[];
}

export function skim(text: string): Skim {
  const result: Skim = { lines: logicalLines(text), cuts: [], imports: [] };
  let open: { indent: number; body?: Cut } | undefined;
  for (const { start, end, indent } of result.lines) {
    if (open && indent <= open.indent) open = undefined;
    if (open?.body) open.body.end = end;
    else if (open) {
      open.body = { start, end, isBody: true };
      result.cuts.push(open.body);
    }
    const head = text.slice(start, start + 12);
    if (/^(import|from)\s/.test(head)) {
      const statement = text.slice(start, end).replace(/#.*|\\/g, '');
      result.imports.push(...statement.split(';').map((part) => ({ text: part.trim(), start, within: open?.body })));
      if (indent === 0 && !statement.includes(';')) result.cuts.push({ start, end });
    } else if (!open && /^(async\s+)?def\s/.test(head)) open = { indent };
  }
  return result;
}

/** Lines as Python joins them, without blank ones and without a closing comment. */
function logicalLines(text: string): Statement[] {
  const lines: Statement[] = [];
  let [from, depth, comment] = [0, 0, { start: 0, end: -1 }];
  const close = (newline: number): void => {
    const line = text.slice(from, comment.end === newline ? comment.start : newline).trimEnd();
    const indent = line.search(/\S/);
    if (indent >= 0) lines.push({ start: from + indent, end: from + line.length, indent });
    from = newline + 1;
  };
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token[0] === '#') comment = { start: index, end: index + token.length };
    else if (token.length > 1) continue;
    else if ('([{'.includes(token)) depth++;
    else if (token !== '\n') depth = Math.max(depth - 1, 0);
    else if (depth === 0) close(index);
  }
  close(text.length);
  return lines;
}
