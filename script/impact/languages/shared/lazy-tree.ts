// Function bodies are most of a file, and a question enters few of them. They are cut out before the file is
// parsed, and each is parsed when it is first entered.
import { LIMITS } from '../../../../constants/limits.ts';
import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import { countUpTo } from '../../../base/lines.ts';
import type { Grammar } from '../../grammar.ts';
import type { SourceFile } from '../../source-file.ts';
import { SyntaxNode } from '../../syntax.ts';

export interface Cut {
  start: number;
  end: number;
  /** Anything else that is cut is never parsed. */
  isBody?: boolean;
}

export interface BodySyntax {
  grammar: Grammar;
  /** Two characters that parse as a `block`. */
  emptyBody: string;
  /** What makes the body's text a function of its own. */
  header(text: string, bodyStart: number): string;
  /** What has to follow it, and where it then lies, if that is not a top-level function. */
  nesting?: { footer: string; bodyIn(root: SyntaxNode): SyntaxNode | undefined };
  /** Respells what is newer than the grammar, keeping every offset. */
  respell?(text: string): string;
}

const TOP_LEVEL: NonNullable<BodySyntax['nesting']> = { footer: '', bodyIn: (root) => root.children[0]?.field('body') };

const isBlock = ({ type }: SyntaxNode): boolean => type === 'block' || type === 'constructor_body';

export class LazyTree {
  /** The lines of the syntax errors met so far. */
  readonly errorLines: number[] = [];
  readonly root: SyntaxNode;

  constructor(
    private readonly file: SourceFile,
    private readonly syntax: BodySyntax,
    cuts: Cut[],
  ) {
    const isTooLarge = file.text.length > LIMITS.sourceBytes;
    if (isTooLarge) this.note(this.messages.tooLarge(LIMITS.sourceBytes / 2 ** 20));
    this.root = isTooLarge ? new SyntaxNode(file, 'module', 0, 0) : this.parseOutline(cuts);
  }

  private get messages(): (typeof IMPACT_MESSAGES)['en'] {
    return IMPACT_MESSAGES[this.file.codebase.settings.language];
  }

  private parseOutline(cuts: Cut[]): SyntaxNode {
    let kept = '';
    const [starts, shifts]: [number[], number[]] = [[], []];
    const keep = (text: string, fileOffset: number): void => {
      starts.push(kept.length);
      shifts.push(fileOffset - kept.length);
      kept += text;
    };
    let from = 0;
    for (const { start, end, isBody } of cuts) {
      keep(this.file.text.slice(from, start) + (isBody ? this.syntax.emptyBody.charAt(0) : ''), from);
      if (isBody) keep(this.syntax.emptyBody.charAt(1), end - 1);
      from = end;
    }
    keep(`${this.file.text.slice(from)}\n`, from);
    const root = this.parse(kept, (offset) => offset + (shifts[countUpTo(starts, offset) - 1] ?? 0));
    for (const { start, isBody } of cuts) {
      const inner = isBody ? root.at(start) : undefined;
      const body = inner && isBlock(inner) ? inner : inner?.above(isBlock);
      if (body && (body.role === 'body' || body.start === start)) body.expand = () => this.parseBody(body, start);
    }
    return root;
  }

  private parseBody(body: SyntaxNode, start: number): void {
    const header = this.syntax.header(this.file.text, start);
    const { footer, bodyIn } = this.syntax.nesting ?? TOP_LEVEL;
    const text = header + this.file.text.slice(start, body.end) + footer;
    const root = this.parse(text, (offset) => offset + start - header.length);
    body.parsedChildren = (bodyIn(root) ?? root).children;
    for (const statement of body.parsedChildren) statement.parent = body;
  }

  private parse(text: string, toFileOffset: (offset: number) => number): SyntaxNode {
    const { root, errorOffset } = this.syntax.grammar.parse(
      this.file,
      this.syntax.respell?.(text) ?? text,
      toFileOffset,
    );
    if (errorOffset === undefined) return root;
    const line = this.file.lineAt(Math.max(errorOffset, 0));
    this.errorLines.push(line);
    this.note(this.messages.syntaxError(line), line);
    return root;
  }

  private note(reason: string, line?: number): void {
    this.file.codebase.blindSpots.push(this.file.blindSpot('unparsed', reason, line));
  }
}
