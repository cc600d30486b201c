// Which fields a constructor, a setter or an initialising method fills.

import { isDefined, unique } from '../../../base/collections.ts';
import type { Declaration, Link, Seed } from '../../analyser.ts';
import { callAt } from '../../languages/java/calls.ts';
import { codeDependingOn, fieldAt, mutatedBy } from '../../languages/java/dependent-code.ts';
import { JavaField } from '../../languages/java/field.ts';
import { javaLinks } from '../../languages/java/links.ts';
import { JavaMethod, type Parameter } from '../../languages/java/method.ts';
import { argumentsOf } from '../../languages/java/nodes.ts';
import { variableAt } from '../../languages/java/variables.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { nodesIn } from './code.ts';
import { StandIn } from './stand-in.ts';

/** The fields that keep the parameter as it is, and the method if it does anything else with it. */
export function destinationsOf(method: JavaMethod, { name }: Parameter): (JavaField | JavaMethod)[] {
  const uses = nodesIn(method, 'identifier').filter((node) => node.text === name && node.role !== 'field');
  const keeperOf = (use: SyntaxNode): JavaField | undefined =>
    use.role === 'right' && use.parent?.type === 'assignment_expression'
      ? fieldAt(use.parent.field('left'))
      : undefined;
  return uses.length > 0 ? unique(uses.map((use) => keeperOf(use) ?? method)) : [method];
}

/** Whether the project's own code has a say in the value. Parameters, literals and library calls alone give it none. */
function isComputed(value: SyntaxNode, { parameters }: JavaMethod): boolean {
  return [value, ...value.descendants()].some((node) => {
    if (/^(method_(invocation|reference)|object_creation_expression)$/.test(node.type)) {
      return callAt(node).targets.some(({ cls }) => !cls.isLibrary);
    }
    if (node.type === 'field_access') return !!fieldAt(node);
    const isVariable =
      node.type === 'identifier' && node.role !== 'name' && node.role !== 'field' && !!variableAt(node);
    return isVariable && !parameters.some(({ name }) => name === node.text);
  });
}

/** A changed line may only lie next to the edit, as when one more collaborator is injected. */
function isEdited(assignment: SyntaxNode, seed?: Seed): boolean {
  if (!seed) return false;
  // An edited condition decides what the statements under it assign.
  const condition = assignment.above(({ type }) =>
    /^(if|for|enhanced_for|while)_statement$|^switch_expression$/.test(type),
  );
  const statement = condition ?? assignment;
  const isTouched = seed.lines.some((line) => statement.line <= line && line <= statement.endLine);
  return isTouched && !seed.otherFile?.text.includes(statement.text);
}

export function isOwnCall(call: SyntaxNode): boolean {
  if (call.type === 'method_reference') return call.children[0]?.type === 'this';
  return call.type === 'method_invocation' && (call.field('object')?.type ?? 'this') === 'this';
}

/** The fields that this code and the helpers that it calls fill, where `counts` takes the assignment. */
function fieldsFilledIn(
  code: SyntaxNode[],
  counts: (assignment: SyntaxNode) => boolean,
  usedLine?: number,
): JavaField[] {
  const bodies = new Set(code);
  const filled: (JavaField | undefined)[] = [];
  for (const body of bodies) {
    for (const node of body.descendants()) {
      if (node.type === 'assignment_expression' && counts(node)) filled.push(fieldAt(node.field('left')));
      if (node.type === 'method_invocation') filled.push(mutatedBy(node));
      // A helper that is itself affected answers for its own fields.
      const isTheUse = node.line === usedLine && node.parent === body;
      if (!isOwnCall(node) || (isTheUse && argumentsOf(node).length === 0)) continue;
      for (const helper of callAt(node).targets) if (helper.body) bodies.add(helper.body);
    }
  }
  return unique(filled.filter(isDefined));
}

/** What the method and its helpers compute into fields. Any other assignment counts only if it is the edit. */
export function fieldsFilledBy(method: JavaMethod, seed?: Seed): JavaField[] {
  return fieldsFilledIn(
    [method.body].filter(isDefined),
    (assignment) => isEdited(assignment, seed) || isComputed(assignment.field('right') as SyntaxNode, method),
  );
}

/** The fields whose values depend on one line of the method. */
export function fieldsFilledFrom(line: number, method: JavaMethod): JavaField[] {
  const { body } = method;
  const dependent = body ? fieldsFilledIn(codeDependingOn(line, body), () => true, line) : [];
  // The line that opens the body holds the parameters too.
  return body && line > body.line ? dependent : unique([...dependent, ...fieldsFilledBy(method)]);
}

/** A value put into a field concerns its readers, and not those who construct the object. */
export function asFilled(destination: Declaration): Declaration {
  if (!(destination instanceof JavaField) || !destination.initialiser) return destination;
  const links = (): Link[] =>
    javaLinks(destination).filter(({ to }) => !(to instanceof JavaMethod && to.isConstructor));
  return new StandIn(destination, { name: 'value', links });
}
