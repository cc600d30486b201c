import { remember } from '../../../base/collections.ts';

const MOST_STEPS = 400;

/** One run of a question that has choices to make. `picks` says which option to take at each, in turn. */
export class Choices {
  protected readonly chosen = new Map<object, unknown>();
  private readonly counts: number[] = [];
  private steps = 0;

  constructor(private readonly picks: number[]) {}

  /** The picks for the next run, or nothing once every combination has had one. */
  nextPicks(): number[] | undefined {
    const last = this.counts.findLastIndex((count, at) => (this.picks[at] ?? 0) + 1 < count);
    return last < 0
      ? undefined
      : this.counts.slice(0, last + 1).map((_, at) => (this.picks[at] ?? 0) + Number(at === last));
  }

  /** True once a run has gone on for so long that it must be going round in a circle. */
  isSpent(): boolean {
    return ++this.steps > MOST_STEPS;
  }

  /** The same key gives the same option throughout a run. */
  protected choose<Option>(key: object, options: () => Option[]): Option | undefined {
    return remember(this.chosen, key, () => {
      const all = options();
      return all[this.picks[this.counts.push(all.length) - 1] ?? 0];
    }) as Option | undefined;
  }
}
