// The little type inference that needs no compiler.
import { isDefined } from '../../base/collections.ts';
import type { SyntaxNode } from '../../impact/syntax.ts';
import type { Offer } from './dialect.ts';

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

/** What a function's `return` statements say of its result. */
export function inferredFrom(body: SyntaxNode | undefined, results: SyntaxNode[]): Partial<Offer> {
  const keys = results.map(({ type, children }) =>
    TYPES[type] === 'object' && !children.some((member) => /spread|splat/.test(member.type))
      ? children.map((member) => (member.field('key') ?? member.field('name') ?? member).text.replace(/['"]/g, ''))
      : undefined,
  );
  const onlyThrows = results.length === 0 && /^(throw|raise)_/.test(body?.children.at(-1)?.type ?? '');
  return {
    inferred: literalTypes(results),
    resultKeys: keys.every(isDefined) ? keys[0]?.filter((key) => keys.every((each) => each.includes(key))) : undefined,
    givesValue: body && !onlyThrows ? results.some(({ type }) => type !== 'none' && type !== 'undefined') : undefined,
  };
}
