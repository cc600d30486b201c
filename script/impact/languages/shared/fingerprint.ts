import type { SyntaxNode } from '../../syntax.ts';

export interface Spelling {
  /** Comments, white space and separators. */
  layout: RegExp;
  /** Text that stands for the whole node: a literal's value, or nothing for what never runs. */
  verbatim(node: SyntaxNode): string | undefined;
}

/** The tree's shape carries what brackets and indentation mean, so their spelling can be dropped. */
export function fingerprintOf(node: SyntaxNode, spelling: Spelling, skipped?: Set<SyntaxNode>): string {
  const verbatim = spelling.verbatim(node);
  if (verbatim !== undefined) return verbatim;
  const { children, file } = node;
  const [only] = children;
  if (node.type === 'parenthesized_expression' && only) return fingerprintOf(only, spelling, skipped);
  let [print, from] = ['', node.start];
  for (const child of children) {
    print += file.text.slice(from, child.start).replace(spelling.layout, '');
    if (!skipped?.has(child)) print += fingerprintOf(child, spelling, skipped);
    from = child.end;
  }
  print += file.text.slice(from, node.end).replace(spelling.layout, '');
  return print && `(${print})`;
}
