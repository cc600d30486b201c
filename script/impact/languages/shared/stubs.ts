// A question enters few of a file's declarations. Those that the text plainly shows stand in the tree as stubs,
// and each is parsed when it is first entered.
import type { SourceFile } from '../../source-file.ts';
import { SyntaxNode } from '../../syntax.ts';
import type { Draft } from './definition.ts';
import { type BodySyntax, type Cut, LazyTree } from './lazy-tree.ts';

/** A declaration, as read off the text. */
export interface Sketch extends Pick<Draft, 'kind' | 'name' | 'owner'> {
  /** The node that the grammar makes of it. */
  node: Pick<SyntaxNode, 'type' | 'start' | 'end'>;
  nameStart: number;
  /** The text that parses on its own. */
  excerpt: Cut;
  /** They lie between two members that are parsed along with it. */
  members?: Sketch[];
}

export class Stub extends SyntaxNode {
  readonly draft: Draft;

  constructor(parent: SyntaxNode, { node, nameStart, kind, name, owner }: Sketch) {
    super(parent.file, node.type, node.start, node.end, parent);
    const nameNode = new SyntaxNode(parent.file, 'identifier', nameStart, nameStart + name.length, this, 'name');
    this.draft = { kind, name, owner, node: this, nameNode };
  }

  /** Takes the children of the parsed declaration. Definitions already hold the name, so that node stays. */
  fillFrom(root: SyntaxNode): void {
    const { nameNode } = this.draft;
    const parsedName = root.at(nameNode.start);
    const parsed = parsedName.above(({ type }) => type === this.type) ?? root;
    if (parsedName.role === 'name' && parsedName.parent) {
      nameNode.parent = parsedName.parent;
      nameNode.parent.parsedChildren = nameNode.parent.children.map((each) => (each === parsedName ? nameNode : each));
    }
    this.parsedChildren = parsed.children;
    for (const child of this.parsedChildren) child.parent = this;
  }
}

export class StubTree {
  readonly root: SyntaxNode;
  private readonly parts: LazyTree[] = [];

  constructor(
    private readonly file: SourceFile,
    private readonly syntax: BodySyntax,
    private readonly cuts: Cut[],
    sketches: Sketch[],
  ) {
    this.root = this.parse({ start: 0, end: file.text.length }, sketches);
  }

  /** The lines of the syntax errors met so far. */
  get errorLines(): number[] {
    return this.parts.flatMap(({ errorLines }) => errorLines);
  }

  private parse(excerpt: Cut, sketches: Sketch[]): SyntaxNode {
    const part = new LazyTree(this.file, this.syntax, this.cutsFor(excerpt, sketches));
    this.parts.push(part);
    // The root of a file that is too large to parse is empty.
    const [first] = part.root.end > 0 ? sketches : [];
    if (!first) return part.root;
    const parent = part.root.at(first.node.start);
    const stubs = sketches.map((sketch) => {
      const stub = new Stub(parent, sketch);
      stub.expand = () => stub.fillFrom(this.parse(sketch.excerpt, sketch.members ?? []));
      return stub;
    });
    parent.parsedChildren = [...parent.children, ...stubs].sort((one, other) => one.start - other.start);
    return part.root;
  }

  private cutsFor({ start, end }: Cut, sketches: Sketch[]): Cut[] {
    const inside = [...sketches.map(({ excerpt }) => excerpt), ...this.cuts].filter(
      (cut) => start <= cut.start && cut.end <= end,
    );
    const cuts: Cut[] = [{ start: 0, end: start }];
    for (const cut of inside.sort((one, other) => one.start - other.start)) {
      if (cut.start >= (cuts.at(-1) as Cut).end) cuts.push(cut);
    }
    return [...cuts, { start: end, end: this.file.text.length }];
  }
}
