// Reads the calls that register a handler, mount a router or add middleware.
import { groupBy, oncePer, unique } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { goFileOf } from '../../languages/go/file.ts';
import { explore, type Flow } from '../../languages/go/flow.ts';
import { argumentsOf, callOf, methodCalled } from '../../languages/go/nodes.ts';
import { GO_FILES, headerOf } from '../../languages/go/packages.ts';
import { textOf } from '../../languages/go/texts.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { type Part, partsOf } from '../routing/routes.ts';
import { type Target, targetOf } from './handlers.ts';
import { LIBRARIES } from './libraries.ts';
import { layersOf, type Router, routerOf, traced } from './routers.ts';

/** A call on a router. A server's own handler is on none. */
export interface Step {
  on?: Router;
  stack: SyntaxNode[];
  parts: Part[];
}

export interface Registered extends Step {
  verbs: string[];
  path: string;
  target: Target;
}

export const REGISTRATIONS = unique(LIBRARIES.flatMap(({ registrations }) => Object.keys(registrations)));
/** The registrations that can take a whole router. */
const MOUNTS = ['Mount', 'Handle', 'HandleFunc', 'Any'];
const SERVERS = ['ListenAndServe', 'ListenAndServeTLS', 'Serve'];
const TWO_ARGUMENTS = /^\((?:[^,()]|\([^()]*\))*,/;
/** In net/http, a verb and a host may come before the path, and `{$}` only marks its end. */
const PATTERN = /^(?:([A-Z]+)\s+)?(?:[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?=\/))?(.*?)(?:\{\$\})?$/s;
const PATH_FIRST = /^\(\s*"([A-Z]+ )?\//;

/** The names that pass a test of the text after them. It rules out most calls of `Get` without parsing. */
function namesIn(codebase: Codebase, word: string, passes: (rest: string, file: SourceFile) => boolean): SyntaxNode[] {
  return codebase.search(GO_FILES, word).flatMap((file) =>
    goFileOf(file)
      .offsetsOf(word)
      .filter((offset) => passes(file.text.slice(offset + word.length), file))
      .flatMap((offset) => goFileOf(file).root.at(offset).parent ?? []),
  );
}

export function callsNamed(names: string[], codebase: Codebase): SyntaxNode[] {
  return names.flatMap((name) => {
    const libraries = LIBRARIES.filter(({ registrations }) => Object.hasOwn(registrations, name));
    const hasLibrary = (file: SourceFile): boolean =>
      headerOf(file).imports.some((each) => libraries.some(({ path }) => path.test(each.path)));
    const mayRegister = (rest: string, file: SourceFile): boolean =>
      TWO_ARGUMENTS.test(rest) && (PATH_FIRST.test(rest) || hasLibrary(file));
    const passes = libraries.length > 0 ? mayRegister : (rest: string): boolean => rest.startsWith('(');
    return namesIn(codebase, name, passes).flatMap((callee) => callOf(callee) ?? []);
  });
}

export const registrationsAt = oncePer((call: SyntaxNode) => explore((flow) => registeredBy(call, flow)));

/** By the site of the router that they add to. */
export const middlewareOf = oncePer((codebase: Codebase) => {
  const steps = callsNamed(['Use'], codebase).flatMap((call) => explore((flow) => usedBy(call, flow)));
  return groupBy(steps, ({ on }) => on?.site);
});

/** By the site of the router that is mounted. */
export const mountsOf = oncePer((codebase: Codebase) => {
  const served = [
    ...callsNamed(SERVERS, codebase).map((call) => argumentsOf(call).at(-1)),
    ...namesIn(codebase, 'Handler', (rest) => rest.startsWith(':')).map((key) => key.parent?.field('value')),
  ];
  const mounts = [
    ...callsNamed(MOUNTS, codebase).flatMap(registrationsAt),
    ...served.flatMap((node) => explore((flow) => servedBy(node, flow))),
  ];
  return groupBy(
    mounts.filter(({ target }) => target.router),
    ({ target }) => target.router?.site,
  );
});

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
  const [, verb, written = ''] = pattern.match(PATTERN) ?? [];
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
function servedBy(node: SyntaxNode | undefined, flow: Flow): Registered[] {
  const target = targetOf(node, flow);
  return target?.router ? [{ stack: [], parts: target.parts, verbs: [], path: target.stripped ?? '', target }] : [];
}
