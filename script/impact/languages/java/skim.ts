// Most of a file is comments, imports and bodies that a question never touches. Cutting them out before
// tree-sitter sees the text makes the outline several times cheaper; a body is parsed when it is first entered.
import type { Cut } from '../shared/lazy-tree.ts';

const COMMENT = String.raw`//[^\n\r]*|/\*[\s\S]*?\*/`;
const LITERAL = String.raw`"""(?:\\[\s\S]|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'`;
const IN_BODY = new RegExp(`[{}]|${COMMENT}|${LITERAL}`, 'g');
const IN_TYPE = new RegExp(
  String.raw`[{}();=]|${COMMENT}|${LITERAL}|\b(?:(?:import|package)\s[^;{]*;|(?:class|interface|enum)\s+(?=[^\s,;)])|record\s+[^\s(;=,)]+\s*[(<]|default\s*\{)`,
  'g',
);
const TOKEN = new RegExp(String.raw`${COMMENT}|${LITERAL}|[\p{L}\p{N}_$]+|\+\+|--|\S`, 'gu');
const IN_ARGUMENTS = new RegExp(`[(){}<,]|${COMMENT}|${LITERAL}`, 'g');
const COMMENTS = new RegExp(COMMENT, 'g');
const COMMENT_OR_LITERAL = new RegExp(`${COMMENT}|${LITERAL}`, 'g');

export interface Skim {
  /** The `package` and `import` statements, without comments. */
  header: string[];
  /** The parts to leave out, in order. */
  cuts: Cut[];
}

export function skim(text: string): Skim {
  const result: Skim = { header: [], cuts: [] };
  let parentheses = 0;
  /** What the member being read has shown itself to be. */
  let member: 'type' | 'enum' | 'value' | undefined;
  let inEnumConstants = false;
  IN_TYPE.lastIndex = 0;
  for (let match = IN_TYPE.exec(text); match; match = IN_TYPE.exec(text)) {
    const [token] = match;
    const first = token.charAt(0);
    const cut = { start: match.index, end: IN_TYPE.lastIndex };
    if (first === '/') {
      // A comment may be all that keeps two words apart.
      if (!/\w/.test(text.charAt(cut.end))) result.cuts.push(cut);
    } else if (/^(import|package)/.test(token)) {
      result.header.push(token.replace(COMMENTS, ' '));
      result.cuts.push(cut);
    } else if (first === '(') parentheses++;
    else if (first === ')') parentheses--;
    else if (token.endsWith('{')) {
      const isPlain = parentheses === 0 && first === '{' && !inEnumConstants;
      if (isPlain && (member === 'type' || member === 'enum')) {
        inEnumConstants = member === 'enum';
        member = undefined;
        continue;
      }
      const close = closingBrace(text, IN_TYPE.lastIndex);
      // Unbalanced braces: leave the rest to tree-sitter, which says where the error is.
      if (close < 0) break;
      if (isPlain && !member) result.cuts.push({ start: cut.start, end: close + 1, isBody: true });
      IN_TYPE.lastIndex = close + 1;
    } else if (first === 'r') {
      if (parentheses === 0) member ??= 'type';
      if (token.endsWith('(')) parentheses++;
    } else if (parentheses > 0 || first === '"' || first === "'") continue;
    else if (first === ';' || first === '}') [member, inEnumConstants] = [undefined, false];
    else member ??= first === '=' ? 'value' : first === 'e' ? 'enum' : 'type';
  }
  return result;
}

function closingBrace(text: string, from: number): number {
  IN_BODY.lastIndex = from;
  let depth = 1;
  for (let match = IN_BODY.exec(text); match; match = IN_BODY.exec(text)) {
    if (match[0] === '{') depth++;
    else if (match[0] === '}' && --depth === 0) return match.index;
  }
  return -1;
}

/** How many arguments the list at this offset has, or nothing where it takes a parser to tell. */
export function argumentCountAt(text: string, offset: number): number | undefined {
  if (text.charAt(offset) !== '(') return undefined;
  let [depth, commas] = [0, 0];
  IN_ARGUMENTS.lastIndex = offset;
  for (let match = IN_ARGUMENTS.exec(text); match; match = IN_ARGUMENTS.exec(text)) {
    const [token] = match;
    if (token === '(' || token === '{') depth++;
    else if (token === ')' || token === '}') depth--;
    else if (depth === 1 && token === ',') commas++;
    else if (depth === 1 && (token === '<' || token.startsWith('/'))) return undefined;
    if (depth === 0) return text.slice(offset + 1, match.index).trim() ? commas + 1 : 0;
  }
  return undefined;
}

/** With spaces in their place, so that offsets hold. */
export function withoutComments(code: string): string {
  return code.replace(COMMENT_OR_LITERAL, (token) => (token.startsWith('/') ? ' '.repeat(token.length) : token));
}

/** The code without comments and layout. */
export function tokensOf(code: string): string[] {
  const tokens = (code.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token));
  return tokens.map((token) => (token.startsWith('"""') ? withoutMargin(token) : token));
}

/** The compiler strips a text block's common indentation, so moving the block changes nothing. */
export function withoutMargin(textBlock: string): string {
  const lines = textBlock.split(/\r?\n/).slice(1);
  const margin = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return `"""\n${lines.map((line) => line.slice(margin).trimEnd()).join('\n')}`;
}
