// Joins registrations, mounts and middleware into routes.
import { oncePer } from '../../../base/collections.ts';
import { isFunction } from '../../languages/go/nodes.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { joinPaths, type Part, type Route } from '../routing/routes.ts';
import { middlewareOf, mountsOf, type Registered, registrationsAt, type Step } from './registrations.ts';

interface Placement {
  paths: string[];
  /** From the outermost router inwards. */
  steps: Step[];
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

function placementsOf(step: Step, path: string, call: SyntaxNode, above: Registered[]): Placement[] {
  const { on } = step;
  const mounts = on && !on.parent ? (mountsOf(call.file.codebase).get(on.site) ?? []) : [];
  const outer = on?.parent
    ? placementsOf({ on: on.parent, stack: on.stack, parts: [] }, on.prefix, call, above)
    : mounts.flatMap((mount) =>
        above.includes(mount) ? [] : placementsOf(mount, mount.path, call, [...above, mount]),
      );
  return (outer.length > 0 ? outer : [{ paths: [], steps: [] }]).map(({ paths, steps }) => ({
    paths: [...paths, path],
    steps: [...steps, step],
  }));
}

function partsOfStep({ on, stack, parts }: Step, call: SyntaxNode): Part[] {
  if (!on) return parts;
  const added = middlewareOf(call.file.codebase).get(on.site) ?? [];
  const applied = added.filter((use) => !on.library.isOrdered || runsBefore(use.stack, stack));
  return [...on.parts, ...applied.flatMap((use) => use.parts), ...parts];
}

export const routesAt = oncePer((call: SyntaxNode): Route[] =>
  registrationsAt(call).flatMap((registered) => {
    const { handler } = registered.target;
    if (!handler) return [];
    return placementsOf(registered, registered.path, call, []).flatMap(({ paths, steps }) =>
      registered.verbs.map(
        (verb): Route => ({
          handler,
          verb,
          path: joinPaths(...paths.map((path) => (path === '/' && registered.on?.library.isSlashOptional ? '' : path))),
          confidence: steps[0]?.on?.isAssumed ? 'likely' : 'certain',
          // Most questions want only the label, which needs no search for middleware.
          get parts(): Part[] {
            return steps.flatMap((step) => partsOfStep(step, call));
          },
        }),
      ),
    );
  }),
);
