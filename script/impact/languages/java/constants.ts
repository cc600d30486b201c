// The values of constant expressions, such as a route put together from `static final` strings.
import { isDefined } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { oncePerNode } from './cycles.ts';
import { operatorOf } from './expressions.ts';
import { meaningOf } from './names.ts';
import { withoutMargin } from './skim.ts';
import { variableAt } from './variables.ts';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', s: ' ', '\n': '' };

/** The text of a constant string, character, number or boolean. */
export const constantOf = oncePerNode<string | undefined>(fold, () => undefined);

function fold(node: SyntaxNode): string | undefined {
  switch (node.type) {
    case 'string_literal':
    case 'character_literal': {
      const inside = node.text.startsWith('"""') ? withoutMargin(node.text).slice(4, -3) : node.text.slice(1, -1);
      return inside.replace(/\\(?:u+([\da-f]{4})|(.))/gis, (_, code, sign) =>
        code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPES[sign] ?? sign),
      );
    }
    case 'parenthesized_expression':
    case 'cast_expression':
      return constantOf(node.children.at(-1) as SyntaxNode);
    case 'binary_expression': {
      const parts = operandsOf(node).map((operand) => (operand === node ? undefined : constantOf(operand)));
      return parts.every(isDefined) ? parts.join('') : undefined;
    }
    case 'identifier':
    case 'field_access': {
      const value = initialValueOf(node);
      return value && constantOf(value);
    }
    default:
      return /^(true|false|\w+_(integer|point)_literal)$/.test(node.type) ? node.text : undefined;
  }
}

/** The parts of `a + b + c`, or the node itself if it is no such sum. */
export function operandsOf(node: SyntaxNode): SyntaxNode[] {
  const operands: SyntaxNode[] = [];
  let left = node;
  for (; left.type === 'binary_expression' && operatorOf(left) === '+'; left = left.field('left') as SyntaxNode) {
    operands.push(left.field('right') as SyntaxNode);
  }
  return [left, ...operands.reverse()];
}

/** The expression with which the named field or local is declared. */
export function initialValueOf(name: SyntaxNode): SyntaxNode | undefined {
  const local = name.type === 'identifier' ? variableAt(name)?.local : undefined;
  if (!local) return meaningOf(name).field?.initialiser;
  return local.parent?.type === 'variable_declarator' ? local.parent.field('value') : undefined;
}
