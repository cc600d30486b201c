// A loop may mount the rows of a table. An edit of the table affects the routes of the rows that it changes.
import type { Link, Seed } from '../../analyser.ts';
import { unitNamedBy } from '../../languages/typescript/aliases.ts';
import { loopAround } from '../../languages/typescript/evaluate.ts';
import { asUnit } from '../../languages/typescript/framework.ts';
import { partOf } from '../../languages/typescript/nodes.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import { isNearRoutes, routesIn } from './catalogue.ts';
import { waysOf } from './middleware.ts';
import { type Mount, mountsIn, type Step } from './mounts.ts';
import { handlerOf } from './registrations.ts';

function rowsOf(table: Unit | undefined): Mount[] {
  if (partOf(table?.node, 'value')?.type !== 'array' || !table || !isNearRoutes(table.file)) return [];
  return [...mountsIn(table.file.codebase).values()]
    .flat()
    .filter(({ call }) => unitNamedBy(loopAround(call).list) === table);
}

function isSameRow(one: Mount, other: Mount): boolean {
  return one.prefix === other.prefix && one.child.file.path === other.child.file.path;
}

export function tableLinks(table: Unit, { other }: Seed): Link[] {
  const kept = rowsOf(other && asUnit(other));
  const changed = rowsOf(table).filter((row) => !kept.some((each) => isSameRow(row, each)));
  const passesChanged = (way: Step[]): boolean =>
    changed.some(({ call, child }) => way.some((step, at) => step.call === call && way[at - 1]?.router === child));
  return (changed.length > 0 ? routesIn(table.file.codebase) : [])
    .filter((route) => waysOf(route).some(passesChanged))
    .map((route) => ({ to: handlerOf(route), link: 'config', confidence: 'certain' }));
}
