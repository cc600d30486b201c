// Routes that are built in code, as a `RouterFunction` of WebFlux or Spring MVC.

import { oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { callAt } from '../../languages/java/calls.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import { constantOf } from '../../languages/java/constants.ts';
import { implementationsOf } from '../../languages/java/members.ts';
import { invocationsIn } from '../../languages/java/mentions.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { argumentsOf, calledName } from '../../languages/java/nodes.ts';
import { holderOf } from '../../languages/java/places.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { joinPaths, type Route } from './routes.ts';

const VERBS = ['GET', 'POST', 'PUT', 'DELETE', 'PATCH', 'HEAD', 'OPTIONS'];

export interface FunctionalRoute {
  route: Route;
  /** For a lambda that does the work itself, the method that builds the router. */
  handler: JavaMethod;
  router: JavaMethod;
}

export const routerFilesOf = oncePer((codebase: Codebase) => filesMentioning(codebase, 'RouterFunction'));

const isFunction = ({ type }: SyntaxNode): boolean => type === 'lambda_expression' || type === 'method_reference';

/** The verb and the path that a predicate such as `GET("/a").and(accept(JSON))` asks for. */
function askedBy(predicate: SyntaxNode | undefined): Partial<Route> {
  if (!predicate || isFunction(predicate)) return {};
  const written = constantOf(predicate);
  if (written !== undefined) return { path: written };
  const calls = [predicate, ...predicate.descendants()].filter(({ type }) => type === 'method_invocation');
  const located = calls.find((call) => [...VERBS, 'path'].includes(calledName(call)));
  const [path] = located ? argumentsOf(located) : [];
  const verb = VERBS.find((each) => new RegExp(`\\b${each}\\b`).test(predicate.text));
  return { verb, path: path && (constantOf(path) ?? `{${path.text}}`) };
}

/** What the `nest` and `path` calls around the node put before its path. */
function prefixAt(node: SyntaxNode): string {
  const list = node.above(({ type }) => type === 'argument_list');
  const call = list?.parent;
  if (!call) return '';
  const own = /^(nest|andNest|path)$/.test(calledName(call)) ? askedBy(list.children[0]).path : undefined;
  return joinPaths(prefixAt(call), own ?? '');
}

/** The methods that a method reference names, or that a lambda hands its request to. */
function methodsBehind(handler: SyntaxNode): JavaMethod[] {
  const body = handler.field('body');
  const forwards = body && argumentsOf(body).some(({ text }) => text === handler.field('parameters')?.text);
  const call = handler.type === 'method_reference' ? handler : forwards ? body : undefined;
  return (call ? callAt(call).targets : []).flatMap((target) =>
    target.isAbstract ? implementationsOf(target) : target,
  );
}

function routesAt(call: SyntaxNode): FunctionalRoute[] {
  const [router, args] = [holderOf(call), argumentsOf(call)];
  const isVerb = VERBS.includes(calledName(call));
  const given = args.find(isFunction) ?? (args.length > 1 ? args.at(-1) : undefined);
  if (!given || !(router instanceof JavaMethod)) return [];
  const asked = askedBy(args[0]);
  const path = joinPaths(prefixAt(call), asked.path ?? '').replace(/(?<=.)\/$/, '');
  const route = { verb: isVerb ? calledName(call) : (asked.verb ?? 'ANY'), path };
  const methods = methodsBehind(given).filter(({ cls }) => !cls.isLibrary);
  return (methods.length > 0 ? methods : [router]).map((handler) => ({ route, handler, router }));
}

export const functionalRoutesIn = oncePer((file: SourceFile): FunctionalRoute[] =>
  [...VERBS, 'route', 'andRoute'].flatMap((name) => invocationsIn(file, name)).flatMap(routesAt),
);

export function functionalRoutesOf(method: JavaMethod): Route[] {
  return routerFilesOf(method.file.codebase)
    .filter((file) => file.text.includes(method.name))
    .flatMap(functionalRoutesIn)
    .filter(({ handler }) => handler === method)
    .map(({ route }) => route);
}
