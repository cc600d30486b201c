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
import { methodCallsIn, scriptsWith } from '../../languages/typescript/tree.ts';
import { itemsOf, type Value } from '../../languages/typescript/value.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { isSetUp, ROUTE_METHODS, routeAt } from './registrations.ts';
import { mayRegister, routersAmong, routersOf } from './routers.ts';

/** The call that puts a route or a router into `router`, and the path from there on. */
export interface Step {
  call: SyntaxNode;
  router?: SyntaxNode;
  path: string;
}

interface Mount {
  call: SyntaxNode;
  child: SyntaxNode;
  prefix: string;
}

/** `opening` is a pattern for what follows a method's name. Only the calls that fit it are parsed. */
export function callsNamed(codebase: Codebase, methods: string[], opening = String.raw`\s*[(<]`): SyntaxNode[] {
  return methods.flatMap((method) =>
    scriptsWith(codebase, method, new RegExp(String.raw`\.\s*${method}(?:${opening})`))
      .filter(mayRegister)
      .flatMap((file) => methodCallsIn(file, method, opening)),
  );
}

/** A route is given more than one plain argument, unless it follows `.route(path)`. */
const LIKE_A_ROUTE = String.raw`\s*(?:<|\([^()]*[,(]|\((?<=\)\s*\.\s*\w+\s*\())`;

/** Spares the search for a handler's registration where there can be none. */
export const hasRoutes = oncePer((codebase: Codebase): boolean =>
  ROUTE_METHODS.some((method) => callsNamed(codebase, [method], LIKE_A_ROUTE).some(routeAt)),
);

function pluginsAmong(values: Value[]): SyntaxNode[] {
  const wrapped = values.flatMap((value) => (value.kind === 'library' ? (value.carried?.() ?? []) : []));
  const inModules = valuesOfMember(
    values.filter(({ kind }) => kind === 'module'),
    DEFAULT,
  );
  return [...values, ...wrapped, ...inModules].flatMap((value) => (value.kind === 'function' ? value.node : []));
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
      const plugins = pluginsAmong(exported(file, DEFAULT).flatMap((definition) => valuesOfDefinition(definition)));
      return plugins.map((child) => ({ call, child, prefix: `${prefix}/${below}` }));
    });
}

function mountsBy(call: SyntaxNode): Mount[] {
  const [first, second] = argumentsOf(call);
  return turnsAround(call).flatMap((frame) => {
    if (calledName(call) === 'register') {
      const [prefix = ''] = stringsIn(valuesOfMember(valuesOf(second, frame), 'prefix'));
      return [
        ...pluginsAmong(valuesOf(first, frame)).map((child) => ({ call, child, prefix })),
        ...autoloaded(call, second),
      ];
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
