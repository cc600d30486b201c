// The static type of an expression.
import type { SyntaxNode } from '../../syntax.ts';
import { callAt } from './calls.ts';
import { promoted } from './conversions.ts';
import { oncePerNode } from './cycles.ts';
import { resultOf } from './inference.ts';
import { jdkType } from './libraries.ts';
import { meaningOf, superTypeAt } from './names.ts';
import { classAt, enclosingClass } from './places.ts';
import { typeFrom } from './type-names.ts';
import { foreignType, isVague, type JavaType, NULL, namedType, typeOfClass, UNKNOWN } from './types.ts';

export const typeOf = oncePerNode(computeType, () => UNKNOWN);

const BOOLEAN = namedType('boolean');

function computeType(node: SyntaxNode): JavaType {
  const typeOfPart = (part: SyntaxNode | undefined): JavaType => (part ? typeOf(part) : UNKNOWN);
  switch (node.type) {
    case 'identifier':
    case 'field_access': {
      const { type, isTypeName } = meaningOf(node);
      // As a value, a name that nothing declares is a library's constant.
      return isTypeName ? foreignType([]) : type;
    }
    case 'method_invocation':
      return resultOf(callAt(node));
    case 'object_creation_expression': {
      const body = node.child('class_body');
      return body ? typeOfClass(classAt(body)) : resultOf(callAt(node));
    }
    case 'this': {
      const cls = enclosingClass(node);
      return cls ? typeOfClass(cls) : UNKNOWN;
    }
    case 'super':
      return superTypeAt(node);
    case 'cast_expression':
      return typeFrom(node.field('type'));
    case 'parenthesized_expression':
    case 'assignment_expression':
    case 'update_expression':
      return typeOfPart(node.children[0]);
    case 'unary_expression':
      return node.text.startsWith('!') ? BOOLEAN : typeOfPart(node.children[0]);
    case 'binary_expression':
      return binaryType(node);
    case 'ternary_expression':
      return firstTelling(node.children.slice(1));
    case 'switch_expression':
      return firstTelling(switchResults(node));
    case 'array_access': {
      const array = typeOfPart(node.field('array'));
      return { ...array, dimensions: Math.max(array.dimensions - 1, 0) };
    }
    case 'array_creation_expression': {
      const brackets = node.children.filter((child) => child.role === 'dimensions');
      const counts = brackets.map((part) => (part.type === 'dimensions' ? part.text.split('[').length - 1 : 1));
      return { ...typeFrom(node.field('type')), dimensions: counts.reduce((sum, count) => sum + count, 0) };
    }
    case 'class_literal':
      return jdkType(node.file, 'java.lang.Class', typeFrom(node.children[0]));
    default:
      return literalType(node);
  }
}

function literalType({ type, text, file }: SyntaxNode): JavaType {
  if (type === 'string_literal') return jdkType(file, 'java.lang.String');
  if (type === 'null_literal') return NULL;
  if (type === 'character_literal') return namedType('char');
  if (type.endsWith('integer_literal')) return namedType(/l$/i.test(text) ? 'long' : 'int');
  if (type.endsWith('point_literal')) return namedType(/f$/i.test(text) ? 'float' : 'double');
  return /^(true|false|instanceof_expression)$/.test(type) ? BOOLEAN : UNKNOWN;
}

export function operatorOf(binary: SyntaxNode): string {
  const between = binary.file.text.slice(binary.field('left')?.end, binary.field('right')?.start);
  return between.replace(/\/\*.*?\*\/|\/\/[^\n]*|\s/gs, '');
}

function binaryType(node: SyntaxNode): JavaType {
  const operator = operatorOf(node);
  if (/^([<>]=?|[=!]=|&&|\|\|)$/.test(operator)) return BOOLEAN;
  // The right operand first: a long concatenation nests to the left, and mostly ends in text.
  const operands: JavaType[] = [];
  for (const operand of node.children.toReversed()) {
    const type = typeOf(operand);
    if (type.name === 'java.lang.String') return type;
    operands.push(type);
  }
  return promoted(operands) ?? foreignType([]);
}

/** Of alternative values, the type of the first that says something. */
export function firstTelling(values: SyntaxNode[]): JavaType {
  let vague = NULL;
  for (const value of values) {
    const type = typeOf(value);
    if (type !== NULL && !isVague(type)) return type;
    if (vague === NULL) vague = type;
  }
  return vague;
}

function switchResults(node: SyntaxNode): SyntaxNode[] {
  const isResult = ({ type, parent }: SyntaxNode): boolean =>
    type === 'yield_statement' || (type === 'expression_statement' && parent?.type === 'switch_rule');
  const statements = node.descendants((inner) => inner.type !== 'switch_expression').filter(isResult);
  return statements.flatMap((statement) => statement.children.slice(0, 1));
}
