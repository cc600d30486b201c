// Routers that take handlers by decorator and are mounted on one another, as in FastAPI and Flask.
import { groupBy, oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { valuesOf } from '../../languages/python/expressions.ts';
import { moduleOf } from '../../languages/python/module.ts';
import { argumentsOf, lastName, receiverOf } from '../../languages/python/nodes.ts';
import { inEachTurn, libraryNamesOf, originsOf, textOf } from '../../languages/python/origins.ts';
import { fileThatMakes } from '../../languages/python/provenance.ts';
import { attributesNamed } from '../../languages/python/search.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { type Part, partsOf } from './routes.ts';

export interface Mount {
  parent?: SyntaxNode;
  child?: SyntaxNode;
  prefix?: SyntaxNode;
  /** The prefix, if given, takes the place of the child's own. */
  replacesPrefix?: boolean;
  layers?: SyntaxNode[];
}

export interface RouterSyntax {
  /** Matches the library's name for a router or application object. */
  routers: RegExp;
  applications: RegExp;
  /** What the call that makes a router says about it. */
  creation(call: SyntaxNode): Omit<Mount, 'child'>;
  mounts: Record<string, (call: SyntaxNode) => Mount>;
  /** The methods that add a layer, by call or as a decorator. */
  hooks: Record<string, { isGlobal?: boolean; onlyOnError?: boolean }>;
}

export interface Placement {
  prefixes: string[];
  parts: Part[];
  /** False if no application is seen to include the router. */
  isServed: boolean;
}

export class Routers {
  constructor(private readonly syntax: RouterSyntax) {}

  isRouter(node: SyntaxNode | undefined): boolean {
    return libraryNamesOf(node).some((name) => this.syntax.routers.test(name));
  }

  /** Every place at which the router that the expression names is served. */
  placementsOf(node: SyntaxNode, below: SyntaxNode[] = []): Placement[] {
    return originsOf(node).flatMap((router) => (below.includes(router) ? [] : this.place(router, [...below, router])));
  }

  private place(router: SyntaxNode, below: SyntaxNode[]): Placement[] {
    const { codebase } = router.file;
    const made = router.type === 'call' ? this.syntax.creation(router) : {};
    const isSubclass = valuesOf(router).some(({ kind }) => kind === 'instance');
    const own = [
      ...partsOf('site', router),
      ...partsOf('layer', ...(made.layers ?? []), isSubclass ? router.field('function') : undefined),
      ...(this.layers(codebase).get(router) ?? []).map(({ part }) => part),
    ];
    const mounts: (Mount & { call?: SyntaxNode })[] = this.mounts(codebase).filter(
      ({ child, madeIn = router.file }) => madeIn === router.file && originsOf(child).includes(router),
    );
    if (this.isRouter(made.parent)) mounts.push({ parent: made.parent });
    const placements = mounts.flatMap(({ parent, prefix, replacesPrefix, layers = [], call }) => {
      const prefixes = prefix && replacesPrefix ? [prefix] : [prefix, made.prefix];
      const parts = [
        ...partsOf('site', call),
        ...partsOf('address', ...prefixes),
        ...partsOf('layer', ...layers),
        ...own,
      ];
      return (parent ? this.placementsOf(parent, below) : []).map((outer) => ({
        prefixes: [...outer.prefixes, ...prefixes.map((node) => textOf(node) ?? '')],
        parts: [...outer.parts, ...parts],
        isServed: outer.isServed,
      }));
    });
    if (placements.length > 0) return placements;
    const everywhere = (this.layers(codebase).get(undefined) ?? []).map(({ part }) => part);
    const isServed = libraryNamesOf(router).some((name) => this.syntax.applications.test(name));
    return [
      {
        prefixes: [textOf(made.prefix) ?? ''],
        parts: [...everywhere, ...partsOf('address', made.prefix), ...own],
        isServed,
      },
    ];
  }

  private readonly mounts = oncePer((codebase: Codebase) =>
    Object.entries(this.syntax.mounts).flatMap(([method, read]) =>
      attributesNamed(method, codebase).flatMap(({ parent: call }) => {
        const mount = call?.type === 'call' ? read(call) : {};
        return inEachTurn([mount.child, mount.prefix]).map(([child, prefix]) => ({
          ...mount,
          child,
          prefix,
          call,
          madeIn: fileThatMakes(child),
        }));
      }),
    ),
  );

  /** By router. Those for every route of the application are listed under `undefined`. */
  private readonly layers = oncePer((codebase: Codebase) => {
    const layers = Object.entries(this.syntax.hooks).flatMap(([method, { isGlobal, onlyOnError }]) =>
      attributesNamed(method, codebase).flatMap((attribute) => {
        const node = attribute.parent?.type === 'call' ? attribute.parent : attribute;
        const isDecorator = node.parent?.type === 'decorator';
        const isUsed = isDecorator || (lastName(node) === method && argumentsOf(node).length > 0);
        const runs = isDecorator ? moduleOf(node.file).definitionsAt(node)[0] : undefined;
        const confidence = onlyOnError ? 'possible' : 'certain';
        const part: Part = {
          node: isDecorator ? node : (node.field('arguments') ?? node),
          role: 'layer',
          runs,
          confidence,
        };
        const receiver = isUsed ? receiverOf(attribute) : undefined;
        const routers = originsOf(receiver).filter((router) => this.isRouter(router));
        return routers.map((router) => ({ router: isGlobal ? undefined : router, part }));
      }),
    );
    return groupBy(layers, ({ router }) => router);
  });
}
