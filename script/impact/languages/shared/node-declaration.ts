import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';

/** Where a declaration stands, read off its syntax. */
export abstract class NodeDeclaration {
  constructor(
    /** The whole declaration, with its modifiers. */
    readonly node: SyntaxNode,
    readonly name: string,
    readonly nameNode: SyntaxNode = node.field('name') ?? node,
  ) {}

  get file(): SourceFile {
    return this.node.file;
  }

  get line(): number {
    return this.nameNode.line;
  }

  get startLine(): number {
    return this.node.line;
  }

  get endLine(): number {
    return this.node.endLine;
  }
}
