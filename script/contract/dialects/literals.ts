// The little type inference that needs no compiler.
import { isDefined } from '../../base/collections.ts';
import type { SyntaxNode } from '../../impact/syntax.ts';

const TYPES: Record<string, string> = {
  number: 'number',
  string: 'string',
  template_string: 'string',
  true: 'boolean',
  false: 'boolean',
  array: 'array',
  object: 'object',
  integer: 'number',
  float: 'number',
  list: 'array',
  dictionary: 'object',
  int_literal: 'integer',
  float_literal: 'number',
  interpreted_string_literal: 'string',
  raw_string_literal: 'string',
};

/** Nothing unless every value is a literal. */
export function literalTypes(values: (SyntaxNode | undefined)[]): string[] | undefined {
  const types = values.map((value) => value && TYPES[value.type]);
  return types.length > 0 && types.every(isDefined) ? types : undefined;
}
