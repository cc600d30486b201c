// Lambdas and method references, which take their types from the interface that they stand for.
import type { SyntaxNode } from '../../syntax.ts';
import { callAt } from './calls.ts';
import { type Answer, isPrimitive } from './conversions.ts';
import { firstTelling, typeOf } from './expressions.ts';
import { expectedTypeOf, referenceResultOf } from './inference.ts';
import { functionalMethodOf, seenThrough } from './members.ts';
import { isClassNode } from './places.ts';
import { foreignType, isForeign, isUnknown, type JavaType, UNKNOWN, upperBounds, VOID } from './types.ts';

export function isFunction(node: SyntaxNode): boolean {
  return node.type === 'lambda_expression' || node.type === 'method_reference';
}

export function signatureOf(type: JavaType): { parameters: JavaType[]; returns: JavaType } | undefined {
  const method = type.cls && type.dimensions === 0 ? functionalMethodOf(type.cls) : undefined;
  if (!method) return undefined;
  const seen = (written: JavaType): JavaType => {
    const filled = seenThrough(type, method.cls, written);
    return written.variable && filled === written ? (upperBounds(written)[0] ?? UNKNOWN) : filled;
  };
  return { parameters: method.parameters.map((parameter) => seen(parameter.type)), returns: seen(method.returnType) };
}

export function lambdaParameterType(lambda: SyntaxNode, index: number): JavaType {
  const expected = expectedTypeOf(lambda);
  if (isUnknown(expected) || isForeign(expected)) return expected;
  return signatureOf(expected)?.parameters[index] ?? foreignType([expected]);
}

function returnedValues(lambda: SyntaxNode): SyntaxNode[] {
  const body = lambda.field('body');
  if (body?.type !== 'block') return body ? [body] : [];
  const statements = body.descendants((node) => node.type !== 'lambda_expression' && !isClassNode(node));
  return statements.filter((node) => node.type === 'return_statement').flatMap((node) => node.children);
}

export function functionResultOf(node: SyntaxNode): JavaType {
  if (node.type === 'method_reference') return referenceResultOf(callAt(node));
  const values = returnedValues(node);
  return values.length > 0 ? firstTelling(values) : VOID;
}

/** A lambda's parameters, if it spells out their types. */
export function writtenParameterNodes(lambda: SyntaxNode): SyntaxNode[] {
  const list = lambda.field('parameters');
  return list?.type === 'formal_parameters' ? list.children : [];
}

export function fitsFunction(node: SyntaxNode, parameter: JavaType): Answer {
  if (parameter.dimensions > 0 || isPrimitive(parameter)) return 'no';
  if (!parameter.cls) return 'maybe';
  const signature = signatureOf(parameter);
  if (!signature) return parameter.cls.isInterface && !parameter.cls.isLibrary ? 'maybe' : 'no';
  if (node.type === 'method_reference') return 'yes';
  const list = node.field('parameters');
  const count = list?.type === 'identifier' ? 1 : (list?.children.length ?? 0);
  if (count !== signature.parameters.length) return 'no';
  const body = node.field('body') as SyntaxNode;
  const wantsValue = signature.returns.name !== VOID.name;
  if (body.type === 'block') {
    const hasValue = returnedValues(node).length > 0;
    return hasValue === wantsValue || (!hasValue && body.children.at(-1)?.type === 'throw_statement') ? 'yes' : 'no';
  }
  // Without parameters, the body's type does not depend on the overload.
  const result = count === 0 ? typeOf(body) : UNKNOWN;
  if (isUnknown(result) || isForeign(result)) return 'yes';
  return (result.name !== VOID.name) === wantsValue ? 'yes' : wantsValue ? 'no' : 'maybe';
}
