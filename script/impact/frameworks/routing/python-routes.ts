// The routes that decorators and calls put on the routers of python-routers.ts.
import { oncePer, unique } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { familyOf } from '../../languages/python/classes.ts';
import { valuesOf } from '../../languages/python/expressions.ts';
import { isPython, moduleOf, PYTHON_FILES } from '../../languages/python/module.ts';
import { argumentOf, argumentsOf, callOf, lastName, receiverOf } from '../../languages/python/nodes.ts';
import { listedIn, textOf } from '../../languages/python/origins.ts';
import { attributesNamed } from '../../languages/python/search.ts';
import { handoversOf } from '../../languages/python/uses.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { type RouterSyntax, Routers } from './python-routers.ts';
import { handlerIn, VERBS, viewsIn } from './python-views.ts';
import { joinPaths, type Part, partsOf, type Route, type RouteTable } from './routes.ts';

export interface Registration {
  paths: (SyntaxNode | undefined)[];
  view?: SyntaxNode;
}

interface RouteSyntax extends RouterSyntax {
  /** The package's name. A project that never spells it has none of these routes. */
  library: string;
  /** Decorators besides those named after a verb. */
  decorators: string[];
  /** The paths that a decorator gives. */
  pathsOf(call: SyntaxNode): (SyntaxNode | undefined)[];
  /** The methods that register a handler by call. */
  registrations: Record<string, (call: SyntaxNode) => Registration>;
  /** Matches the text of any code that makes a router. */
  creations: RegExp;
}

const ARGUMENTS = String.raw`\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`;

export function decoratorRoutes(syntax: RouteSyntax): RouteTable {
  const routers = new Routers(syntax);
  const verbs = [...VERBS, ...syntax.decorators].join('|');
  const decorator = new RegExp(String.raw`^[ \t]*@[\w.]+\.(?:${verbs})(?=\()`, 'gm');
  /** A decorator that is applied by hand: `app.get("/a")(handler)`. */
  const application = new RegExp(String.raw`\.(?:${verbs})(?=${ARGUMENTS}\()`);
  const methods = Object.keys({ ...syntax.mounts, ...syntax.hooks, ...syntax.registrations });
  const wiring = new RegExp(String.raw`\.(${methods.join('|')})\b|${syntax.creations.source}|${application.source}`);
  const isInUse = oncePer((codebase: Codebase) => codebase.search(PYTHON_FILES, syntax.library).length > 0);

  function routesOf(call: SyntaxNode, paths: (SyntaxNode | undefined)[], served: Definition, parts: Part[]): Route[] {
    const router = receiverOf(call);
    const isKnown = routers.isRouter(router);
    if (!router || (!isKnown && (valuesOf(router).length > 0 || !textOf(paths[0])?.startsWith('/')))) return [];
    return routers.placementsOf(router).flatMap((placement) =>
      paths.flatMap((path) =>
        handlersOf(served, call).map((handler) => ({
          ...handler,
          path: joinPaths(...placement.prefixes, textOf(path) ?? ''),
          confidence: placement.isServed ? 'certain' : 'likely',
          parts: [...placement.parts, ...parts],
        })),
      ),
    );
  }

  const decoratedIn = oncePer((file: SourceFile): Route[] =>
    [...file.text.matchAll(decorator)].flatMap(({ 0: text, index }) => {
      const call = moduleOf(file).root.at(index + text.length).parent;
      const [served] = call?.parent?.type === 'decorator' ? moduleOf(file).definitionsAt(call) : [];
      return call && served ? routesOf(call, syntax.pathsOf(call), served, []) : [];
    }),
  );

  const appliedIn = oncePer((file: SourceFile): Route[] =>
    [...file.text.matchAll(new RegExp(application, 'g'))].flatMap(({ 0: text, index }) => {
      const call = moduleOf(file).root.at(index + text.length).parent;
      const outer = call && callOf(call);
      if (!outer) return [];
      const parts = [
        ...partsOf('site', outer),
        ...partsOf('handler', call.field('arguments'), outer.field('arguments')),
      ];
      return viewsIn(argumentsOf(outer)[0]).flatMap(({ view }) => routesOf(call, syntax.pathsOf(call), view, parts));
    }),
  );

  const registered = oncePer((codebase: Codebase): Route[] =>
    Object.entries(syntax.registrations).flatMap(([method, read]) =>
      attributesNamed(method, codebase).flatMap(({ parent: call }) => {
        if (call?.type !== 'call') return [];
        const { paths, view } = read(call);
        const parts = [...partsOf('site', call), ...partsOf('handler', call.field('arguments'))];
        return viewsIn(view).flatMap((each) => routesOf(call, paths, each.view, parts));
      }),
    ),
  );

  return {
    sources: PYTHON_FILES,
    owns: (declaration): declaration is Definition => isPython(declaration) && isInUse(declaration.file.codebase),
    routes: oncePer((codebase) => [
      ...codebase.read(PYTHON_FILES).flatMap((file) => [...decoratedIn(file), ...appliedIn(file)]),
      ...registered(codebase),
    ]),
    routesNear(definition): Route[] {
      const heirs = definition.parent && VERBS.includes(definition.name) ? familyOf(definition.parent) : [];
      const files = unique([definition, ...heirs].map(({ file }) => file));
      const takers =
        definition.kind === 'type' ? [] : handoversOf(definition, application).map(({ node }) => node.file);
      return [
        ...files.flatMap(decoratedIn),
        ...unique(takers).flatMap(appliedIn),
        ...registered(definition.file.codebase),
      ];
    },
    mayWire: ({ node, kind }) => kind !== 'type' && wiring.test(node.text),
  };
}

function handlersOf(served: Definition, call: SyntaxNode): Pick<Route, 'handler' | 'verb' | 'view'>[] {
  const name = lastName(call);
  const listed = listedIn(argumentOf(call, 'methods')).flatMap((verb) => textOf(verb)?.toLowerCase() ?? []);
  const verbs = VERBS.includes(name) ? [name] : listed.length > 0 ? listed : ['get'];
  const owner = served.kind === 'method' ? served.parent : undefined;
  if (served.kind !== 'type') return verbs.map((verb) => ({ handler: served, verb: verb.toUpperCase(), view: owner }));
  return (listed.length > 0 ? listed : VERBS).flatMap((verb) => {
    const handler =
      handlerIn(served, verb) ?? (verbs.includes(verb) ? handlerIn(served, 'dispatch_request') : undefined);
    return handler ? [{ handler, verb: verb.toUpperCase(), view: served }] : [];
  });
}
