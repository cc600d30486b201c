// Tree-sitter's trees live in WASM memory and are slow to visit, so they are copied once into plain objects.
import { readFileSync } from 'node:fs';
import { Language, Parser, type Tree } from 'web-tree-sitter';
import { dependencyFile } from '../base/paths.ts';
import type { SourceFile } from './source-file.ts';

/** A named node. Punctuation, keywords and comments are left out. */
export class SyntaxNode {
  /** Fills in the children of a part that is parsed on first use. */
  expand?: () => void;
  parsedChildren: SyntaxNode[] = [];

  constructor(
    readonly file: SourceFile,
    readonly type: string,
    readonly start: number,
    readonly end: number,
    public parent?: SyntaxNode,
    /** The name of the parent's field that holds this node. */
    readonly role?: string,
  ) {}

  get children(): SyntaxNode[] {
    const { expand } = this;
    if (expand) {
      this.expand = undefined;
      expand();
    }
    return this.parsedChildren;
  }

  get text(): string {
    return this.file.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.file.lineAt(this.start);
  }

  get endLine(): number {
    return this.file.lineAt(this.end - 1);
  }

  field(role: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.role === role) return child;
    return undefined;
  }

  child(type: string): SyntaxNode | undefined {
    return this.children.find((child) => child.type === type);
  }

  /** The innermost node that holds the offset. */
  at(offset: number): SyntaxNode {
    let node: SyntaxNode = this;
    for (;;) {
      const inner = spanAt(node.children, offset);
      if (!inner) return node;
      node = inner;
    }
  }

  /** The nearest node above this one that passes the test. */
  above(test: (node: SyntaxNode) => boolean): SyntaxNode | undefined {
    let node = this.parent;
    while (node && !test(node)) node = node.parent;
    return node;
  }

  /** All nodes below, in source order. The inside of a node that `enter` turns down is skipped. */
  descendants(enter: (node: SyntaxNode) => boolean = () => true): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    const pending = this.children.toReversed();
    for (let node = pending.pop(); node; node = pending.pop()) {
      found.push(node);
      if (enter(node)) for (const child of node.children.toReversed()) pending.push(child);
    }
    return found;
  }
}

/** The one that holds the offset, of spans that stand in order. */
export function spanAt<Span extends { start: number; end: number }>(spans: Span[], offset: number): Span | undefined {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const span = spans[middle] as Span;
    if (offset < span.start) high = middle;
    else if (offset >= span.end) low = middle + 1;
    else return span;
  }
  return undefined;
}

export interface Parsed {
  root: SyntaxNode;
  /** Where the first syntax error is. */
  errorOffset?: number;
}

let runtime: Promise<void> | undefined;

/** Must have finished before any grammar is used. */
export function startParsers(): Promise<void> {
  runtime ??= Parser.init({ locateFile: () => dependencyFile('web-tree-sitter/web-tree-sitter.wasm') });
  return runtime;
}

/** A tree-sitter grammar, loaded on first use. */
export class Grammar {
  private loaded?: { parser: Parser; types: (string | undefined)[]; roles: (string | null)[] };

  constructor(private readonly wasmFile: string) {}

  /** Parses `text`, which may be an excerpt of the file; `toFileOffset` maps its offsets back. */
  parse(file: SourceFile, text: string, toFileOffset: (offset: number) => number): Parsed {
    this.loaded ??= this.load();
    const { parser, types, roles } = this.loaded;
    const tree = parser.parse(text) as Tree;
    const cursor = tree.walk();
    const root = new SyntaxNode(file, tree.rootNode.type, 0, file.text.length);
    let parent = root;
    for (let hasNext = cursor.gotoFirstChild(); hasNext; ) {
      const id = cursor.nodeTypeId;
      const type = id < types.length ? types[id] : 'ERROR';
      if (type) {
        const [start, end] = [toFileOffset(cursor.startIndex), toFileOffset(cursor.endIndex - 1) + 1];
        const node = new SyntaxNode(file, type, start, end, parent, roles[cursor.currentFieldId] ?? undefined);
        parent.parsedChildren.push(node);
        if (type !== 'identifier' && cursor.gotoFirstChild()) {
          parent = node;
          continue;
        }
      }
      for (hasNext = cursor.gotoNextSibling(); !hasNext && parent.parent; hasNext = cursor.gotoNextSibling()) {
        cursor.gotoParent();
        parent = parent.parent;
      }
    }
    const errorOffset = tree.rootNode.hasError ? toFileOffset(firstError(tree)) : undefined;
    cursor.delete();
    tree.delete();
    return { root, errorOffset };
  }

  private load(): NonNullable<Grammar['loaded']> {
    const language = Language.loadSync(new WebAssembly.Module(readFileSync(dependencyFile(this.wasmFile))));
    const types = Array.from({ length: language.nodeTypeCount }, (_, id) => {
      const type = language.nodeTypeIsNamed(id) ? language.nodeTypeForId(id) : undefined;
      return type && !type.endsWith('comment') ? type : undefined;
    });
    return { parser: new Parser().setLanguage(language), types, roles: language.fields };
  }
}

function firstError(tree: Tree): number {
  let node = tree.rootNode;
  for (let inner: typeof node | undefined = node; inner; inner = node.children.find((child) => child.hasError)) {
    node = inner;
  }
  return node.startIndex;
}
