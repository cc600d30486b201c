// A template may be indented as it will stand in the file, or from its own left edge. Both give the same code.
import type { Span } from '../edit.ts';

const OPENS_BLOCK = /[{([:]\s*((\/\/|#).*)?$/;
const PYTHON_DEFINITION = /^\s*(@|(async +)?def |class )/;

const indentOf = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? '';

/** Fits code that replaces the span. `literals` finds comments and strings, whose inside is left alone. */
export function fitIndentation(code: string, text: string, span: Span, literals: RegExp): string {
  const lineStart = text.slice(0, span.start).lastIndexOf('\n') + 1;
  const [lead, indent] = [text.slice(lineStart, span.start), indentOf(text.slice(lineStart))];
  const isInString = stringTest(text.slice(0, span.start) + code + text.slice(span.end), literals);
  if (!code.trim() || isInString(span.start)) return code;
  let offset = span.start;
  const lines = code.split('\n').map((line, at) => {
    const isFree = (at > 0 || lead === '') && line.trim() !== '' && !isInString(offset);
    offset += line.length + 1;
    return { line, isFree };
  });
  const convert = converterFor(
    text,
    lines.filter(({ isFree }) => isFree).map(({ line }) => indentOf(line)),
  );
  for (const each of lines) if (each.isFree) each.line = each.line.replace(/^[ \t]+/, convert);
  const free = lines.filter(({ isFree }) => isFree).map(({ line }) => line);
  const isShifted = startsAtOwnEdge(code, free, lead, indent, text.slice(span.start, span.end));
  const fitted = lines.map(({ line, isFree }) => (isFree && isShifted ? indent + line : line)).join('\n');
  // Code that is pushed on to the next line keeps its indentation.
  const pushesCode = lead !== '' && lead === indent && code.endsWith('\n') && /^\S/.test(text.slice(span.end));
  return pushesCode && text[span.end - 1] !== '\n' ? fitted + indent : fitted;
}

function stringTest(text: string, literals: RegExp): (offset: number) => boolean {
  const strings = [...text.matchAll(literals)].filter(([token]) => /^["'`]/.test(token));
  return (offset) => strings.some(({ 0: token, index }) => index < offset && offset < index + token.length);
}

/** Turns tabs into the file's spaces, or spaces into its tabs. */
function converterFor(text: string, indents: string[]): (indent: string) => string {
  const own = text.match(/^[ \t]+(?=[^\s*])/gm) ?? [];
  const stepOf = (some: string[]): number => (some.every(({ length }) => length % 4 < 2) ? 4 : 2);
  if (own.length === 0) return (indent) => indent;
  if (own.filter((indent) => indent.startsWith('\t')).length * 2 < own.length) {
    return (indent) => indent.replaceAll('\t', ' '.repeat(stepOf(own)));
  }
  const step = ' '.repeat(stepOf(indents.map((indent) => indent.replaceAll('\t', ''))));
  return (indent) => (indent.startsWith('\t') ? indent : indent.replaceAll(step, '\t'));
}

/** `free` holds the lines of the code that start a line of the file. */
function startsAtOwnEdge(code: string, free: string[], lead: string, indent: string, removed: string): boolean {
  const [next] = free;
  if (next === undefined || closesOuterBlock(code)) return false;
  if (lead === '') return indentOf(next) === '' && code !== removed.trimStart();
  if (lead.length < indent.length) return false;
  const isShallow = (line: string): boolean => line.trim() !== '' && indentOf(line).length < indent.length;
  if (removed.split('\n').slice(1).some(isShallow)) return false;
  const [first = '', second] = code.split('\n');
  if (/:\s*$/.test(first)) return indentOf(next).length <= indent.length;
  const startsDefinition = second?.trim() === '' && PYTHON_DEFINITION.test(next);
  if (startsDefinition) return false;
  return free.some(isShallow) || (OPENS_BLOCK.test(first) && indentOf(next).length <= indent.length);
}

function closesOuterBlock(code: string): boolean {
  let depth = 0;
  return [...code.matchAll(/[{}]/g)].some(([brace]) => {
    depth += brace === '{' ? 1 : -1;
    return depth < 0;
  });
}
