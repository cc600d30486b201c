// Which fields a constructor, a setter or an initialising method fills.

import { isDefined, unique } from '../../../base/collections.ts';
import type { Declaration, Link, Seed } from '../../analyser.ts';
import { callAt } from '../../languages/java/calls.ts';
import { JavaField } from '../../languages/java/field.ts';
import { javaLinks } from '../../languages/java/links.ts';
import { JavaMethod, type Parameter } from '../../languages/java/method.ts';
import { meaningOf } from '../../languages/java/names.ts';
import { calledName } from '../../languages/java/nodes.ts';
import { variableAt } from '../../languages/java/variables.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { nodesIn } from './code.ts';
import { StandIn } from './stand-in.ts';

const MUTATOR = /^(put|add|set|register|compute|merge|offer|push|append)([A-Z]|$)/;

function fieldAt(node: SyntaxNode | undefined): JavaField | undefined {
  if (node?.type === 'array_access') return fieldAt(node.field('array'));
  return node && /^(identifier|field_access)$/.test(node.type) ? meaningOf(node).field : undefined;
}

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

/** What the method and its helpers compute into fields. Any other assignment counts only if it is the edit. */
export function fieldsFilledBy(method: JavaMethod, seed?: Seed): JavaField[] {
  const methods = new Set([method]);
  const filled: (JavaField | undefined)[] = [];
  for (const each of methods) {
    for (const assignment of nodesIn(each, 'assignment_expression')) {
      const value = assignment.field('right') as SyntaxNode;
      const counts = isEdited(assignment, seed) || isComputed(value, method);
      if (counts) filled.push(fieldAt(assignment.field('left')));
    }
    for (const call of nodesIn(each, 'method_invocation')) {
      const object = call.field('object');
      if (object && object.type !== 'this') {
        const field = MUTATOR.test(calledName(call)) ? fieldAt(object) : undefined;
        // An injected collaborator is called, not filled.
        if (field?.initialiser) filled.push(field);
      } else for (const helper of callAt(call).targets) methods.add(helper);
    }
  }
  return unique(filled.filter(isDefined));
}

/** A value put into a field concerns its readers, and not those who construct the object. */
export function asFilled(destination: Declaration): Declaration {
  if (!(destination instanceof JavaField) || !destination.initialiser) return destination;
  const links = (): Link[] =>
    javaLinks(destination).filter(({ to }) => !(to instanceof JavaMethod && to.isConstructor));
  return new StandIn(destination, { name: 'value', links });
}
