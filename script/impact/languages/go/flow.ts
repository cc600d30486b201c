// Follows a value back to the expression that makes it. Where there are several ways back (callers, list elements,
// assignments), a question is asked once for each, and all that it looks up in one run agrees on the way taken.
import { LIMITS } from '../../../../constants/limits.ts';
import { remember } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import { Choices } from './choices.ts';
import { memberDrafts } from './drafts.ts';
import { definitionsOf, typeOf } from './expressions.ts';
import { definitionNamedBy } from './file.ts';
import { implementationsOf } from './interfaces.ts';
import { memberOf, ownerOf } from './members.ts';
import { argumentsOf, callOf, isFunction, methodCalled, slotsOf, sourceOf } from './nodes.ts';
import { assignmentsTo, localBinderOf } from './scopes.ts';
import { isInterface } from './types.ts';
import { callersOf, valuesStoredIn } from './uses.ts';

const TRANSPARENT =
  /^(parenthesized_expression|unary_expression|literal_element|type_assertion_expression|variadic_argument)$/;

/** Every answer to the question. */
export function explore<Answer>(question: (flow: Flow) => Answer[]): Answer[] {
  const answers: Answer[] = [];
  let picks: number[] | undefined = [];
  for (let runs = 0; picks && runs < LIMITS.waysToOneRoute; runs++) {
    const flow: Flow = new Flow(picks);
    answers.push(...question(flow));
    picks = flow.nextPicks();
  }
  return answers;
}

export class Flow extends Choices {
  /** The expressions that the lookups have passed through. */
  readonly trail: SyntaxNode[] = [];

  /** The place that calls the function or hands it on. */
  entryOf(declaration: SyntaxNode): SyntaxNode | undefined {
    const name = declaration.field('name');
    const definition = name && definitionNamedBy(name);
    if (!definition) return declaration;
    const uses = (): SyntaxNode[] =>
      callersOf(definition).flatMap(({ node, confidence, to }) =>
        confidence === 'possible' || to === definition ? [] : [node],
      );
    const entry = this.choose(declaration, uses);
    const required = entry && definitionsOf(entry).find((each) => each !== definition)?.parent;
    if (required) remember(this.chosen, required, () => ownerOf(definition));
    return entry;
  }

  /** The node, then the call that leads to it, and so on, as far as this run has looked. */
  stackOf(node: SyntaxNode): SyntaxNode[] {
    const stack = [node];
    for (const each of stack) {
      const entry = this.chosen.get(each.above((outer) => isFunction(outer) && !!outer.field('name')) ?? each) as
        | SyntaxNode
        | undefined;
      if (entry && !stack.includes(entry)) stack.push(entry);
    }
    return stack;
  }

  /** Stops at a call, at a literal, and at a name whose value is not known. */
  originOf(node: SyntaxNode): SyntaxNode {
    this.trail.push(node);
    const source = this.isSpent() ? undefined : this.sourceOf(node);
    return source ? this.originOf(source) : node;
  }

  /** The function or method that an expression names. For an interface's method, one that implements it. */
  functionOf(node: SyntaxNode): Definition | undefined {
    const found = definitionsOf(node).find(({ kind }) => kind === 'function' || kind === 'method');
    if (!found?.parent) return found;
    const operand = node.field('operand');
    const actual = operand && typeOf(this.originOf(operand));
    if (actual && !isInterface(actual)) return memberOf(actual, found.name)?.definitions[0];
    const definition = this.choose(found.parent, () => implementationsOf(found).flatMap((each) => ownerOf(each) ?? []));
    return definition && memberOf({ kind: 'named', definition }, found.name)?.definitions[0];
  }

  /** What a call of one of the project's functions returns. */
  resultOf(call: SyntaxNode): SyntaxNode | undefined {
    const callee = call.type === 'call_expression' ? call.field('function') : undefined;
    const declaration = callee && this.functionOf(callee)?.node;
    if (!declaration || this.isSpent()) return undefined;
    this.chosen.set(declaration, callee);
    return this.choose(call, () => {
      const exits = declaration
        .descendants((node) => !isFunction(node))
        .filter(({ type }) => type === 'return_statement');
      return exits
        .flatMap((exit) => exit.children[0]?.children[0] ?? slotsOf(declaration.field('result'))[0]?.name ?? [])
        .filter(({ type }) => type !== 'nil');
    });
  }

