// Builds the table of routes from every call that registers a handler, mounts a router or adds middleware.
import { groupBy, oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { goFileOf } from '../../languages/go/file.ts';
import { explore, type Flow } from '../../languages/go/flow.ts';
import { argumentsOf, callOf, isFunction, methodCalled } from '../../languages/go/nodes.ts';
import { GO_FILES, headerOf } from '../../languages/go/packages.ts';
import { textOf } from '../../languages/go/texts.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { joinPaths, type Part, partsOf, type Route } from '../routing/routes.ts';
import { type Target, targetOf } from './handlers.ts';
import { LIBRARIES } from './libraries.ts';
import { layersOf, type Router, routerOf, traced } from './routers.ts';

/** A call on a router. A server's own handler is on none. */
interface Step {
  on?: Router;
  stack: SyntaxNode[];
  parts: Part[];
}

interface Registered extends Step {
  verbs: string[];
  path: string;
  target: Target;
}

const METHODS = new Set(LIBRARIES.flatMap(({ registrations }) => Object.keys(registrations)));
/** A registration has at least two arguments, which rules out most calls of `Get` without parsing. */
const CALL = new RegExp(String.raw`\.\s*(?:Use|(?:${[...METHODS].join('|')})(?=\((?:[^,()]|\([^()]*\))*,))(?=\()`, 'g');
const SERVED = /\bHandler(?=:)|\.(?:ListenAndServe(?:TLS)?|Serve)(?=\()/g;

function nodesMatching(file: SourceFile, pattern: RegExp): SyntaxNode[] {
  const imports = headerOf(file).imports.map(({ path }) => path);
  const libraries = LIBRARIES.filter(({ path }) => imports.some((each) => path.test(each)));
  return [...file.text.matchAll(pattern)].flatMap(({ 0: text, index }) => {
    const end = index + text.length;
    const name = text.replace(/\W/g, '');
    const isOfLibrary = libraries.some(({ registrations }) => Object.hasOwn(registrations, name) || !METHODS.has(name));
    const looksLikeRoute = name === 'Use' || /^\(\s*"([A-Z]+ )?\//.test(file.text.slice(end, end + 16));
    return isOfLibrary || looksLikeRoute ? (goFileOf(file).root.at(end - 1).parent ?? []) : [];
  });
}

function registeredBy(call: SyntaxNode, flow: Flow): Registered[] {
  const { receiver, name } = methodCalled(call);
  const on = routerOf(receiver, flow);
  const registration = on && Object.hasOwn(on.library.registrations, name) ? on.library.registrations[name] : undefined;
  if (!on || !registration) return [];
  const [verbNode, pathNode, ...rest] = registration.verb ? [undefined, ...argumentsOf(call)] : argumentsOf(call);
  const handlers = flow.spread(rest.filter((node) => node !== undefined));
  const target = targetOf(on.library.isHandlerFirst ? handlers.shift() : handlers.pop(), flow);
  if (!target) return [];
  const [[pattern = '', ...listed], address] = traced(flow, 'address', () =>
    [pathNode, ...verbNodesOf(call, verbNode, flow)].map((node) => textOf(node, flow)),
  );
  const [, verb, written = ''] = pattern.match(/^(?:([A-Z]+)\s+)?(.*)$/s) ?? [];
  const verbs = verb
    ? [verb]
    : listed.length > 0
      ? listed.map((each) => each.toUpperCase() || 'ANY')
      : [registration.verb ?? 'ANY'];
  const path = target.router ? (registration.stripsPath ? written : (target.stripped ?? '')) : written;
  const parts = [...partsOf('site', call.field('function')), ...address, ...layersOf(handlers, flow), ...target.parts];
  return [{ on, stack: flow.stackOf(call), parts, verbs, path, target }];
}

/** The first argument, the elements of `Match`'s list, or the arguments of a `.Methods(…)` that follows. */
function verbNodesOf(call: SyntaxNode, first: SyntaxNode | undefined, flow: Flow): SyntaxNode[] {
  if (first) return methodCalled(call).name === 'Match' ? flow.elementsOf(first) : [first];
  const next = call.parent && callOf(call.parent);
  if (!next) return [];
  return methodCalled(next).name === 'Methods' ? flow.spread(argumentsOf(next)) : verbNodesOf(next, undefined, flow);
}

function usedBy(call: SyntaxNode, flow: Flow): Step[] {
  const on = routerOf(methodCalled(call).receiver, flow);
  return on ? [{ on, parts: layersOf(argumentsOf(call), flow), stack: flow.stackOf(call) }] : [];
}

/** `http.ListenAndServe(addr, logged(mux))` puts middleware around a whole router. */
function servedBy(node: SyntaxNode, flow: Flow): Registered[] {
  const call = callOf(node);
  const target = targetOf(call ? argumentsOf(call).at(-1) : node.parent?.field('value'), flow);
  return target?.router ? [{ stack: [], parts: target.parts, verbs: [], path: target.stripped ?? '', target }] : [];
}

/** True unless both run in one function, and the first comes later. */
function runsBefore(one: SyntaxNode[], other: SyntaxNode[]): boolean {
  const functionOf = (node: SyntaxNode): SyntaxNode | undefined =>
    node.above((outer) => isFunction(outer) && !!outer.field('name'));
  for (const node of one) {
    const peer = other.find((each) => functionOf(each) === functionOf(node));
    if (peer) return node.end <= peer.end;
  }
  return true;
}

export const goRoutes = oncePer((codebase: Codebase): Route[] => {
  const files = codebase.read(GO_FILES);
  const calls = files.flatMap((file) => nodesMatching(file, CALL)).flatMap((callee) => callOf(callee) ?? []);
  const isUse = (call: SyntaxNode): boolean => methodCalled(call).name === 'Use';
  const uses = groupBy(
    calls.filter(isUse).flatMap((call) => explore((flow) => usedBy(call, flow))),
    ({ on }) => on?.site,
  );
  const registered = [
    ...calls.filter((call) => !isUse(call)).flatMap((call) => explore((flow) => registeredBy(call, flow))),
    ...files.flatMap((file) => nodesMatching(file, SERVED)).flatMap((node) => explore((flow) => servedBy(node, flow))),
  ];
  const mounts = groupBy(
    registered.filter(({ target }) => target.router),
    ({ target }) => target.router?.site,
  );

  type Placement = { paths: string[]; parts: Part[]; isAssumed?: boolean };
  function placementsOf({ on, stack, parts }: Step, path: string, above: Registered[]): Placement[] {
    if (!on) return [{ paths: [path], parts }];
    const applied = (uses.get(on.site) ?? []).filter((use) => !on.library.isOrdered || runsBefore(use.stack, stack));
    const mounted = (mounts.get(on.site) ?? []).filter((mount) => !above.includes(mount));
    const outer = on.parent
      ? placementsOf({ on: on.parent, stack: on.stack, parts: [] }, on.prefix, above)
      : mounted.flatMap((mount) => placementsOf(mount, mount.path, [...above, mount]));
    const own = [...on.parts, ...applied.flatMap((use) => use.parts), ...parts];
    return (outer.length > 0 ? outer : [{ paths: [], parts: [], isAssumed: on.isAssumed }]).map((each) => ({
      ...each,
      paths: [...each.paths, path],
      parts: [...each.parts, ...own],
    }));
  }

  return registered.flatMap((each) => {
    const { handler } = each.target;
    if (!handler) return [];
    return placementsOf(each, each.path, []).flatMap(({ paths, parts, isAssumed }) =>
      each.verbs.map(
        (verb): Route => ({
          handler,
          verb,
          path: joinPaths(...paths),
          confidence: isAssumed ? 'likely' : 'certain',
          parts,
        }),
      ),
    );
  });
});
