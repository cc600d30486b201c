// A controller serves only while a module lists it.
import { oncePer } from '../../../base/collections.ts';
import type { Link, Seed } from '../../analyser.ts';
import { mentionsOf } from '../../languages/typescript/classes.ts';
import { isInType } from '../../languages/typescript/effects.ts';
import { valuesOf } from '../../languages/typescript/evaluate.ts';
import { asUnit } from '../../languages/typescript/framework.ts';
import { propertyIn } from '../../languages/typescript/nodes.ts';
import { scriptsWith } from '../../languages/typescript/tree.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import { unitAt } from '../../languages/typescript/units.ts';
import { itemsOf } from '../../languages/typescript/value.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { nestDecorators } from './decorators.ts';
import { routesOf } from './routes.ts';

const LISTED = /(?<=(?<!\/\/.*)controllers:\s*\[[\w$\s,]*)/y;

/** Any use of the class counts, since a list may be put together anywhere. The text mostly decides. */
export const isListed = oncePer((controller: SyntaxNode): boolean => {
  const { codebase } = controller.file;
  const name = controller.field('name')?.text;
  if (!name) return true;
  return (
    scriptsWith(codebase, name, LISTED).length > 0 ||
    scriptsWith(codebase, 'Module', /@Module\(/).length === 0 ||
    mentionsOf(controller).some((node) => !isInType(node))
  );
});

function controllersOf(module: Unit | undefined): Unit[] {
  const [options] = nestDecorators(module?.node, /^Module$/)[0]?.arguments ?? [];
  return itemsOf(valuesOf(propertyIn(options, 'controllers'))).flatMap(
    (value) => (value.kind === 'class' && unitAt(value.node)) || [],
  );
}

/** The handlers of the controllers that only this version of a module lists. */
export function listingLinks(module: Unit, { other }: Seed): Link[] {
  const kept = controllersOf(other && asUnit(other)).map(({ name }) => name);
  return controllersOf(module)
    .filter(({ name }) => !kept.includes(name))
    .flatMap(({ children }) => children.filter((member) => routesOf(member).length > 0))
    .map((to) => ({ to, link: 'config', confidence: 'certain' }));
}