  /** The elements of a slice, or the arguments for a variadic parameter. */
  elementsOf(node: SyntaxNode): SyntaxNode[] {
    const origin = this.originOf(node);
    const list = origin.field('body') ?? origin;
    if (list.type === 'literal_value') return list.children.map((element) => element.field('value') ?? element);
    if (origin.type === 'call_expression' && methodCalled(origin).name === 'append') {
      const [first, ...rest] = argumentsOf(origin);
      return [...(first ? this.elementsOf(first) : []), ...this.spread(rest)];
    }
    const result = this.resultOf(origin);
    const binder = origin.type === 'identifier' ? localBinderOf(origin) : undefined;
    return result ? this.elementsOf(result) : binder ? this.spread(this.passedFor(binder)) : [];
  }

  spread(nodes: SyntaxNode[]): SyntaxNode[] {
    return nodes.flatMap((node) => (node.type === 'variadic_argument' ? this.elementsOf(node) : [node]));
  }

  /** One of the values that the project assigns to a field or a package variable. */
  storedIn(definition: Definition): SyntaxNode | undefined {
    return this.choose(definition, () => valuesStoredIn(definition));
  }

  /** The caller's arguments from this parameter on. */
  private passedFor(parameter: SyntaxNode): SyntaxNode[] {
    const list = parameter.parent?.parent;
    const entry = list?.role === 'parameters' && list.parent ? this.entryOf(list.parent) : undefined;
    const call = entry && callOf(entry);
    return call ? argumentsOf(call).slice(slotsOf(list).findIndex(({ name }) => name === parameter)) : [];
  }

  private sourceOf(node: SyntaxNode): SyntaxNode | undefined {
    const [operand, selector] = node.children;
    if (TRANSPARENT.test(node.type)) return operand;
    if (node.type === 'index_expression' && operand && definitionsOf(node).length === 0) {
      return selector?.type === 'int_literal'
        ? this.elementsOf(operand)[Number(selector.text)]
        : this.elementOf(operand);
    }
    const binder = node.type === 'identifier' ? localBinderOf(node) : undefined;
    if (binder) return this.sourceOfLocal(binder, node);
    const stored = definitionsOf(node).find(({ kind }) => kind === 'field' || kind === 'variable');
    const own =
      operand && selector && node.type === 'selector_expression' ? this.fieldOf(operand, selector.text) : undefined;
    return own ?? (stored && this.storedIn(stored));
  }

  /** The rest of a table has no bearing on the one entry that is taken from it. */
  private untraced<Result>(lookUp: () => Result): Result {
    const mark = this.trail.length;
    const result = lookUp();
    this.trail.length = mark;
    return result;
  }

  private elementOf(list: SyntaxNode): SyntaxNode | undefined {
    const elements = this.untraced(() => this.elementsOf(list));
    return elements[0]?.parent && this.choose(elements[0].parent, () => elements);
  }

  /** The field's value in the literal that makes the struct, as in a table of routes. */
  private fieldOf(struct: SyntaxNode, name: string): SyntaxNode | undefined {
    const declaration = memberOf(typeOf(struct), name)?.node;
    if (declaration?.type !== 'field_declaration') return undefined;
    const origin = this.untraced(() => this.originOf(struct));
    const literal = origin.field('body') ?? origin;
    if (literal.type !== 'literal_value') return undefined;
    if (literal.child('keyed_element'))
      return literal.children.find((each) => each.field('key')?.text === name)?.field('value');
    return literal.children[memberDrafts(declaration.parent ?? declaration).findIndex((each) => each.name === name)];
  }

  private sourceOfLocal(binder: SyntaxNode, use: SyntaxNode): SyntaxNode | undefined {
    const target = assignmentsTo(binder).findLast((node) => (node.parent?.parent?.end ?? 0) <= use.start) ?? binder;
    if (target.parent?.type === 'parameter_declaration') return this.passedFor(target)[0];
    const source = sourceOf(target);
    if (source && target.parent?.parent?.type === 'range_clause') {
      const element = this.elementOf(source.value);
      return source.index === 1 ? element : element?.parent?.field('key');
    }
    return source?.index === 0 ? source.value : undefined;
  }
}
