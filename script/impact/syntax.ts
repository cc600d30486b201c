import type { SourceFile } from './source-file.ts';

const NO_CHILDREN: SyntaxNode[] = [];

/** A named node. Punctuation, keywords and comments are left out. */
export class SyntaxNode {
  /** Fills in the children of a part that is parsed on first use. */
  expand?: () => void;
  /** Replace this rather than alter it: all leaves share one list. */
  parsedChildren = NO_CHILDREN;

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
