// What an expression that is registered as a handler really serves with.
import { typeOf } from '../../languages/go/expressions.ts';
import { goFileOf } from '../../languages/go/file.ts';
import type { Flow } from '../../languages/go/flow.ts';
import { memberOf } from '../../languages/go/members.ts';
import { argumentsOf, callOf, methodCalled } from '../../languages/go/nodes.ts';
import { localBinderOf } from '../../languages/go/scopes.ts';
import { textOf } from '../../languages/go/texts.ts';
import { underlying } from '../../languages/go/types.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import { holds } from '../../languages/shared/source.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { type Part, partsOf } from '../routing/routes.ts';
import { embeddedValues, type Router, routerOf, traced } from './routers.ts';

export interface Target {
  handler?: Definition;
  router?: Router;
  /** What `http.StripPrefix` takes off. */
  stripped?: string;
  parts: Part[];
}

const TAKES_REQUEST = /ResponseWriter|Handler|\bhttp\.Request\b|\b(?!context\b)\w+\.Context\b/;

/** It takes a request, or gives something that does. */
export function isHandlerLike({ node }: Definition): boolean {
  return ['parameters', 'result'].some((role) => TAKES_REQUEST.test(node.field(role)?.text ?? ''));
}

export function givesHandler({ node }: Definition): boolean {
  return /func|handler/i.test(node.field('result')?.text ?? '');
}

export function targetOf(node: SyntaxNode | undefined, flow: Flow): Target | undefined {
  if (!node || flow.isSpent()) return undefined;
  const [origin, parts] = traced(flow, 'handler', () => flow.originOf(node));
  const target = origin.type === 'func_literal' ? targetOfLiteral(origin, flow) : targetOfValue(origin, flow);
  if (!target) return undefined;
  return {
    ...target,
    parts: [...(target.router ? parts.map((part): Part => ({ ...part, role: 'site' })) : parts), ...target.parts],
  };
}

function targetOfValue(origin: SyntaxNode, flow: Flow): Target | undefined {
  const named = flow.functionOf(origin);
  if (named) return { handler: named, parts: [] };
  const wrapped = origin.type === 'call_expression' ? wrappedBy(origin, flow) : undefined;
  if (wrapped) return wrapped;
  const router = routerOf(origin, flow);
  if (router && !router.isAssumed) return { router, parts: [] };
  const serves = memberOf(typeOf(origin), 'ServeHTTP')?.definitions[0];
  if (serves) return { handler: serves, parts: [] };
  const embedded = embeddedValues(origin, flow)
    .map((value) => targetOf(value, flow))
    .find(Boolean);
  if (embedded) return embedded;
  const callee = origin.field('function');
  const maker = callee && flow.functionOf(callee);
  if (!maker) return undefined;
  // A function that returns a closure stands for it. One that returns something else only passes that on.
  const result = flow.resultOf(origin);
  const made = result && targetOf(result, flow);
  if (made && made.handler !== maker && made.handler?.parent !== maker) return made;
  return givesHandler(maker) ? { handler: maker, parts: [] } : undefined;
}

/** `auth(orders.List)` serves with what it is given. */
function wrappedBy(call: SyntaxNode, flow: Flow): Target | undefined {
  const given = argumentsOf(call);
  for (const argument of given.toReversed()) {
    const inner = mayServe(argument) ? targetOf(argument, flow) : undefined;
    if (!inner || (inner.handler && given.length > 1 && !isHandlerLike(inner.handler))) continue;
    const stripped = methodCalled(call).name === 'StripPrefix' ? textOf(given[0], flow) : inner.stripped;
    const isConversion = /^(HandlerFunc|Handler|Wrap[FH]|StripPrefix)$/.test(methodCalled(call).name);
    const layers = isConversion ? [] : [call.field('function'), ...given.filter((each) => each !== argument)];
    return { ...inner, stripped, parts: [...partsOf('layer', ...layers), ...inner.parts] };
  }
  return undefined;
}

/** By its type: a function, a handler or a router, and not the store or the logger that a handler is made with. */
function mayServe(node: SyntaxNode): boolean {
  const type = typeOf(node);
  const shape = underlying(type);
  if (shape?.kind === 'library') return /Handler|Mux|Router|Engine|http\.StripPrefix|\/(gin|echo)\b/.test(shape.name);
  return (shape?.kind === 'literal' && !!shape.node.field('parameters')) || !!memberOf(type, 'ServeHTTP');
}

/** A helper may register a closure that calls the function it was given. That function is the handler. */
function targetOfLiteral(literal: SyntaxNode, flow: Flow): Target | undefined {
  const calledParameters = literal.descendants().filter((node) => {
    const binder = node.type === 'identifier' && callOf(node) ? localBinderOf(node) : undefined;
    return binder?.parent?.type === 'parameter_declaration' && !holds(literal, binder);
  });
  const inner = targetOf(calledParameters[0], flow);
  const [around] = goFileOf(literal.file).definitionsAt(literal);
  return inner ?? (around && { handler: around, parts: [] });
}
