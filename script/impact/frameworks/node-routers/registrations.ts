import { oncePer } from '../../../base/collections.ts';
import { unitNamedBy } from '../../languages/typescript/aliases.ts';
import { stringsOf, textsOf, turnsAround, valuesOf } from '../../languages/typescript/evaluate.ts';
import {
  argumentsOf,
  calledName,
  calleeOf,
  isCall,
  isFunction,
  propertyIn,
  receiverOf,
  unwrap,
} from '../../languages/typescript/nodes.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import { unitAt } from '../../languages/typescript/units.ts';
import { UNKNOWN_PART } from '../../requests.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { mayRegister, routersOf } from './routers.ts';

export const ROUTE_METHODS = ['post', 'put', 'patch', 'route', 'delete', 'get', 'head', 'options', 'all'];
const SET_UP = /^(use|register|addHook|setErrorHandler|param|decorate\w*|listen)$/;

export interface Route {
  call: SyntaxNode;
  verbs: string[];
  paths: string[];
  handler?: SyntaxNode;
}

/** The `/orders` of `router.route('/orders').get(a).post(b)`. */
function chainedPath(call: SyntaxNode): SyntaxNode | undefined {
  const earlier = receiverOf(call);
  if (!earlier || !isCall(earlier)) return undefined;
  return calledName(earlier) === 'route' && argumentsOf(earlier).length === 1
    ? argumentsOf(earlier)[0]
    : chainedPath(earlier);
}

function pathsOf(path: SyntaxNode | undefined): string[] {
  if (path?.type === 'regex') return [path.text.slice(1, -1).replace(/[\\^$]/g, '')];
  const known = stringsOf(path).filter((text) => text !== UNKNOWN_PART);
  return known.length > 0 ? known : ['*'];
}

/** Evaluating every `a.get(b, c)` would parse much of the project. */
function mayBeRouter(call: SyntaxNode): boolean {
  const receiver = receiverOf(call);
  return !!receiver && mayRegister(call.file) && routersOf(receiver).length > 0;
}

/** One method, or for `app[verb](path, handler)` in a loop over verbs, all of them. */
function methodsCalledBy(call: SyntaxNode): string[] {
  if (call.type !== 'call_expression') return [];
  const index = calleeOf(call)?.field('index');
  if (!index) return [calledName(call)];
  if (!mayBeRouter(call)) return [];
  // A table that gives each verb its own path would make routes of every pairing.
  const paths = new Set(turnsAround(call).map((turn) => textsOf(argumentsOf(call)[0], turn).join()));
  return paths.size === 1 ? stringsOf(index).map((verb) => verb.toLowerCase()) : [];
}

export const routeAt = oncePer((call: SyntaxNode): Route | undefined => {
  const methods = methodsCalledBy(call).filter((method) => ROUTE_METHODS.includes(method));
  if (methods.length === 0 || !mayRegister(call.file)) return undefined;
  const given = argumentsOf(call).map(unwrap);
  const last = given.at(-1);
  if (methods[0] === 'route') {
    const verbs = propertyIn(last, 'method');
    if (!verbs || !mayBeRouter(call)) return undefined;
    const paths = pathsOf(propertyIn(last, 'url') ?? propertyIn(last, 'path'));
    return {
      call,
      verbs: stringsOf(verbs).map((verb) => verb.toUpperCase()),
      paths,
      handler: propertyIn(last, 'handler'),
    };
  }
  const path = chainedPath(call) ?? (given.length > 1 ? given[0] : undefined);
  const handler =
    last?.type === 'object' ? propertyIn(last, 'handler') : last?.type === 'array' ? last.children.at(-1) : last;
  if (!path || !handler || !mayBeRouter(call)) return undefined;
  const verbs = methods.map((method) => (method === 'all' ? 'ANY' : method.toUpperCase()));
  return { call, verbs, paths: pathsOf(path), handler };
});

export const isSetUp = oncePer((call: SyntaxNode): boolean => {
  if (call.type !== 'call_expression') return false;
  const isMount = calledName(call) === 'route' && argumentsOf(call).length === 2;
  return (isMount || SET_UP.test(calledName(call))) && mayBeRouter(call);
});

export function claim(call: SyntaxNode): string | undefined {
  const route = routeAt(call);
  if (route) return `${route.verbs} ${route.paths}`.replaceAll('\0', '*');
  if (!isSetUp(call)) return undefined;
  const [first] = argumentsOf(call);
  return `${calledName(call)} ${first && !isFunction(first) ? (/^['"`]?([\w$./:*-]*)/.exec(first.text)?.[1] ?? '') : ''}`.trim();
}

/** Looks behind `list.bind(orders)` and wrappers such as `catchErrors(list)`. */
function unwrapHandler(handler: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!handler || !isCall(handler)) return handler;
  const inner = calledName(handler) === 'bind' ? receiverOf(handler) : argumentsOf(handler)[0];
  return inner && (isCall(inner) || valuesOf(inner).some(({ kind }) => kind === 'function'))
    ? unwrapHandler(inner)
    : undefined;
}

/** The named function that serves a route, or the registration itself if the function is written in it. */
export const handlerOf = oncePer(
  (route: Route): Unit => unitNamedBy(unwrapHandler(route.handler)) ?? (unitAt(route.call) as Unit),
);
