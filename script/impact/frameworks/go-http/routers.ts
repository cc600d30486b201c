// Which router an expression stands for.
import { typeOf } from '../../languages/go/expressions.ts';
import { definitionNamedBy } from '../../languages/go/file.ts';
import type { Flow } from '../../languages/go/flow.ts';
import { embeddedIn, withEmbedded } from '../../languages/go/members.ts';
import { argumentsOf, methodCalled, typeNameIn } from '../../languages/go/nodes.ts';
import { importNamedBy, localBinderOf } from '../../languages/go/scopes.ts';
import { textOf } from '../../languages/go/texts.ts';
import { type Type, underlying } from '../../languages/go/types.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { type Part, partsOf } from '../routing/routes.ts';
import { LIBRARIES, type Library, NET_HTTP } from './libraries.ts';

export interface Router {
  library: Library;
  /** The expression that makes it. The default mux of net/http has none. */
  site?: SyntaxNode;
  /** The calls that lead to the site. */
  stack: SyntaxNode[];
  parent?: Router;
  prefix: string;
  parts: Part[];
  /** It comes from code that cannot be seen, so a prefix may be missing. */
  isAssumed?: boolean;
}

/** The result of a lookup, with the code that it passed through as parts of the route. */
export function traced<Result>(flow: Flow, role: Part['role'], lookUp: () => Result): [Result, Part[]] {
  const mark = flow.trail.length;
  const result = lookUp();
  const nodes = flow.trail.splice(mark).map((node) => (role === 'site' && node.field('function')) || node);
  return [result, partsOf(role, ...nodes)];
}

export function layersOf(nodes: SyntaxNode[], flow: Flow): Part[] {
  const lists = nodes.filter(({ type }) => type === 'variadic_argument');
  return [
    ...partsOf('layer', ...lists),
    ...flow.spread(nodes).flatMap((node) => traced(flow, 'layer', () => flow.originOf(node))[1]),
  ];
}

function libraryOfRouter(type: Type | undefined): Library | undefined {
  const names = withEmbedded(type).flatMap((each) => (each.kind === 'library' ? [each.name] : []));
  return LIBRARIES.find(({ path, routers }) => names.some((name) => path.test(name) && routers.test(name)));
}

/** False for what surely is no router, which spares following it back. */
export function mayBeRouter(node: SyntaxNode): boolean {
  const types = withEmbedded(typeOf(node));
  const isOfLibrary = (type: Type): boolean =>
    type.kind === 'library' && LIBRARIES.some(({ path }) => path.test(type.name));
  const imported = importNamedBy(node);
  return imported ? imported.path === 'net/http' : types.length === 0 || types.some(isOfLibrary);
}

export function routerOf(node: SyntaxNode | undefined, flow: Flow): Router | undefined {
  if (!node || !mayBeRouter(node) || flow.isSpent()) return undefined;
  if (importNamedBy(node) || node.text === 'http.DefaultServeMux')
    return { library: NET_HTTP, stack: [], prefix: '', parts: [] };
  const [origin, sites] = traced(flow, 'site', () => flow.originOf(node));
  const router =
    routerMadeBy(origin, flow) ??
    embeddedValues(origin, flow)
      .map((value) => routerOf(value, flow))
      .find(Boolean);
  if (router) return { ...router, parts: [...router.parts, ...sites] };
  const library = libraryOfRouter(typeOf(node));
  const site = (origin.type === 'identifier' && localBinderOf(origin)) || origin;
  return library && { library, site, stack: [], prefix: '', parts: sites, isAssumed: true };
}

function routerMadeBy(origin: SyntaxNode, flow: Flow): Router | undefined {
  if (origin.type === 'identifier') {
    // In `r.Route("/orders", func(r chi.Router) {…})`, the parameter is the router that the call makes.
    const list = localBinderOf(origin)?.parent?.parent;
    const entry = list?.role === 'parameters' && list.parent ? flow.entryOf(list.parent) : undefined;
    const call = entry?.parent?.type === 'argument_list' ? entry.parent.parent : undefined;
    return call && groupMadeBy(call, flow);
  }
  if (origin.type !== 'call_expression') return undefined;
  const { receiver } = methodCalled(origin);
  const library =
    importNamedBy(receiver) && !importNamedBy(receiver)?.files ? libraryOfRouter(typeOf(origin)) : undefined;
  if (library) return { library, site: origin, stack: flow.stackOf(origin), prefix: '', parts: [] };
  const result = flow.resultOf(origin);
  return result ? routerOf(result, flow) : groupMadeBy(origin, flow);
}

function groupMadeBy(call: SyntaxNode, flow: Flow): Router | undefined {
  const { receiver, name } = methodCalled(call);
  const parent = importNamedBy(receiver) ? undefined : routerOf(receiver, flow);
  if (!parent || name === 'Use' || Object.hasOwn(parent.library.registrations, name)) return parent;
  if (!Object.hasOwn(parent.library.groups, name)) return undefined;
  const given = argumentsOf(call);
  const hasPrefix = parent.library.groups[name]?.hasPrefix;
  const [prefix, address] = traced(flow, 'address', () => (hasPrefix ? textOf(given[0], flow) : ''));
  const takesRoutes = name === 'Route' || (name === 'Group' && !hasPrefix);
  const layers = takesRoutes ? [] : layersOf(given.slice(hasPrefix ? 1 : 0), flow);
  const parts = [...partsOf('site', call.field('function')), ...address, ...layers];
  return { library: parent.library, site: call, stack: flow.stackOf(call), parent, prefix, parts };
}

/** What the struct's embedded fields are set to, such as a router or an `http.Handler`. */
export function embeddedValues(node: SyntaxNode, flow: Flow): SyntaxNode[] {
  const literal = underlying(typeOf(node));
  return (literal?.kind === 'literal' ? embeddedIn(literal.node) : []).flatMap((field) => {
    const name = typeNameIn(field.field('type'));
    const definition = name && definitionNamedBy(name);
    return (definition && flow.storedIn(definition)) ?? [];
  });
}
