import { remember } from '../../../base/collections.ts';
import type { Declaration } from '../../analyser.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { NodeDeclaration } from './node-declaration.ts';
import type { Source } from './source.ts';

/** What a language reads off the syntax tree. */
export interface Draft {
  /** A `statement` runs when its module is loaded. A `closure` is a function with no name of its own. */
  kind: 'function' | 'method' | 'closure' | 'type' | 'field' | 'variable' | 'statement';
  name: string;
  node: SyntaxNode;
  nameNode: SyntaxNode;
  /** Given where the owner is not the enclosing definition. */
  owner?: string;
  /** Tells the definition from its siblings, where the name does not. */
  identity?: string;
  /** What else its meaning depends on, as a constant's on its place in the list. */
  context?: string;
}

export class Definition extends NodeDeclaration implements Declaration {
  readonly kind: Draft['kind'];
  readonly owner?: string;
  /** Itself, unless this is a variant. */
  original: Definition = this;
  /** For a variant of a method: the only classes on which it is affected. */
  receivers?: Definition[];
  private readonly variants = new Map<string, Definition>();

  constructor(
    readonly source: Source,
    private readonly draft: Draft,
    readonly key: string,
    readonly parent?: Definition,
  ) {
    super(draft.node, draft.name, draft.nameNode);
    this.kind = draft.kind;
    this.owner = draft.owner ?? parent?.name;
  }

  get inner(): Definition[] {
    return this.source.definitionsIn(this.original);
  }

  /** Inner definitions are compared on their own. */
  get fingerprint(): string {
    return (
      this.source.fingerprint(this.node, new Set(this.inner.map((inner) => inner.node))) + (this.draft.context ?? '')
    );
  }

  readsAs(other: Declaration): boolean {
    return (
      other instanceof Definition && other.node.text === this.node.text && other.draft.context === this.draft.context
    );
  }

  get qualifiedName(): string {
    return this.owner ? `${this.owner}.${this.name}` : this.name;
  }

  versionIn(file: SourceFile): Definition | undefined {
    const find = ({ key }: Definition, where: SourceFile | undefined): Definition | undefined =>
      where &&
      this.source
        .of(where)
        .everyDefinition()
        .find((each) => each.key === key);
    const original = find(this.original, file);
    if (this.original === this) return original;
    const receivers = this.receivers?.flatMap(
      (type) => find(type, file.codebase.file(type.file.path, type.file.repo)) ?? [],
    );
    return original?.variant(this.key.slice(this.original.key.length + 1), receivers);
  }

  /** The same code as another node of the walk, for when only some of its uses are affected. */
  variant(tag: string, receivers?: Definition[]): Definition {
    const { original } = this;
    return remember(original.variants, tag, () => {
      const variant = new Definition(this.source, this.draft, `${original.key}@${tag}`, this.parent);
      return Object.assign(variant, { original, receivers });
    });
  }
}
