// The little type inference that needs no compiler.
import { isDefined } from '../../../base/collections.ts';
import { isFunction } from '../../../impact/languages/typescript/nodes.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';

const TYPES: Record<string, string> = {
  number: 'number',
  string: 'string',
  template_string: 'string',
  true: 'boolean',
  false: 'boolean',
  array: 'array',
  object: 'object',
};

export function resultsOf(callable: SyntaxNode): SyntaxNode[] {
  const body = callable.field('body');
  if (body?.type !== 'statement_block') return body ? [body] : [];
  return body
    .descendants((node) => !isFunction(node))
    .filter(({ type }) => type === 'return_statement')
    .flatMap(({ children }) => children);
}

/** Nothing unless every value is a literal. */
export function literalTypes(values: SyntaxNode[]): string[] | undefined {
  const types = values.map(({ type }) => TYPES[type]);
  return types.length > 0 && types.every(isDefined) ? types : undefined;
}
