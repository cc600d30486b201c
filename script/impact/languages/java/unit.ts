import { LIMITS } from '../../../../constants/limits.ts';
import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import { oncePer } from '../../../base/collections.ts';
import { countUpTo } from '../../../base/lines.ts';
import type { SourceFile } from '../../source-file.ts';
import { Grammar, type Parsed, SyntaxNode } from '../../syntax.ts';
import { type Skim, skim } from './skim.ts';

const grammar = new Grammar('tree-sitter-java/tree-sitter-java.wasm');
// A constructor's body takes all that any other body does, and `super(…)` besides.
const BODY_PREFIX = 'class _{_()';

/** One Java file. Its header costs no parsing, and its tree is parsed only where it is entered. */
export class Unit {
  packageName = '';
  /** Qualified names by simple name. */
  readonly imports = new Map<string, string>();
  /** The packages and types before `.*`. */
  readonly wildcardImports: string[] = [];
  /** `member` is `*` for a wildcard. */
  readonly staticImports: { owner: string; member: string }[] = [];
  /** The lines of the syntax errors met so far. */
  readonly errorLines: number[] = [];
  private readonly skimmed: Skim;
  private tree?: SyntaxNode;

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

  /** Whether the offset lies in the header or in a comment between members, which takes no parsing to tell. */
  isOutsideCode(offset: number): boolean {
    const cut = this.skimmed.cuts.findLast(([start]) => start <= offset);
    return !!cut && offset < cut[1] && !this.skimmed.bodies.has(cut[0] - 1);
  }

  get root(): SyntaxNode {
    this.tree ??= this.parseOutline();
    return this.tree;
  }

  private parseOutline(): SyntaxNode {
    const { file, skimmed } = this;
    const { text } = file;
    if (text.length > LIMITS.sourceBytes) {
      const reason = IMPACT_MESSAGES[file.codebase.settings.language].tooLarge(LIMITS.sourceBytes / 2 ** 20);
      file.codebase.blindSpots.push(file.blindSpot('unparsed', reason));
      return new SyntaxNode(file, 'program', 0, 0);
    }
    let [kept, from] = ['', 0];
    const [starts, shifts]: [number[], number[]] = [[], []];
    for (const [cutStart, cutEnd] of [...skimmed.cuts, [text.length, 0] as const]) {
      starts.push(kept.length);
      shifts.push(from - kept.length);
      // The space keeps apart two words that only a comment separated.
      kept += `${text.slice(from, cutStart)} `;
      from = cutEnd;
    }
    const toFileOffset = (offset: number): number => offset + (shifts[countUpTo(starts, offset) - 1] ?? 0);
    const root = this.noteError(grammar.parse(file, kept, toFileOffset));
    for (const offset of skimmed.bodies) {
      const body = root.at(offset);
      if (body.start === offset) body.expand = () => this.parseBody(body);
    }
    return root;
  }

  private parseBody(body: SyntaxNode): void {
    const shift = body.start - BODY_PREFIX.length;
    const root = this.noteError(grammar.parse(this.file, `${BODY_PREFIX}${body.text}}`, (offset) => offset + shift));
    const parsed = root.children[0]?.field('body')?.children[0]?.field('body') ?? root;
    body.parsedChildren = parsed.children;
    for (const statement of parsed.children) statement.parent = body;
  }

  private noteError({ root, errorOffset }: Parsed): SyntaxNode {
    if (errorOffset === undefined) return root;
    const { file } = this;
    const line = file.lineAt(Math.max(errorOffset, 0));
    this.errorLines.push(line);
    const reason = IMPACT_MESSAGES[file.codebase.settings.language].syntaxError(line);
    file.codebase.blindSpots.push(file.blindSpot('unparsed', reason, line));
    return root;
  }
}

export const unitOf = oncePer((file: SourceFile) => new Unit(file));

export function simpleName(qualifiedName: string): string {
  return qualifiedName.slice(qualifiedName.lastIndexOf('.') + 1);
}
