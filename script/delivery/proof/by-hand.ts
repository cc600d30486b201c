// What was committed to the work branch outside a sprint. The generator did not make it, so it is not asked to undo it.
import { DELIVERY_FOLDER } from '../../../constants/delivery.ts';
import type { Change } from '../../change/change.ts';
import { outsideOf, pathsOf, scopeOf } from '../plan/scope.ts';
import type { Standing } from '../standing.ts';
import type { Waiver } from '../types.ts';
import { stubsOf } from './stubs.ts';

const BY_HAND = 'It was committed to the work branch outside a sprint.';

/** `ungated` is the diff since the last accepted sprint. What `sprint` has as well is left to the sprint's own rules. */
export function handMadeWaivers(ungated: Change, standing: Standing, sprint?: Change): Waiver[] {
  if (ungated === sprint) return [];
  const scope = [...scopeOf(standing.tasks), ...standing.delivery.granted.files];
  const isExempt = (path: string): boolean =>
    path.startsWith(`${DELIVERY_FOLDER}/`) || (!!sprint && pathsOf(sprint).includes(path));
  const stubsIn = (change?: Change): string[] =>
    change ? stubsOf(change).map(({ path, stub }) => `${path}: ${stub}`) : [];
  const ownStubs = stubsIn(sprint);
  return [
    ...outsideOf(scope, ungated)
      .filter((path) => !isExempt(path))
      .map((subject): Waiver => ({ kind: 'widened', subject, detail: BY_HAND })),
    ...stubsIn(ungated)
      .filter((stub) => !ownStubs.includes(stub))
      .map((subject): Waiver => ({ kind: 'explained', subject, detail: BY_HAND })),
  ];
}
