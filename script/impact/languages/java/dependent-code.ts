// Which statements of a body can act differently when one of its lines does.
import { isDefined, oncePer } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { JavaField } from './field.ts';
import { meaningOf } from './names.ts';
import { calledName } from './nodes.ts';
import { variableAt } from './variables.ts';

const HOLDS_STATEMENTS =
  /^(block|constructor_body|switch_block|switch_block_statement_group|catch_clause|finally_clause)$/;
const BRANCHES = /^(if|for|enhanced_for|while|do|try|try_with_resources|synchronized|labeled)_statement$/;
const MUTATOR = /^(put|add|set|register|compute|merge|offer|push|append)([A-Z]|$)/;

const isCompound = ({ type }: SyntaxNode): boolean => HOLDS_STATEMENTS.test(type) || BRANCHES.test(type);

/** A field, or the name of a local or a parameter where it is declared. */
type Variable = JavaField | SyntaxNode;

interface Part {
  /** A simple statement, or the condition of a compound one. */
  code: SyntaxNode;
  /** All that runs differently if `code` does. */
  governs: SyntaxNode;
  named: Variable[];
}

export function fieldAt(node: SyntaxNode | undefined): JavaField | undefined {
  if (node?.type === 'array_access') return fieldAt(node.field('array'));
  return node && /^(identifier|field_access)$/.test(node.type) ? meaningOf(node).field : undefined;
}

/** The field that a call such as `rates.put(…)` fills. An injected collaborator is called, not filled. */
export function mutatedBy(call: SyntaxNode): JavaField | undefined {
  const field = MUTATOR.test(calledName(call)) ? fieldAt(call.field('object')) : undefined;
  return field?.initialiser && field;
}

function variableNamedBy(node: SyntaxNode | undefined): Variable | undefined {
  if (node?.type === 'field_access') return node.field('object')?.type === 'this' ? fieldAt(node) : undefined;
  if (node?.type !== 'identifier' || node.role === 'field') return undefined;
  const variable = node.role === 'name' && node.parent?.type === 'method_invocation' ? undefined : variableAt(node);
  return variable?.local ?? variable?.field;
}

function variablesIn(code: SyntaxNode): Variable[] {
  return [code, ...code.descendants()].map(variableNamedBy).filter(isDefined);
}

const partsOf = oncePer((node: SyntaxNode): Part[] =>
  node.children.flatMap((child) => {
    if (isCompound(child)) return partsOf(child);
    const isStatement = /_statement$|_declaration$|^(switch_expression|explicit_\w+)$/.test(child.type);
    return { code: child, governs: isStatement ? child : node, named: variablesIn(child) };
  }),
);

const isParameter = (variable: Variable | undefined, body: SyntaxNode): boolean =>
  !!variable && !(variable instanceof JavaField) && variable.start < body.start;

/** The variables to which the body gives anything but a parameter as it came. */
const madeIn = oncePer((body: SyntaxNode) => {
  const assignments = body.descendants().filter(({ type }) => type === 'assignment_expression');
  const making = assignments.filter((node) => !isParameter(variableNamedBy(node.field('right')), body));
  return new Set(making.map((node) => variableNamedBy(node.field('left'))));
});

/** The locals that the code names, what it assigns or fills, and what the body made and a call here works on. */
function alteredBy(code: SyntaxNode, body: SyntaxNode): Variable[] {
  const locals = variablesIn(code).filter((each) => !(each instanceof JavaField || isParameter(each, body)));
  const others = code.descendants().flatMap((node) => {
    if (node.type === 'assignment_expression') return variableNamedBy(node.field('left'));
    if (node.type !== 'method_invocation') return [];
    const isForEffect = /^(expression_statement|lambda_expression)$/.test(node.parent?.type ?? '');
    return [mutatedBy(node), ...(isForEffect ? variablesIn(node).filter((each) => madeIn(body).has(each)) : [])];
  });
  return [...locals, ...others.filter(isDefined)];
}

/** How far the code decides what runs: it may leave the body, or throw to a `catch`. */
function endOfControl(code: SyntaxNode, body: SyntaxNode): number {
  const inside = code.descendants(({ type }) => type !== 'lambda_expression' && type !== 'class_body');
  if (inside.some(({ type }) => /^(return|break|continue)_statement$/.test(type))) return body.end;
  const guarded = code.above((node) => node === body || !!node.child('catch_clause'));
  return guarded && guarded !== body ? guarded.end : code.end;
}

/** The statements on the line, those that these decide to run, and those that name a variable which these alter. */
export function codeDependingOn(line: number, body: SyntaxNode): SyntaxNode[] {
  const waiting = new Set(partsOf(body));
  const found = new Set([...waiting].filter(({ code }) => code.line <= line && line <= code.endLine));
  // An earlier statement counts too: it may run again in a loop, or have kept the object that is altered.
  for (const { governs } of found) {
    const [altered, end] = [new Set(alteredBy(governs, body)), endOfControl(governs, body)];
    for (const part of waiting) {
      const isGoverned = governs.start <= part.code.start && part.code.start < end;
      if (!isGoverned && !part.named.some((variable) => altered.has(variable))) continue;
      found.add(part);
      waiting.delete(part);
    }
  }
  return [...new Set([...found].map(({ governs }) => governs))];
}
