import { LIMITS } from '../../../../constants/limits.ts';
import { oncePer, remember } from '../../../base/collections.ts';
import type { Codebase, SourceSet } from '../../codebase.ts';
import type { Parsed } from '../../grammar.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { offsetsOfWord } from '../../word-search.ts';
import { callOf } from './nodes.ts';
import { ScriptTree } from './script-tree.ts';
import { templateReference } from './single-file.ts';

export const SCRIPT = /\.([cm]?[jt]s|[jt]sx|vue)$/;
const NOT_OWN = [
  /(.*\/)?(node_modules|bower_components|\.yarn|\.next|\.nuxt)\//,
  /.*\.(min|bundle)\.js$/,
  /(?!(.*\/)?src\/)(.*\/)?(dist|vendor|public|static)\/.*\.[cm]?js$/,
  /.*\/main\/(resources|webapp)\/(.*\/)?(dist|vendor|public|static|libs?)\/.*\.js$/,
];
/** Leaves out bundles and third-party copies, which are large and call nothing of the project's. */
export const OWN_SCRIPT = new RegExp(`^(?!${NOT_OWN.map(({ source }) => source).join('|')}).*${SCRIPT.source}`);

/** Build output also lies in places that do not give it away, but its lines do. */
export const isOwnScript = oncePer(({ path, bytes }: SourceFile): boolean => {
  if (!OWN_SCRIPT.test(path) || bytes.length > LIMITS.sourceBytes) return false;
  const middle = bytes.length >> 1;
  const lineEnd = bytes.indexOf('\n', middle);
  const lineLength = (lineEnd < 0 ? bytes.length : lineEnd) - bytes.lastIndexOf('\n', middle);
  return !/\.[cm]?js$/.test(path) || lineLength < LIMITS.minifiedLine;
});

export const parsed = oncePer((file: SourceFile): Parsed => new ScriptTree(file));

export function rootOf(file: SourceFile): SyntaxNode {
  return parsed(file).root;
}

const searches = oncePer((_: Codebase) => new Map<string, SourceFile[]>());

/** The scripts that hold the word and match the pattern. A sticky one has to match where the word stands. */
export function scriptsWith(codebase: Codebase, word: string, pattern?: RegExp, set: SourceSet = 'main'): SourceFile[] {
  const matches = (file: SourceFile): boolean =>
    !pattern || (pattern.sticky ? offsetsOfWord(file.text, word, pattern).length > 0 : pattern.test(file.text));
  return remember(searches(codebase), `${set} ${word} ${pattern}`, () =>
    codebase.search(OWN_SCRIPT, word, set).filter((file) => isOwnScript(file) && matches(file)),
  );
}

function wordAt(file: SourceFile, offset: number, word: string): SyntaxNode | undefined {
  const node = rootOf(file).at(offset);
  if (!node.parent) return templateReference(node, offset, word);
  return node.start === offset && node.end === offset + word.length ? node : undefined;
}

const occurrenceTables = oncePer((_: SourceFile) => new Map<string, SyntaxNode[]>());

/** The identifiers, property names and whole strings that spell the word. A sticky `context` spares parsing others. */
export function occurrencesIn(file: SourceFile, word: string, context?: RegExp): SyntaxNode[] {
  return remember(occurrenceTables(file), `${word} ${context?.source}`, () =>
    offsetsOfWord(file.text, word, context).flatMap((offset) => wordAt(file, offset, word) ?? []),
  );
}

const ASSIGNED = /[^\s=.,;()]+\s*(?:=(?![=>])|\/[/*])/y;

/** The occurrences within a node that `=` follows. */
export function assignmentsIn({ file, start, text }: SyntaxNode, word: string): SyntaxNode[] {
  return offsetsOfWord(text, word, ASSIGNED).flatMap((offset) => wordAt(file, start + offset, word) ?? []);
}

/** The calls `x.method(…)` in a file. */
export function methodCallsIn(file: SourceFile, method: string, context?: RegExp): SyntaxNode[] {
  return occurrencesIn(file, method, context).flatMap(
    ({ role, parent }) => (role === 'property' && parent && callOf(parent)) || [],
  );
}
