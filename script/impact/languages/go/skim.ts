import type { Cut } from '../shared/lazy-tree.ts';

const COMMENT = String.raw`//[^\n]*|/\*[\s\S]*?\*/`;
const LITERAL = /`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'/.source;
const IMPORTS = String.raw`^import \((?:\s+(?:[\w.]+ )?"[^"\n]+"(?=\s)|\s+//[^\n]*(?=\n))*\s+\)`;
const BEFORE_DECLARED = /(^|[;,()/]|\b(func|type|var|const))$/;
const LONG_TEXT = 200;
const AT_TOP = new RegExp(
  String.raw`${COMMENT}|${LITERAL}|${IMPORTS}|\b(?:struct|interface)\s*\{|[(){}[\];\n]|^[ \t]*func\b`,
  'gm',
);
const IN_BODY = new RegExp(`${COMMENT}|${LITERAL}|[{}]`, 'g');
const HEADER = new RegExp(
  String.raw`${COMMENT}|\bpackage\s+(\S+?)(?=[\s;]|$)|\bimport\b|(?:([\w.]+)\s+)?["\x60]([^"\x60]*)["\x60]|([^\s();])`,
  'g',
);

export interface Header {
  packageName: string;
  imports: { alias?: string; path: string }[];
}

export function readHeader(text: string): Header {
  const header: Header = { packageName: '', imports: [] };
  for (const [, packageName, alias, path, other] of text.matchAll(HEADER)) {
    if (other) break;
    if (packageName) header.packageName = packageName;
    if (path) header.imports.push({ alias, path });
  }
  return header;
}

/** False where the characters around a name show that it is only used. */
export function mayDeclare(text: string, offset: number, name: string): boolean {
  const before = text.slice(text.lastIndexOf('\n', offset) + 1, offset).trimEnd();
  return BEFORE_DECLARED.test(before.slice(-6)) && !/[."):{]/.test(text.charAt(offset + name.length));
}

export interface Skim {
  /** The bodies of the functions, and outside them the imports, the line comments and the inside of long raw strings. */
  cuts: Cut[];
  /** The lines at the top of the file, with all that their brackets hold and without a closing comment. */
  lines: Cut[];
}

export function skim(text: string): Skim {
  const { cuts, lines }: Skim = { cuts: [], lines: [] };
  let [depth, isInSignature, from, hasSemicolon] = [0, false, 0, false];
  const closeLine = (newline: number): void => {
    const last = cuts.at(-1);
    const line = text.slice(from, last?.end === newline && !last.isBody ? last.start : newline).trimEnd();
    if (line.endsWith('+')) return;
    if (line && !hasSemicolon) lines.push({ start: from, end: from + line.length });
    [from, isInSignature, hasSemicolon] = [newline + 1, false, false];
  };
  AT_TOP.lastIndex = 0;
  for (let match = AT_TOP.exec(text); match; match = AT_TOP.exec(text)) {
    const { 0: token, index: start } = match;
    if (token.startsWith('//') || token.startsWith('import')) cuts.push({ start, end: AT_TOP.lastIndex });
    else if (token.length > LONG_TEXT && token[0] === '`') cuts.push({ start: start + 2, end: AT_TOP.lastIndex - 1 });
    else if (/^["'`/]/.test(token)) continue;
    else if (token === '{' && depth === 0 && isInSignature) {
      const end = endOfBlock(text, start);
      // Unbalanced braces: leave the rest to tree-sitter, which says where the error is.
      if (end < 0) break;
      cuts.push({ start, end, isBody: true });
      [AT_TOP.lastIndex, isInSignature] = [end, false];
    } else if (/[({[]$/.test(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    else if (depth !== 0) continue;
    else if (token === '\n') closeLine(start);
    else if (token === ';') hasSemicolon = true;
    else isInSignature = true;
  }
  return { cuts, lines };
}

function endOfBlock(text: string, start: number): number {
  IN_BODY.lastIndex = start;
  let depth = 0;
  for (let match = IN_BODY.exec(text); match; match = IN_BODY.exec(text)) {
    if (match[0] === '{') depth++;
    else if (match[0] === '}' && --depth === 0) return IN_BODY.lastIndex;
  }
  return -1;
}
