import type { SyntaxNode } from '../../syntax.ts';

const MOST_NESTING = 150;
let nesting = 0;

/** Computes once for each node. A value that depends on itself, or on a very long chain, is unknown. */
export function inferOnce<Item>(infer: (node: SyntaxNode) => Item[]): (node: SyntaxNode | undefined) => Item[] {
  const known = new WeakMap<SyntaxNode, Item[]>();
  return (node) => {
    if (!node || nesting > MOST_NESTING) return [];
    if (!known.has(node)) {
      known.set(node, []);
      nesting++;
      known.set(node, infer(node));
      nesting--;
    }
    return known.get(node) as Item[];
  };
}
