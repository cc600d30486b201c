// The grammar forgives wrong indentation and a stray `await`, and still knows Python 2.
import type { SyntaxNode } from '../../../impact/syntax.ts';

/** Nothing if the node does not start its line. */
function indentOf({ file: { text }, start }: SyntaxNode): string | undefined {
  const lead = text.slice(text.slice(0, start).lastIndexOf('\n') + 1, start);
  return lead.trim() === '' ? lead : undefined;
}

function misindented(suite: SyntaxNode): SyntaxNode[] {
  const statements = suite.children.filter(({ type }) => type !== 'line_continuation');
  const [first] = statements;
  if (!first) return suite.parent ? [suite.parent] : [];
  const wanted = suite.parent ? indentOf(first) : '';
  return statements.filter((statement) => (indentOf(statement) ?? wanted) !== wanted);
}

function isStrayAwait(node: SyntaxNode): boolean {
  return node.type === 'await' && !node.above(({ type }) => type === 'function_definition')?.text.startsWith('async');
}

export function illegalUnder(root: SyntaxNode): SyntaxNode[] {
  return [root, ...root.descendants()].flatMap((node) => {
    if (node === root || node.type === 'block') return misindented(node);
    if (isStrayAwait(node)) return [node];
    // `print >> file` is also a valid shift.
    return /^(print|exec)_statement$/.test(node.type) && !node.child('chevron') ? [node] : [];
  });
}
