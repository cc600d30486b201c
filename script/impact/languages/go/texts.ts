import type { SyntaxNode } from '../../syntax.ts';
import type { Flow } from './flow.ts';
import { argumentsOf, stringValue } from './nodes.ts';

/** The value of a string expression. Parts that are known only at run time are left out. */
export function textOf(node: SyntaxNode | undefined, flow: Flow): string {
  if (!node) return '';
  const origin = flow.originOf(node);
  const read = (each: SyntaxNode): string => textOf(each, flow);
  if (origin.type === 'binary_expression') return origin.children.map(read).join('');
  if (origin.type !== 'call_expression')
    return stringValue(origin) ?? origin.text.match(/^\w+\.Method(\w+)$/)?.[1]?.toUpperCase() ?? '';
  const result = flow.resultOf(origin);
  if (result) return read(result);
  const callee = origin.field('function')?.text ?? '';
  const [first = '', ...rest] = /^(fmt\.Sprintf|\w+\.Join(Path)?|string|strings\.Trim\w*)$/.test(callee)
    ? argumentsOf(origin).map(read)
    : [];
  if (callee === 'fmt.Sprintf') return first.replace(/%[svd]/g, () => rest.shift() ?? '');
  return callee.includes('.Join') ? [first, ...rest].join('/') : first;
}
