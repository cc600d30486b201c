// A router is known by the call that creates it, or by the function that takes it as a parameter.
import { oncePer } from '../../../base/collections.ts';
import { valuesOf } from '../../languages/typescript/evaluate.ts';
import { chainStart, isFunction, isParameter } from '../../languages/typescript/nodes.ts';
import { manifestsAbove } from '../../languages/typescript/projects.ts';
import { lookUp } from '../../languages/typescript/scopes.ts';
import { type Frame, librariesIn, type Value } from '../../languages/typescript/value.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';

const SERVER =
  /^(express|express-promise-router|fastify|fastify-plugin|koa|koa-router|@koa\/router|hono)(?![\w/-])(?!.*(Request|Response|Reply|Context|static|json|urlencoded))/;
const CUSTOMARY_NAME = /^(app|server|fastify|instance|\w*[rR]outer)$/;

const PACKAGE =
  /['"](express(-promise-router)?|fastify(-plugin)?|@fastify\/[\w-]+|koa(-router)?|@koa\/router|hono)['"]/;
const CUSTOMARY_CALL =
  /(\b(app|server|fastify|instance|api)|[rR]outer?s?)(\s*\.\s*(get|post|put|patch|delete|all|route|use|register|addHook)\s*[(<]|\[[^\]\n]+\]\()/;

const namesServer = oncePer((file: SourceFile): boolean => PACKAGE.test(file.text));

/** Told from the text alone. A project that depends on no server has no routers, whatever its variables are called. */
export const mayRegister = oncePer((file: SourceFile): boolean => {
  if (namesServer(file)) return true;
  const manifests = manifestsAbove(file);
  const mayServe = manifests.length === 0 || manifests.some(namesServer);
  return mayServe && !/\.(vue|[jt]sx)$/.test(file.path) && CUSTOMARY_CALL.test(file.text);
});

export function routersAmong(values: Value[]): SyntaxNode[] {
  return librariesIn(values, SERVER).flatMap(({ origin, path }) => (path.includes('(#') ? [] : (origin ?? [])));
}

/** Nothing if the expression is no router. */
export function routersOf(expression: SyntaxNode | undefined, frame?: Frame): SyntaxNode[] {
  if (!expression) return [];
  const start = chainStart(expression);
  const [binding] = start.type === 'identifier' ? lookUp(start) : [];
  const values = valuesOf(expression, frame);
  const isGiven =
    binding?.role === 'parameter' ||
    binding?.above((node) => isParameter(node) || isFunction(node))?.type.endsWith('parameter');
  const taker = isGiven ? binding?.above(isFunction) : undefined;
  const isPlain = start === expression || expression.type === 'call_expression';
  const isServer = librariesIn(values, SERVER).some(
    ({ path }) => !/\.(get|post|put|patch|delete|all|use)\(#/.test(path),
  );
  const isCustomary =
    CUSTOMARY_NAME.test(start.text) &&
    values.every((value) => value.kind === 'library' && /^fastify-|^@fastify|Fastify/.test(value.path));
  if (taker && isPlain && (isServer || isCustomary)) return [taker];
  const created = routersAmong(values);
  return created.length > 0 || !isServer ? created : [expression];
}
