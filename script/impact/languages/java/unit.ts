import { oncePer } from '../../../base/collections.ts';
import { Grammar } from '../../grammar.ts';
import type { SourceFile } from '../../source-file.ts';
import { type SyntaxNode, spanAt } from '../../syntax.ts';
import { type BodySyntax, LazyTree } from '../shared/lazy-tree.ts';
import { type Skim, skim } from './skim.ts';

const SYNTAX: BodySyntax = {
  grammar: new Grammar('tree-sitter-java/tree-sitter-java.wasm'),
  emptyBody: '{}',
  // A constructor's body takes all that any other body does, and `super(…)` besides.
  header: () => 'class _{_()',
  nesting: { footer: '}', bodyIn: (root) => root.children[0]?.field('body')?.children[0]?.field('body') },
};

/** One Java file. Its header costs no parsing, and its tree is parsed only where it is entered. */
export class Unit {
  packageName = '';
  /** Qualified names by simple name. */
  readonly imports = new Map<string, string>();
  /** The packages and types before `.*`. */
  readonly wildcardImports: string[] = [];
  /** `member` is `*` for a wildcard. */
  readonly staticImports: { owner: string; member: string }[] = [];
  private readonly skimmed: Skim;
  private tree?: LazyTree;

  constructor(readonly file: SourceFile) {
    this.skimmed = skim(file.text);
    for (const statement of this.skimmed.header) {
      const [, keyword, isStatic, written = ''] = statement.match(/^(\w+)\s+(static\s)?([^;]*)/) ?? [];
      const name = written.replace(/\s/g, '');
      const [owner, member] = [name.slice(0, Math.max(name.lastIndexOf('.'), 0)), simpleName(name)];
      if (keyword === 'package') this.packageName = name;
      else if (isStatic) this.staticImports.push({ owner, member });
      else if (member === '*') this.wildcardImports.push(owner);
      else this.imports.set(member, name);
    }
  }

  /** The `package` and `import` statements. */
  get header(): string[] {
    return this.skimmed.header;
  }

  /** The lines of the syntax errors met so far. */
  get errorLines(): number[] {
    return this.tree?.errorLines ?? [];
  }

  get root(): SyntaxNode {
    this.tree ??= new LazyTree(this.file, SYNTAX, this.skimmed.cuts);
    return this.tree.root;
  }

  /** Whether the offset lies in the header or in a comment between members, which takes no parsing to tell. */
  isOutsideCode(offset: number): boolean {
    const cut = spanAt(this.skimmed.cuts, offset);
    return !!cut && !cut.isBody;
  }
}

export const unitOf = oncePer((file: SourceFile) => new Unit(file));

export function simpleName(qualifiedName: string): string {
  return qualifiedName.slice(qualifiedName.lastIndexOf('.') + 1);
}
