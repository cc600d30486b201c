// The generator touches no text outside the steps, but a step can still change what that text means.
import { clip } from '../../base/clip.ts';
import { maskProse } from '../../base/masking.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import type { SyntaxNode } from '../../impact/syntax.ts';
import type { Dialect } from '../dialects/dialect.ts';
import { dialectOf, functionName, functionsAround, nodesIn } from '../dialects/index.ts';
import { type Edit, offsetAfter, overlaps, type Span } from '../edit.ts';
import { messagesFor, type Violation, violationAt } from '../fault.ts';
import type { Generated } from '../generator/generate.ts';

interface Token extends Span {
  kind: 'code' | 'string' | 'comment';
  node: SyntaxNode;
}

const STRING_PART = /string_(fragment|content|literal_content)$|^(escape_sequence|jsx_text|regex_pattern)$/;

/** The leaves of the tree, and the comments between its nodes. */
export function tokensOf(file: SourceFile, { parse, comments }: Dialect): Token[] {
  return [parse(file).root, ...nodesIn(file)].flatMap((node): Token[] => {
    const { start, end, children, type } = node;
    if (STRING_PART.test(type)) return [{ kind: 'string', start, end, node }];
    if (children.length === 0 && /^\S+$/.test(node.text) && node.parent) return [{ kind: 'code', start, end, node }];
    const gaps = [start, ...children.map((child) => child.end)].map(
      (from, at) => [from, children[at]?.start ?? end] as const,
    );
    return gaps.flatMap(([from, to]) =>
      [...file.text.slice(from, to).matchAll(comments)].map(
        ({ 0: text, index }): Token => ({
          kind: 'comment',
          start: from + index,
          end: from + index + text.length,
          node,
        }),
      ),
    );
  });
}

export function idleSteps({ before, after }: Edit, { splices }: Generated): Violation[] {
  return splices
    .filter(
      ({ removed, written }) =>
        before?.text.slice(removed.start, removed.end) === after.text.slice(written.start, written.end),
    )
    .map(({ step, written }) => violationAt({ file: after, start: written.start }, messagesFor(after).noEffect(step)));
}

/** The first token outside the steps that is no longer what it was, or no longer in its function. */
export function sideEffects(edit: Edit): Violation[] {
  const { before, after, splices } = edit;
  const [dialect, say] = [dialectOf(after.path), messagesFor(after)];
  if (!before || !dialect) return [];
  const isUntouched = (span: Span): boolean => !splices.some(({ removed }) => overlaps(removed, span));
  const current = tokensOf(after, dialect);
  const byStart = new Map(current.map((token) => [token.start, token]));
  // What a broken file's tree says of nesting is a guess.
  const isSound = dialect.parse(before).errorOffset === undefined;
  for (const token of tokensOf(before, dialect)
    .filter(isUntouched)
    .sort((one, other) => one.start - other.start)) {
    const start = offsetAfter(edit, token.start);
    const now = byStart.get(start) ?? current.find((each) => each.start <= start && start < each.end);
    const fault = (error: (text: string) => string): Violation[] => [
      violationAt(
        { file: after, start },
        error(
          JSON.stringify(
            token.kind === 'string' ? '…' : clip(maskProse(before.text.slice(token.start, token.end)), 40),
          ),
        ),
      ),
    ];
    if ((now?.kind ?? 'code') !== token.kind) return fault(say.swallowed);
    const name = isSound && token.kind === 'code' ? functionsAround(token.node).map(functionName)[0] : undefined;
    if (!name || !now || !isUntouched(name)) continue;
    const moved = { start: offsetAfter(edit, name.start), end: offsetAfter(edit, name.end - 1) + 1 };
    const isInside = functionsAround(now.node).some((each) => overlaps(functionName(each) as SyntaxNode, moved));
    const hasLeft = !isInside && nodesIn(after).some((node) => functionName(node)?.start === moved.start);
    if (hasLeft) return fault((text) => say.displaced(text, name.text));
  }
  return [];
}
