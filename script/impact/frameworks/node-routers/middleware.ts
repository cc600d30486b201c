import { oncePer } from '../../../base/collections.ts';
import type { Link, Seed } from '../../analyser.ts';
import { decorationAt } from '../../languages/typescript/decorations.ts';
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
import type { Unit } from '../../languages/typescript/unit.ts';
import { usesOf } from '../../languages/typescript/uses.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { routesIn } from './catalogue.ts';
import { mountsIn, type Step, waysTo } from './mounts.ts';
import { handlerOf, type Route } from './registrations.ts';
import { routersOf } from './routers.ts';

export const waysOf = oncePer((route: Route): Step[][] => route.paths.flatMap((path) => waysTo(route.call, path)));

function isErrorHandler(call: SyntaxNode): boolean {
  return valuesOf(argumentsOf(call).at(-1)).some(
    (value) => value.kind === 'function' && parametersOf(value.node).length === 4,
  );
}

/** The routers whose routes a set-up call applies to. A plugin wrapped in `fastify-plugin` shares its parent's. */
function scopesOf(call: SyntaxNode): SyntaxNode[] {
  const routers = routersOf(receiverOf(call));
  if (/^auto[-_.]?hooks\./i.test(call.file.baseName)) {
    return [...mountsIn(call.file.codebase).keys()].filter(({ file }) => file.path.startsWith(call.file.folder));
  }
  const isShared = (router: SyntaxNode): boolean =>
    isFunction(router) &&
    (!!callTaking(router) || router.file.text.includes('fastify-plugin')) &&
    calledName(callTaking(router) ?? router) !== 'register';
  const parents = routers.filter(isShared).flatMap((router) => mountsIn(call.file.codebase).get(router) ?? []);
  return [...routers, ...parents.flatMap((mount) => routersOf(receiverOf(mount.call)))];
}

const isMount = oncePer((call: SyntaxNode): boolean =>
  [...mountsIn(call.file.codebase).values()].flat().some((mount) => mount.call === call),
);

/** Tells for a step on the way to a route whether a set-up call runs there. */
export function appliesAt(call: SyntaxNode): (step: Step) => boolean {
  if (isMount(call)) return (step) => step.call === call;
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

export function setUpLinks({ node, name, file }: Unit, seed?: Seed): Link[] {
  const isLifeCycle =
    calledName(node) === 'addHook' && /^on(Close|Ready|Listen)$/.test(stringsOf(argumentsOf(node)[0]).join());
  if (calledName(node) === 'listen' || isLifeCycle) return [];
  const decoration = decorationAt(argumentsOf(node)[0] ?? node);
  if (decoration)
    return usesOf(decoration.name).flatMap((use) => linkTo(use.node, { link: 'field', confidence: use.confidence }));
  const applies = appliesAt(node);
  return routesIn(file.codebase)
    .filter((route) => waysOf(route).some((way) => way.some(applies)))
    .map((route) => ({
      to: handlerOf(route),
      link: seed || isMount(node) ? 'config' : 'aspect',
      confidence: 'certain',
      through: name,
    }));
}
