import { oncePer } from '../../../base/collections.ts';
import type { Declaration } from '../../analyser.ts';
import { Grammar } from '../../grammar.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { Definition, type Draft } from '../shared/definition.ts';
import { fingerprintOf, type Spelling } from '../shared/fingerprint.ts';
import type { BodySyntax, Cut } from '../shared/lazy-tree.ts';
import { Source } from '../shared/source.ts';
import { StubTree } from '../shared/stubs.ts';
import { innerDrafts, memberDrafts, topDrafts } from './drafts.ts';
import { importsOf } from './packages.ts';
import { sketchOf } from './sketches.ts';
import { mayDeclare, skim } from './skim.ts';

/** Since Go 1.26 `new` also takes a value, where the grammar wants a type. */
const NEW_OF_VALUE =
  /\bnew\((?!(?:\[\w*\]|\*|map\[[\w.]+\])*(?:[A-Za-z_]\w*(?:\.\w+)?(?:\[[\w.*, ]+\])?\)|(?:struct|interface|func|chan)\b))/g;

const SYNTAX: BodySyntax = {
  grammar: new Grammar('tree-sitter-go/tree-sitter-go.wasm'),
  emptyBody: '{}',
  header: () => 'func _() ',
  respell: (text) => text.replace(NEW_OF_VALUE, 'NEW('),
};

const SPELLING: Spelling = {
  layout: /\/\/.*|\/\*[\s\S]*?\*\/|[\s,;]+/g,
  verbatim: ({ type, file, start, end }) =>
    /(string|rune)_literal$/.test(type) ? file.text.slice(start, end).replaceAll('\r', '') : undefined,
};

const skimOf = oncePer((file: SourceFile) => skim(file.text));

class GoFile extends Source {
  /** The definitions at the top of the file, methods among them. Parses nothing if the name is only used. */
  named(name: string): Definition[] {
    const mayDefine = (offset: number): boolean => mayDeclare(this.file.text, offset, name) && !this.cutAt(offset);
    return this.offsetsOf(name).some(mayDefine) ? this.definitionsIn().filter((each) => each.name === name) : [];
  }

  /** False for much of what is comment or text. Costs no parsing. */
  isCode(offset: number): boolean {
    const cut = this.cutAt(offset);
    return !cut || !!cut.isBody;
  }

  private cutAt(offset: number): Cut | undefined {
    return skimOf(this.file).cuts.find(({ start, end }) => start <= offset && offset < end);
  }

  fingerprint(node: SyntaxNode, skipped?: Set<SyntaxNode>): string {
    return fingerprintOf(node, SPELLING, skipped);
  }

  of(file: SourceFile): Source {
    return goFileOf(file);
  }

  protected parse(): StubTree {
    const { cuts, lines } = skimOf(this.file);
    return new StubTree(
      this.file,
      SYNTAX,
      cuts,
      lines.flatMap((line) => sketchOf(this.file.text, line) ?? []),
    );
  }

  protected importedNames(): Map<string, string> {
    return new Map(importsOf(this.file).map(({ name, path }) => [name, path]));
  }

  protected draftsIn(parent?: Definition): Draft[] {
    if (!parent) return this.root.children.flatMap(topDrafts);
    const { kind, node } = parent;
    if (kind === 'type' || kind === 'field') return memberDrafts(node.field('type') ?? node);
    // Of several names in one declaration, the first stands for all.
    const inner = innerDrafts(node);
    return inner.length > 0 && (node.field('name') ?? parent.nameNode) === parent.nameNode ? inner : [];
  }
}

export const goFileOf = oncePer((file: SourceFile) => new GoFile(file));

export function isGo(declaration: Declaration): declaration is Definition {
  return declaration instanceof Definition && declaration.source instanceof GoFile;
}

/** The definition that has this node for its name. */
export function definitionNamedBy(name: SyntaxNode): Definition | undefined {
  return goFileOf(name.file)
    .definitionsAt(name)
    .find(({ nameNode }) => nameNode === name);
}
