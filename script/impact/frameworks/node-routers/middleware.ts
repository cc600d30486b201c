import { oncePer } from '../../../base/collections.ts';
import type { Link } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { linkTo } from '../../languages/typescript/effects.ts';
import { stringsOf, valuesOf } from '../../languages/typescript/evaluate.ts';
import { joinPaths } from '../../languages/typescript/labels.ts';
import {
  argumentsOf,
  calledName,
  callTaking,
  isFunction,
  parametersOf,
  receiverOf,
} from '../../languages/typescript/nodes.ts';
import { occurrencesIn, scriptsWith } from '../../languages/typescript/tree.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { callsNamed, mountsIn, type Step, waysTo } from './mounts.ts';
import { handlerOf, type Route, routeAt } from './registrations.ts';
import { routersOf } from './routers.ts';

const routesIn = oncePer((codebase: Codebase): Route[] =>
  callsNamed(codebase, ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'all', 'route']).flatMap(
    (call) => routeAt(call) ?? [],
  ),
);

export const waysOf = oncePer((route: Route): Step[][] => route.paths.flatMap((path) => waysTo(route.call, path)));

function isErrorHandler(call: SyntaxNode): boolean {
  return valuesOf(argumentsOf(call).at(-1)).some(
    (value) => value.kind === 'function' && parametersOf(value.node).length === 4,
  );
}

/** The routers whose routes a set-up call applies to. A plugin wrapped in `fastify-plugin` shares its parent's. */
function scopesOf(call: SyntaxNode): SyntaxNode[] {
  const routers = routersOf(receiverOf(call));
  const isShared = (router: SyntaxNode): boolean =>
    isFunction(router) &&
    (!!callTaking(router) || router.file.text.includes('fastify-plugin')) &&
    calledName(callTaking(router) ?? router) !== 'register';
  const parents = routers.filter(isShared).flatMap((router) => mountsIn(call.file.codebase).get(router) ?? []);
  return [...routers, ...parents.flatMap((mount) => routersOf(receiverOf(mount.call)))];
}

/** Tells for a step on the way to a route whether a set-up call runs there. */
export function appliesAt(call: SyntaxNode): (step: Step) => boolean {
  const isMount = [...mountsIn(call.file.codebase).values()].flat().some((mount) => mount.call === call);
  if (isMount) return (step) => step.call === call;
  const scopes = scopesOf(call);
  const method = calledName(call);
  const [first] = stringsOf(argumentsOf(call)[0]);
  const prefix = method === 'use' ? joinPaths(first ?? '').replace(/\/?\*?$/, '/') : '/';
  return (step) => {
    if (!step.router || !scopes.includes(step.router)) return false;
    if (method === 'param') return step.path.includes(`:${first}`);
    const isInTime =
      step.call.file !== call.file || call.end < step.call.end || method !== 'use' || isErrorHandler(call);
    return isInTime && `${joinPaths(step.path)}/`.startsWith(prefix);
  };
}

/** `fastify.decorate('orders', x)` is used as `fastify.orders`. */
function decorationLinks(call: SyntaxNode): Link[] {
  return stringsOf(argumentsOf(call)[0])
    .flatMap((name) => scriptsWith(call.file.codebase, name).flatMap((file) => occurrencesIn(file, name)))
    .filter(({ role, parent }) =>
      role === 'property' ? routersOf(parent?.field('object')).length > 0 : parent?.type === 'object_pattern',
    )
    .flatMap((node) => linkTo(node, { link: 'field', confidence: 'likely' }));
}

export function setUpLinks({ node, name, file }: Unit): Link[] {
  if (calledName(node) === 'listen') return [];
  if (calledName(node) === 'decorate') return decorationLinks(node);
  const applies = appliesAt(node);
  return routesIn(file.codebase)
    .filter((route) => waysOf(route).some((way) => way.some(applies)))
    .map((route) => ({ to: handlerOf(route), link: 'aspect', confidence: 'certain', through: name }));
}
