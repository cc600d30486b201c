import { DESIGN_LIMITS } from '../../../constants/design-ui.ts';
import type { Move, Round } from './rounds.ts';

/** Of equal totals, that with the fewest measured flaws, and then the latest. */
export function bestOf(rounds: Round[]): Round | undefined {
  return rounds.toSorted((one, other) => one.total - other.total || other.flaws.length - one.flaws.length).at(-1);
}

function roundsWithoutGain(rounds: Round[]): number {
  let [mark, since] = [-Infinity, 0];
  for (const { total } of rounds) [mark, since] = total >= mark + DESIGN_LIMITS.gain ? [total, 0] : [mark, since + 1];
  return since;
}

/** Undefined while there is to be another round. */
export function endingOf(
  rounds: Round[],
  mostRounds: number = DESIGN_LIMITS.mostRounds,
): 'limit' | 'plateau' | undefined {
  if (rounds.length >= mostRounds) return 'limit';
  const isFlat = roundsWithoutGain(rounds) >= DESIGN_LIMITS.plateauRounds;
  return isFlat && rounds.length >= DESIGN_LIMITS.fewestRounds ? 'plateau' : undefined;
}

/** A refinement starts from the best round of its direction, so a round that made things worse is not built on. */
export function nextMove(rounds: Round[], mostRounds: number = DESIGN_LIMITS.mostRounds): Move {
  const round = rounds.length + 1;
  const direction = rounds.slice(rounds.findLastIndex(({ kind }) => kind !== 'refine'));
  const best = bestOf(direction);
  if (!best) return { round, kind: 'begin' };
  // A new direction in the last round would stay a first draft.
  if (round === mostRounds) return { round, kind: 'refine', from: bestOf(rounds)?.round };
  const isStock = (best.scores.originality?.score ?? 0) <= DESIGN_LIMITS.stockOriginality;
  const isStalled = roundsWithoutGain(direction) >= DESIGN_LIMITS.stalledRounds;
  return isStock || isStalled ? { round, kind: 'pivot' } : { round, kind: 'refine', from: best.round };
}
