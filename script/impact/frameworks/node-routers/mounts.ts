// How routers hang in each other, which gives a route its prefix and its middleware.

import { posix } from 'node:path';
import { groupBy, oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { valuesOfDefinition } from '../../languages/typescript/definitions.ts';
import { stringsIn, turnsAround, valuesOf } from '../../languages/typescript/evaluate.ts';
import { DEFAULT, exported } from '../../languages/typescript/exports.ts';
import { callsTo } from '../../languages/typescript/holders.ts';
import { valuesOfMember } from '../../languages/typescript/members.ts';
import { argumentsOf, calledName, isFunction, propertyIn, receiverOf } from '../../languages/typescript/nodes.ts';
import { scriptsWith } from '../../languages/typescript/tree.ts';
import { itemsOf, type Library, type Value } from '../../languages/typescript/value.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { callsNamed } from './catalogue.ts';
import { isSetUp } from './registrations.ts';
import { routersAmong, routersOf } from './routers.ts';

/** The call that puts a route or a router into `router`, and the path from there on. */
export interface Step {
  call: SyntaxNode;
  router?: SyntaxNode;
  path: string;
}

export interface Mount {
  call: SyntaxNode;
  child: SyntaxNode;
  prefix: string;
}

/** `fastify-plugin` gives a plugin its parent's scope, and so no prefix, unless it is told to encapsulate. */
function takesPrefix(wrapper: Library): boolean {
  const encapsulates = propertyIn(argumentsOf(wrapper.origin)[1], 'encapsulate')?.text === 'true';
  return encapsulates || !wrapper.path.startsWith('fastify-plugin');
}

function pluginMounts(call: SyntaxNode, values: Value[], prefix: string): Mount[] {
  const inModules = valuesOfMember(
    values.filter(({ kind }) => kind === 'module'),
    DEFAULT,
  );
  return [...values, ...inModules].flatMap((value) => {
    const isWrapper = value.kind === 'library';
    const ownPrefix = !isWrapper || takesPrefix(value) ? prefix : '';
    return (isWrapper ? (value.carried?.() ?? []) : [value]).flatMap((plugin) =>
      plugin.kind === 'function' ? { call, child: plugin.node, prefix: ownPrefix } : [],
    );
  });
}

/** `@fastify/autoload` registers every file below a folder, under the names of its subfolders. */
function autoloaded(call: SyntaxNode, options: SyntaxNode | undefined): Mount[] {
  const parts =
    propertyIn(options, 'dir')
      ?.descendants()
      .filter(({ type }) => type === 'string_fragment') ?? [];
  if (parts.length === 0) return [];
  const folder = posix.join(call.file.folder, ...parts.map((part) => part.text), '/');
  const [prefix = ''] = stringsIn(valuesOfMember(valuesOf(propertyIn(options, 'options')), 'prefix'));
  return scriptsWith(call.file.codebase, 'export')
    .concat(scriptsWith(call.file.codebase, 'exports'))
    .filter((file) => file.repo === call.file.repo && file.path.startsWith(folder))
    .flatMap((file) => {
      const below = file.folder.slice(folder.length).replace(/(^|\/)_/g, '$1:');
      const values = exported(file, DEFAULT).flatMap((definition) => valuesOfDefinition(definition));
      return pluginMounts(call, values, `${prefix}/${below}`);
    });
}

function mountsBy(call: SyntaxNode): Mount[] {
  const [first, second] = argumentsOf(call);
  return turnsAround(call).flatMap((frame) => {
    if (calledName(call) === 'register') {
      const [prefix = ''] = stringsIn(valuesOfMember(valuesOf(second, frame), 'prefix'));
      return [...pluginMounts(call, valuesOf(first, frame), prefix), ...autoloaded(call, second)];
    }
    const values = argumentsOf(call).flatMap((argument) => valuesOf(argument, frame));
    const prefixes = stringsIn(valuesOf(first, frame));
    return routersAmong([...values, ...itemsOf(values.filter(({ kind }) => kind === 'list'))]).flatMap((child) =>
      (prefixes.length > 0 ? prefixes : ['']).map((prefix) => ({ call, child, prefix })),
    );
  });
}

export const mountsIn = oncePer((codebase: Codebase) =>
  groupBy(callsNamed(codebase, ['use', 'register', 'route']).filter(isSetUp).flatMap(mountsBy), ({ child }) => child),
);

/** `new Router({ prefix: '/orders' })` */
function ownPrefixOf(router: SyntaxNode | undefined): string {
  return stringsIn(valuesOf(propertyIn(argumentsOf(router)[0], 'prefix')))[0] ?? '';
}

/** Every way from an application down to a call, innermost step first. */
export function waysTo(
  call: SyntaxNode,
  path: string,
  routers = routersOf(receiverOf(call)),
  seen: SyntaxNode[] = [],
): Step[][] {
  return (routers.length > 0 ? routers : [undefined]).flatMap((router) => {
    const step = { call, router, path };
    if (!router || seen.includes(router)) return [[step]];
    const below = `${ownPrefixOf(router)}/${path}`;
    const mounted = (mountsIn(call.file.codebase).get(router) ?? []).flatMap((mount) =>
      waysTo(mount.call, `${mount.prefix}/${below}`, undefined, [...seen, router]),
    );
    const handedOver = (isFunction(router) ? callsTo(router) : []).flatMap((caller) =>
      waysTo(
        caller,
        below,
        argumentsOf(caller).flatMap((argument) => routersOf(argument)),
        [...seen, router],
      ),
    );
    const above = [...mounted, ...handedOver];
    return above.length > 0 ? above.map((way) => [step, ...way]) : [[step, { call, path: below }]];
  });
}

/** False if the way ends at a `Router()` that nothing mounts. */
export function isServed(way: Step[]): boolean {
  const router = way.findLast((step) => step.router)?.router;
  return !router || !calledName(router).endsWith('Router');
}
