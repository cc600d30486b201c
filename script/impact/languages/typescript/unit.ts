import type { Declaration } from '../../analyser.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { printOf } from './fingerprint.ts';
import { decoratorsOf } from './nodes.ts';
import { childrenOf, keyOf, unitAround } from './units.ts';

/** `value` is a function, variable or property. `wiring` is what a framework claims, and only that framework links on. */
export type UnitKind = 'value' | 'class' | 'member' | 'type' | 'export' | 'statement' | 'wiring';

export interface Shape {
  kind: UnitKind;
  name: string;
  definitions: SyntaxNode[];
}

/** A declaration of a script. Its own text is that of its node, without the units nested in it. */
export class Unit implements Declaration {
  readonly file: SourceFile;
  readonly kind: UnitKind;
  readonly name: string;
  readonly definitions: SyntaxNode[];
  /** The node, and the decorators that stand beside it. */
  readonly parts: SyntaxNode[];

  constructor(
    readonly node: SyntaxNode,
    shape: Shape,
  ) {
    this.file = node.file;
    ({ kind: this.kind, name: this.name, definitions: this.definitions } = shape);
    this.parts = [...decoratorsOf(node).filter((decorator) => decorator.parent !== node), node];
  }

  get key(): string {
    return keyOf(this);
  }

  get parent(): Unit | undefined {
    return unitAround(this);
  }

  get children(): Unit[] {
    return childrenOf(this);
  }

  get owner(): string | undefined {
    const { parent } = this;
    if (!parent || this.kind === 'wiring' || parent.kind === 'wiring' || parent.kind === 'statement') return undefined;
    return parent.name === 'constructor' ? parent.owner : parent.name;
  }

  get line(): number {
    const [definition] = this.definitions;
    const method = this.kind === 'wiring' ? this.node.field('function')?.field('property') : undefined;
    return (definition?.file === this.file ? definition : (method ?? this.node)).line;
  }

  get startLine(): number {
    return (this.parts[0] as SyntaxNode).line;
  }

  get endLine(): number {
    return this.node.endLine;
  }

  get fingerprint(): string {
    const nested = new Set(
      this.children.flatMap(({ parts, node }) => [
        ...parts,
        ...(node.type === 'variable_declarator' && node.parent?.children.length === 1 ? [node.parent] : []),
      ]),
    );
    // Calls in a chain of registrations are independent of each other.
    const own = (this.kind === 'wiring' && this.node.child('arguments')) || undefined;
    const origin =
      this.kind === 'export' ? this.node.above(({ type }) => type === 'export_statement')?.field('source') : undefined;
    const parts = own ? [own] : origin ? [this.node, origin] : this.parts;
    return parts.map((part) => printOf(part, nested)).join('');
  }

  get isMethod(): boolean {
    return this.kind === 'member' && this.node.type === 'method_definition';
  }
}
