import { LIMITS } from '../../../../constants/limits.ts';
import { oncePer, remember } from '../../../base/collections.ts';
import type { Codebase, SourceSet } from '../../codebase.ts';
import type { Parsed } from '../../grammar.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { wordPattern } from '../../word-search.ts';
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

/** The scripts that hold the word, and whose text also matches the pattern. */
export function scriptsWith(codebase: Codebase, word: string, pattern?: RegExp, set?: SourceSet): SourceFile[] {
  return codebase
    .search(OWN_SCRIPT, word, set)
    .filter((file) => isOwnScript(file) && (pattern?.test(file.text) ?? true));
}

const occurrenceTables = oncePer((_: SourceFile) => new Map<string, SyntaxNode[]>());

/** The identifiers, property names and whole strings that spell the word. `followedBy` spares parsing the others. */
export function occurrencesIn(file: SourceFile, word: string, followedBy = ''): SyntaxNode[] {
  const pattern = wordPattern(word.replace(/[^\w$#]/g, '\\$&')) + (followedBy && `(?=${followedBy})`);
  return remember(occurrenceTables(file), pattern, () =>
    [...file.text.matchAll(new RegExp(pattern, 'g'))].flatMap(({ index }) => {
      const node = rootOf(file).at(index);
      if (!node.parent) return templateReference(node, index, word) ?? [];
      return node.start === index && node.end === index + word.length ? node : [];
    }),
  );
}

/** The occurrences that `=` follows. */
export function assignmentsIn(file: SourceFile, word: string): SyntaxNode[] {
  return occurrencesIn(file, word, String.raw`\s*(?:=(?![=>])|/[/*])`);
}

/** The calls `x.method(…)` in a file. `opening` is a pattern for what follows the method's name. */
export function methodCallsIn(file: SourceFile, method: string, opening = ''): SyntaxNode[] {
  return occurrencesIn(file, method, opening).flatMap(
    ({ role, parent }) => (role === 'property' && parent && callOf(parent)) || [],
  );
}
