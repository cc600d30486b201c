// Finds registrations by their text.
import { oncePer, unique } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { loads } from '../../languages/typescript/modules.ts';
import { callOf } from '../../languages/typescript/nodes.ts';
import { manifestsAbove } from '../../languages/typescript/projects.ts';
import { methodCallsIn, occurrencesIn, scriptsWith } from '../../languages/typescript/tree.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { ROUTE_METHODS, type Route, routeAt } from './registrations.ts';
import { mayRegister } from './routers.ts';

const CALLED = /(?<=\.\s*)\w+\s*[(<]/y;
/** A route is given more than one plain argument, unless it follows `.route(path)`. */
const LIKE_A_ROUTE = /(?<=\.\s*)\w+\s*(?:<|\([^()]*[,(])|(?<=\)\s*\.\s*)\w+\s*\(/y;
const COMPUTED_CALL = /\w+\[[^\]\n]+\]\(/y;
const ROUTER_NAMES = ['app', 'router', 'server', 'fastify'];

function filesWith(codebase: Codebase, words: string[], context: RegExp): SourceFile[] {
  return words.flatMap((word) => scriptsWith(codebase, word, context)).filter(mayRegister);
}

export function callsNamed(codebase: Codebase, methods: string[]): SyntaxNode[] {
  return methods.flatMap((method) =>
    filesWith(codebase, [method], CALLED).flatMap((file) => methodCallsIn(file, method, CALLED)),
  );
}

/** The calls like `app[verb](…)`. */
function computedCallsIn(file: SourceFile): SyntaxNode[] {
  return ROUTER_NAMES.flatMap((name) => occurrencesIn(file, name, COMPUTED_CALL))
    .flatMap((node) => node.above(({ type }) => type === 'subscript_expression') ?? [])
    .flatMap((callee) => callOf(callee) ?? []);
}

const filesLikeRoutersIn = oncePer((codebase: Codebase): SourceFile[] =>
  unique([...filesWith(codebase, ROUTE_METHODS, LIKE_A_ROUTE), ...filesWith(codebase, ROUTER_NAMES, COMPUTED_CALL)]),
);

const routesOf = oncePer((file: SourceFile): Route[] =>
  [...ROUTE_METHODS.flatMap((method) => methodCallsIn(file, method, LIKE_A_ROUTE)), ...computedCallsIn(file)].flatMap(
    (call) => routeAt(call) ?? [],
  ),
);

export function routesIn(codebase: Codebase): Route[] {
  return filesLikeRoutersIn(codebase).flatMap(routesOf);
}

/** Spares the search for a handler's registration in a package that neither has routes nor is loaded by any. */
export const isNearRoutes = oncePer((file: SourceFile): boolean =>
  filesLikeRoutersIn(file.codebase).some(
    (other) =>
      (manifestsAbove(other)[0] === manifestsAbove(file)[0] || loads(other, file)) && routesOf(other).length > 0,
  ),
);
