// A question enters little of a file. Every long pair of braces is left empty, and is parsed when it is first entered.
import { countUpTo } from '../../../base/lines.ts';
import { Grammar, type Parsed } from '../../grammar.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { importStatement } from './import-nodes.ts';
import { isSingleFileComponent, scriptsOnly } from './single-file.ts';
import { type Block, type Span, skim } from './skim.ts';

const PLAIN = new Grammar('tree-sitter-typescript/tree-sitter-typescript.wasm');
const WITH_JSX = new Grammar('tree-sitter-typescript/tree-sitter-tsx.wasm');

/** Valid syntax that the grammar rejects, each with a stand-in of the same length. */
const GRAMMAR_GAPS: [RegExp, (text: string) => string][] = [
  [/&/g, () => '|'],
  [/(?<=export\s+)type(?=\s*\*)|(?<=[<,]\s*)(?:(?:in|out) )+(?=[A-Z])/g, (text) => ' '.repeat(text.length)],
  [/(?<=typeof\s+)import\([^()]*\)|\bimport\([^()]*\)(?=\.[A-Z])/g, (text) => '_'.repeat(text.length)],
];

type Context = [before: string, after: string];

/** What has to stand around each type of block for it to parse alone. */
const CONTEXTS: Record<string, Context> = {
  statement_block: ['function f()', ''],
  class_body: ['class C', ''],
  interface_body: ['interface I', ''],
  enum_body: ['enum E', ''],
  switch_body: ['switch(x)', ''],
  object: ['x=', ''],
  object_type: ['type T=', ''],
  object_pattern: ['let ', '=x'],
  export_clause: ['export', ''],
  named_imports: ['import', 'from"x"'],
  jsx_expression: ['<a>', '</a>'],
};

export class ScriptTree implements Parsed {
  readonly root: SyntaxNode;
  private readonly errorOffsets: number[] = [];
  private readonly grammar: Grammar;
  private readonly text: string;

  constructor(private readonly file: SourceFile) {
    const isComponent = isSingleFileComponent(file);
    const isPlain = isComponent ? /<script[^>]*lang=["']?ts\b/.test(file.text) : /\.[cm]?ts$/.test(file.path);
    this.grammar = isPlain ? PLAIN : WITH_JSX;
    this.text = isComponent ? scriptsOnly(file) : file.text;
    const { blocks = [], imports = [] } = skim(this.text) ?? {};
    const start = Math.max(0, this.text.search(/\S/));
    this.root = this.parse({ start, end: this.text.length, inner: blocks }, ['', ''], imports);
  }

  /** Parses all that is left. */
  get errorOffset(): number | undefined {
    this.root.descendants();
    return this.errorOffsets.toSorted((one, other) => one - other)[0];
  }

  private parse(block: Block, context: Context, imports: Span[] = []): SyntaxNode {
    const insides = block.inner.map(({ start, end }) => ({ start: start + 1, end: end - 1 }));
    const cuts = [...imports, ...insides].sort((one, other) => one.start - other.start);
    const { root, errorOffset } = this.parseExcerpt(block, context, cuts);
    const nodes = block.inner.map((inner) => blockNodeAt(root, inner));
    // The parser has the last word: where it disagrees with the skim, it is given everything.
    if (cuts.length > 0 && (errorOffset !== undefined || nodes.includes(undefined))) {
      return this.parse({ ...block, inner: [] }, context);
    }
    if (errorOffset !== undefined) this.errorOffsets.push(Math.min(Math.max(errorOffset, block.start), block.end - 1));
    for (const [at, node] of nodes.entries()) this.defer(node as SyntaxNode, block.inner[at] as Block);
    const statements = [...root.parsedChildren, ...imports.map((span) => importStatement(root, span))];
    root.parsedChildren = statements.sort((one, other) => one.start - other.start);
    return root;
  }

  private defer(node: SyntaxNode, block: Block): void {
    node.expand = () => {
      const root = this.parse(block, CONTEXTS[node.type] as Context);
      node.parsedChildren = (blockNodeAt(root, block) ?? root).children;
      for (const child of node.parsedChildren) child.parent = node;
    };
  }

  private parseExcerpt({ start, end }: Span, [before, after]: Context, cuts: Span[]): Parsed {
    let [excerpt, from] = [before, start];
    const [starts, shifts] = [[0], [start - before.length]];
    for (const cut of cuts) {
      excerpt += this.text.slice(from, cut.start);
      from = cut.end;
      starts.push(excerpt.length);
      shifts.push(from - excerpt.length);
    }
    excerpt += this.text.slice(from, end) + after;
    const parse = (text: string): Parsed =>
      this.grammar.parse(this.file, text, (offset) => offset + (shifts[countUpTo(starts, offset) - 1] ?? 0));
    const first = parse(excerpt);
    if (first.errorOffset === undefined) return first;
    const mended = GRAMMAR_GAPS.reduce((text, [gap, standIn]) => text.replace(gap, standIn), excerpt);
    return mended === excerpt ? first : parse(mended);
  }
}

function blockNodeAt(root: SyntaxNode, { start, end }: Span): SyntaxNode | undefined {
  const node = root.at(start);
  // At the start of a statement, only the emptiness of the braces lets them pass for a literal.
  const isLiteralAsStatement = node.type === 'object' && node.parent?.type === 'expression_statement';
  return node.start === start && node.end === end && node.type in CONTEXTS && !isLiteralAsStatement ? node : undefined;
}
