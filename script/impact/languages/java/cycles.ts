import type { SyntaxNode } from '../../syntax.ts';

/** Computes once for each node. A node that asks for its own answer, as inference can, gets `meanwhile`. */
export function oncePerNode<Value>(
  compute: (node: SyntaxNode) => Value,
  meanwhile: (node: SyntaxNode) => Value,
): (node: SyntaxNode) => Value {
  const answers = new WeakMap<SyntaxNode, { value: Value } | 'pending'>();
  return (node) => {
    const known = answers.get(node);
    if (known) return known === 'pending' ? meanwhile(node) : known.value;
    answers.set(node, 'pending');
    const value = compute(node);
    answers.set(node, { value });
    return value;
  };
}
