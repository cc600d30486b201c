// Whole syntax trees of the files that a delivery changes, for questions that need no resolving.

import { oncePer } from '../../base/collections.ts';
import { squeezed } from '../../base/lines.ts';
import type { ChangedFile } from '../../base/results.ts';
import type { Change } from '../../change/change.ts';
import { Grammar } from '../../impact/grammar.ts';
import { Sides } from '../../impact/sides.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import type { SyntaxNode } from '../../impact/syntax.ts';

export type Dialect = 'java' | 'python' | 'go' | 'script';

const GRAMMARS: [RegExp, Dialect, Grammar][] = [
  [/\.java$/, 'java', new Grammar('tree-sitter-java/tree-sitter-java.wasm')],
  [/\.py$/, 'python', new Grammar('tree-sitter-python/tree-sitter-python.wasm')],
  [/\.go$/, 'go', new Grammar('tree-sitter-go/tree-sitter-go.wasm')],
  [/\.[cm]?ts$/, 'script', new Grammar('tree-sitter-typescript/tree-sitter-typescript.wasm')],
  [/\.([cm]?js|[jt]sx)$/, 'script', new Grammar('tree-sitter-typescript/tree-sitter-tsx.wasm')],
];
const FUNCTION =
  /^(method_(declaration|definition)|function_(declaration|definition|expression)|generator_function_declaration|arrow_function)$/;
const CONSTRUCTORS = ['constructor', '__init__'];

export interface Versions {
  file: ChangedFile;
  before?: SourceFile;
  after?: SourceFile;
}

export interface FunctionSyntax {
  /** Its class and signature. */
  key: string;
  name?: string;
  node: SyntaxNode;
  body: SyntaxNode;
}

export const versionsIn = oncePer((change: Change): Versions[] => {
  const sides = new Sides(change, []);
  return change.files.map((file) => ({ file, ...sides.versionsOf(file) }));
});

export function dialectOf(path: string): Dialect | undefined {
  return GRAMMARS.find(([pattern]) => pattern.test(path))?.[1];
}

export const treeOf = oncePer(
  (file: SourceFile): SyntaxNode | undefined =>
    GRAMMARS.find(([pattern]) => pattern.test(file.path))?.[2].parse(file, file.text, (offset) => offset).root,
);

/** The outermost functions that have a body, without constructors. */
function functionsIn(file: SourceFile | undefined): FunctionSyntax[] {
  const nodes = (file && treeOf(file)?.descendants((node) => !FUNCTION.test(node.type))) ?? [];
  return nodes.flatMap((node) => {
    const body = FUNCTION.test(node.type) ? node.field('body') : undefined;
    const name = (node.field('name') ?? node.parent?.field('name'))?.text;
    if (!body || CONSTRUCTORS.includes(name ?? '')) return [];
    const { text } = node.file;
    const owner = node
      .above((outer) => outer.type.includes('class') && Boolean(outer.field('name')))
      ?.field('name')?.text;
    const start = (node.field('name') ?? node).start;
    return [
      { key: `${owner} ${squeezed(text.slice(text.lastIndexOf('\n', start) + 1, body.start))}`, name, node, body },
    ];
  });
}

/** The functions that are new or have a new body, each with the one that it replaces. */
export function changedFunctions({ before, after }: Versions): (FunctionSyntax & { earlier?: FunctionSyntax })[] {
  const old = functionsIn(before);
  return functionsIn(after)
    .filter(
      ({ key, body }) => !old.some((each) => each.key === key && squeezed(each.body.text) === squeezed(body.text)),
    )
    .map((current) => ({ ...current, earlier: old.find((each) => each.key === current.key) }));
}
