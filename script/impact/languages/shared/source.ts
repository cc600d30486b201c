import { remember } from '../../../base/collections.ts';
import type { Outline } from '../../analyser.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';

import { Definition, type Draft } from './definition.ts';
import type { StubTree } from './stubs.ts';

export function holds(outer: SyntaxNode, inner: SyntaxNode): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;
}

/** One file of a language whose definitions nest. Nothing is parsed until it is asked for. */
export abstract class Source {
  private parsed?: StubTree;
  private readonly nested = new Map<Definition | undefined, Definition[]>();
  private readonly offsets = new Map<string, number[]>();

  constructor(readonly file: SourceFile) {}

  /** Another file of the same language. */
  abstract of(file: SourceFile): Source;
  protected abstract parse(): StubTree;
  /** The definitions directly inside `parent`, or those at the top of the file. */
  protected abstract draftsIn(parent?: Definition): Draft[];
  /** What each imported name stands for, as text. */
  protected abstract importedNames(): Map<string, string>;
  /** The code without comments and layout, and without the nodes in `skipped`. */
  abstract fingerprint(node: SyntaxNode, skipped?: Set<SyntaxNode>): string;

  private get tree(): StubTree {
    this.parsed ??= this.parse();
    return this.parsed;
  }

  get root(): SyntaxNode {
    return this.tree.root;
  }

  definitionsIn(parent?: Definition): Definition[] {
    return remember(this.nested, parent, () => {
      const counts = new Map<string, number>();
      return this.draftsIn(parent).map((draft) => {
        const key = [parent?.key ?? draft.owner, draft.identity ?? draft.name].filter(Boolean).join('.');
        const earlier = counts.get(key) ?? 0;
        counts.set(key, earlier + 1);
        return new Definition(this, draft, earlier ? `${key}#${earlier}` : key, parent);
      });
    });
  }

  /** The innermost definitions that hold the node. One statement can define several names. */
  definitionsAt(node: SyntaxNode, parent?: Definition): Definition[] {
    const around = this.definitionsIn(parent).filter((definition) => holds(definition.node, node));
    const [first] = around;
    const isOutsideBody = first?.nameNode === node;
    const deeper = first && !isOutsideBody ? this.definitionsAt(node, first) : [];
    return deeper.length > 0 ? deeper : around;
  }

  /** Leaves out the definitions inside the node, which are compared on their own. */
  shallowFingerprint(node: SyntaxNode): string {
    const [around] = this.definitionsAt(node);
    return around?.node === node
      ? around.key
      : this.fingerprint(node, new Set(around?.inner.map((inner) => inner.node)));
  }

  /** The offsets at which the text has the word. Costs no parsing. */
  offsetsOf(word: string): number[] {
    return remember(this.offsets, word, () => {
      const { text } = this.file;
      const offsets: number[] = [];
      for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
        if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) offsets.push(at);
      }
      return offsets;
    });
  }

  everyDefinition(parent?: Definition): Definition[] {
    return this.definitionsIn(parent).flatMap((definition) => [definition, ...this.everyDefinition(definition)]);
  }

  outline(): Outline {
    const declarations = this.everyDefinition();
    return {
      declarations,
      errorNear: (lines) => {
        // An error inside an untouched function spoils nothing else.
        const untouched = declarations.filter(
          ({ kind, startLine, endLine }) =>
            (kind === 'function' || kind === 'method') && !lines.some((line) => startLine <= line && line <= endLine),
        );
        const skipped = new Set(untouched.map(({ node }) => node));
        this.root.descendants((node) => !skipped.has(node));
        const isApart = (line: number): boolean =>
          untouched.some(({ startLine, endLine }) => startLine < line && line <= endLine);
        return this.tree.errorLines.find((line) => !isApart(line));
      },
      reboundSince: (before) => {
        const [old, current] = [this.of(before).importedNames(), this.importedNames()];
        const rebound = [...old.keys()].filter((name) => old.get(name) !== current.get(name));
        const offsets = rebound.flatMap((name) => this.offsetsOf(name).map((offset) => ({ name, offset })));
        return offsets.flatMap(({ name, offset }) => {
          const node = this.root.at(offset);
          const isMember = this.file.text[offset - 1] === '.';
          return node.text === name && !isMember ? this.definitionsAt(node) : [];
        });
      },
    };
  }
}
