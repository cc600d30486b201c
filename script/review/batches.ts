import { dirname } from 'node:path';
import { REVIEW_COST, REVIEW_LIMITS } from '../../constants/review.ts';
import { TEST_PATH } from '../../constants/sources.ts';
import { groupBy } from '../base/collections.ts';
import type { Plan, Unit } from './types.ts';

/** Consecutive items, as many together as fit. An item that is too large stands alone. */
export function pack<Item>(items: Item[], sizeOf: (item: Item) => number, room: number, most = Infinity): Item[][] {
  const packs: Item[][] = [];
  let used = Infinity;
  for (const item of items) {
    const size = sizeOf(item);
    if (used + size > room || packs.at(-1)?.length === most) {
      packs.push([]);
      used = 0;
    }
    packs.at(-1)?.push(item);
    used += size;
  }
  return packs;
}

const ANSWER_FORM_CHARACTERS = 500;
/** A heading, and a place in the form. */
const ITEM_CHARACTERS = 100;

function sizeOf({ hunks, callers, groups }: Unit): number {
  const texts = [...hunks, ...callers, ...groups.flatMap((group) => group.routes).filter((route) => route.id)];
  return texts.reduce((sum, { text }) => sum + Buffer.byteLength(text) + ITEM_CHARACTERS, ANSWER_FORM_CHARACTERS);
}

function riskOf({ file, flagged, groups, known, earlier }: Unit): number {
  const reached = groups.reduce((sum, group) => sum + group.routes.length, 0);
  const risk = 4 * (known.length + earlier.length) + 2 * Math.log2(1 + reached) + flagged.length;
  return TEST_PATH.test(file.path) ? risk / 10 : risk + Number(file.status !== 'added');
}

/** The riskiest first. Files that serve the same entry point stay together, so that a reviewer sees both ends of a call. */
export function formBatches(units: Unit[]): Plan['batches'] {
  const ranked = units.toSorted((one, other) => riskOf(other) - riskOf(one));
  const related = groupBy(ranked, (unit) => unit.groups[0]?.routes[0]?.entry ?? dirname(unit.file.path));
  const { batchCharacters, batchUnits } = REVIEW_LIMITS;
  return pack([...related.values()].flat(), sizeOf, batchCharacters, batchUnits).map((batch) => ({
    units: batch.map((unit) => unit.key),
    tokens: batch.reduce(
      (sum, unit) => sum + Math.round(sizeOf(unit) / REVIEW_COST.charactersPerToken) + REVIEW_COST.tokensPerUnit,
      Number(REVIEW_COST.tokensPerBatch),
    ),
  }));
}
