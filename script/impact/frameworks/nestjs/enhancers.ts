// Guards, pipes, interceptors, filters and middleware, and the providers that install or replace things.

import type { Link, Seed } from '../../analyser.ts';
import { callbackLinks, classOf } from '../../languages/typescript/classes.ts';
import { linkTo } from '../../languages/typescript/effects.ts';
import { stringsOf, valuesOf } from '../../languages/typescript/evaluate.ts';
import { callsTo } from '../../languages/typescript/holders.ts';
import { joinPaths } from '../../languages/typescript/labels.ts';
import {
  argumentsOf,
  calledName,
  callOf,
  isCall,
  isFunction,
  propertyIn,
  receiverOf,
} from '../../languages/typescript/nodes.ts';
import { occurrencesIn, scriptsWith } from '../../languages/typescript/tree.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import { isDeclared } from '../../languages/typescript/value.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { optionOf } from './decorators.ts';
import { injectionsOf } from './providers.ts';
import { handlersBeside, type Route, routesOf } from './routes.ts';

const HOOK = /^(canActivate|intercept|transform|catch|use|handleRequest)$/;
const GLOBAL = /^(useGlobal(Guards|Pipes|Interceptors|Filters)|APP_(GUARD|PIPE|INTERCEPTOR|FILTER))$/;

export function claim(node: SyntaxNode): string | undefined {
  if (node.type === 'object') {
    const token = propertyIn(node, 'provide');
    if (!token || node.file.text.includes('@angular/') || node.file.path.endsWith('.vue')) return undefined;
    return `provide ${token.text} ${GLOBAL.test(token.text) ? (propertyIn(node, 'useClass')?.text ?? '') : ''}`.trim();
  }
  const name = node.type === 'call_expression' ? calledName(node) : '';
  return GLOBAL.test(name) || /^(forRoutes|setGlobalPrefix|enableVersioning)$/.test(name) ? name : undefined;
}

function selects(selector: SyntaxNode, { controller, path, verb }: Route, isExact: boolean): boolean {
  if (valuesOf(selector).some((value) => isDeclared(value) && value.node === controller)) return true;
  const method = propertyIn(selector, 'method')?.text.split('.').at(-1) ?? 'ALL';
  return optionOf(selector, 'path').some((pattern) => {
    const [fixed = '', wildcard] = pattern.split(/[({]*[./]?\*/);
    const start = joinPaths(fixed).replace(/\/$/, '');
    const fits = isExact && wildcard === undefined ? path === joinPaths(fixed) : `${path}/`.startsWith(`${start}/`);
    return fits && (method === 'ALL' || method === verb);
  });
}

function covers(call: SyntaxNode, route: Route): boolean {
  if (calledName(call) !== 'forRoutes') return true;
  const earlier = receiverOf(call);
  const excluded = earlier && calledName(earlier) === 'exclude' ? argumentsOf(earlier) : [];
  return (
    argumentsOf(call).some((each) => selects(each, route, false)) &&
    !excluded.some((each) => selects(each, route, true))
  );
}

function wiringLinks({ node, name, file }: Unit, link: Link['link']): Link[] {
  const token = propertyIn(node, 'provide');
  if (token && !GLOBAL.test(token.text)) {
    return injectionsOf(token).flatMap((site) => linkTo(site, { link: 'config', confidence: 'likely' }));
  }
  const handlers = handlersBeside(file).filter((handler) => routesOf(handler).some((route) => covers(node, route)));
  return handlers.map((to) => ({ to, link, confidence: 'certain', through: name }));
}

/** A Passport strategy runs wherever `AuthGuard` names it. */
function strategyLinks(method: Unit, owner: SyntaxNode): Link[] {
  const base = owner.child('class_heritage')?.child('extends_clause')?.field('value');
  if (!base || !isCall(base) || calledName(base) !== 'PassportStrategy') return [];
  const [strategy, given] = argumentsOf(base);
  const library = valuesOf(strategy).flatMap((value) => (value.kind === 'library' ? value.path : []));
  const name = stringsOf(given)[0] ?? /passport-([a-z\d]+)/.exec(library.join())?.[1];
  const through = `${method.owner}.${method.name}`;
  return scriptsWith(owner.file.codebase, 'AuthGuard')
    .flatMap((file) => occurrencesIn(file, 'AuthGuard'))
    .flatMap((node) => callOf(node) ?? [])
    .flatMap((guard) => {
      // A function that makes guards passes on the name that its caller gives.
      const maker =
        stringsOf(argumentsOf(guard)[0]).length === 0 && argumentsOf(guard).length > 0 && guard.above(isFunction);
      return maker ? callsTo(maker) : guard;
    })
    .filter((guard) => argumentsOf(guard).length === 0 || stringsOf(argumentsOf(guard)[0]).includes(name ?? ''))
    .flatMap((guard) => linkTo(guard, { link: 'aspect', confidence: 'likely', through }));
}

export function enhancerLinks(unit: Unit, seed?: Seed): Link[] {
  if (unit.kind === 'wiring') return claim(unit.node) ? wiringLinks(unit, seed ? 'config' : 'aspect') : [];
  const owner = unit.file.text.includes('@nestjs/') ? classOf(unit) : undefined;
  if (!owner) return [];
  if (unit.name === 'validate' || unit.name === 'constructor') return strategyLinks(unit, owner);
  return HOOK.test(unit.name) ? callbackLinks(unit) : [];
}
