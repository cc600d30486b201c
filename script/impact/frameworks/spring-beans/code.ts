// Small questions about Java code that all Spring wiring asks.

import { isDefined } from '../../../base/collections.ts';
import { type Declaration, isOldVersion, type Link, type Seed } from '../../analyser.ts';
import { type Annotation, annotationsOf } from '../../languages/java/annotations.ts';
import { decapitalised } from '../../languages/java/bean-names.ts';
import { JavaClass } from '../../languages/java/class.ts';
import { constantOf, initialValueOf } from '../../languages/java/constants.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { argumentsOf, calledName } from '../../languages/java/nodes.ts';
import { typeFrom } from '../../languages/java/type-names.ts';
import type { JavaType } from '../../languages/java/types.ts';
import type { SyntaxNode } from '../../syntax.ts';

/** Like `annotationsCalled`, but for written annotations only, so that most methods cost no look-up of a type. */
export function marksOf(method: JavaMethod, ...names: string[]): Annotation[] {
  return annotationsOf(method).filter((annotation) => names.includes(annotation.name) && !annotation.declaration);
}

export function isMarked(method: JavaMethod, ...names: string[]): boolean {
  return marksOf(method, ...names).length > 0;
}

export function nodesIn(method: JavaMethod, type: string): SyntaxNode[] {
  return method.body?.descendants().filter((node) => node.type === type) ?? [];
}

/** The calls that follow in a chain: for `a()` in `a().b().c()`, `b()` and `c()`. */
export function chainedAfter(call: SyntaxNode): SyntaxNode[] {
  const next = call.role === 'object' && call.parent?.type === 'method_invocation' ? call.parent : undefined;
  return next ? [next, ...chainedAfter(next)] : [];
}

/** For the name of a local variable that is declared once: its first value, and every other mention of it. */
export function localAt(name: SyntaxNode, method: JavaMethod): { value: SyntaxNode; uses: SyntaxNode[] } | undefined {
  if (name.type !== 'identifier') return undefined;
  const mentions = nodesIn(method, 'identifier').filter(
    ({ text, start }) => text === name.text && start !== name.start,
  );
  const [declared, again] = mentions.filter(
    ({ role, parent }) => role === 'name' && parent?.type === 'variable_declarator',
  );
  const value = again ? undefined : declared?.parent?.field('value');
  return value && { value, uses: mentions.filter((mention) => mention !== declared) };
}

/** What the method itself returns, leaving out its lambdas and anonymous classes. */
export function returnedBy(method: JavaMethod): SyntaxNode[] {
  const own = method.body?.descendants(({ type }) => type !== 'lambda_expression' && type !== 'class_body') ?? [];
  return own.flatMap((node) => (node.type === 'return_statement' ? node.children : []));
}

/** The types that class literals name. */
export function literalTypes(nodes: SyntaxNode[]): JavaType[] {
  return nodes.filter(({ type }) => type === 'class_literal').map((literal) => typeFrom(literal.children[0]));
}

/** The strings in constants, arrays and `List.of(…)`, or nothing if any is known only at run time. */
export function stringsOf(nodes: SyntaxNode[], open: SyntaxNode[] = []): string[] | undefined {
  const lists = nodes.map((node) => {
    const constant = constantOf(node);
    if (constant !== undefined) return [constant];
    const parts = open.includes(node) ? undefined : partsOf(node);
    return parts?.length ? stringsOf(parts, [...open, node]) : undefined;
  });
  return lists.every(isDefined) ? lists.flat() : undefined;
}

function partsOf(node: SyntaxNode): SyntaxNode[] | undefined {
  if (node.type === 'array_initializer') return node.children;
  if (node.type === 'array_creation_expression') return node.field('value')?.children;
  if (/^(asList|of|singleton(List)?|newArrayList)$/.test(calledName(node))) return argumentsOf(node);
  return /^(identifier|field_access)$/.test(node.type) ? [initialValueOf(node)].filter(isDefined) : undefined;
}

/** The property of a getter or a setter. */
export function propertyOf({ name }: JavaMethod): string {
  return decapitalised(name.replace(/^(get|set|is)(?=[A-Z])/, ''));
}

/**
 * The links of a method whose annotations, or whose class's, say where it applies. An edit of those annotations
 * also affects the places where it applied before.
 */
export function onBothSides(
  declaration: Declaration,
  seed: Seed | undefined,
  linksOf: (method: JavaMethod) => Link[],
): Link[] {
  if (declaration instanceof JavaClass) return isOldVersion(seed) ? declaration.writtenMethods.flatMap(linksOf) : [];
  if (!(declaration instanceof JavaMethod) || declaration.generated) return [];
  const written = (method: JavaMethod): string =>
    annotationsOf(method)
      .map(({ node }) => node.text)
      .join();
  const isUnmoved = isOldVersion(seed) && written(declaration) === written(seed?.other as JavaMethod);
  return isUnmoved ? [] : linksOf(declaration);
}
