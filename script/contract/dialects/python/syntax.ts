// The grammar forgives wrong indentation, and still knows Python 2.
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

export function illegalUnder(root: SyntaxNode): SyntaxNode[] {
  return [root, ...root.descendants()].flatMap((node) => {
    if (node === root || node.type === 'block') return misindented(node);
    // `print >> file` is also a valid shift.
    return /^(print|exec)_statement$/.test(node.type) && !node.child('chevron') ? [node] : [];
  });
}
