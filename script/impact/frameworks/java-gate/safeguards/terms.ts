import { constantOf } from '../../../languages/java/constants.ts';
import { argumentsOf } from '../../../languages/java/nodes.ts';
import { tokensOf } from '../../../languages/java/skim.ts';
import { simpleName } from '../../../languages/java/unit.ts';
import type { SyntaxNode } from '../../../syntax.ts';

/** The arguments of an annotation or a call, with constants folded and in a fixed order. */
export function termsOf(node: SyntaxNode): string {
  return listed(argumentsOf(node));
}

const listed = (values: SyntaxNode[]): string => values.map(textOf).sort().join(', ');

function textOf(value: SyntaxNode): string {
  if (value.type === 'element_value_array_initializer') return listed(value.children);
  if (value.type === 'element_value_pair') {
    const [key, given] = [value.field('key')?.text, textOf(value.field('value') as SyntaxNode)];
    return key === 'value' ? given : `${key} = ${given}`;
  }
  const code = value.type === 'field_access' ? simpleName(value.text) : tokensOf(value.text).join('');
  return constantOf(value)?.replace(/\s*([(),])\s*/g, '$1') ?? code;
}
