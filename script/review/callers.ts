import { REVIEW_LIMITS } from '../../constants/review.ts';
import { unique } from '../base/collections.ts';
import { CONFIDENCES, type PathStep } from '../base/results.ts';
import type { QuotableSource } from '../change/quotable.ts';
import { nameOf } from '../check/draft.ts';
import { stepAt } from '../impact/entry-points.ts';
import type { Reach } from '../impact/walk.ts';
import { callerOf, innermost, type Way } from './routes.ts';
import { oneLine, showLines } from './rows.ts';
import type { Excerpt } from './types.ts';

/** What uses the seeds directly, the surest first, and then what enters their file from an entry point. */
export function callersOf(seeds: Reach[], ways: Way[]): PathStep[] {
  const direct = innermost(seeds)
    .flatMap((seed) => seed.affects)
    .filter(({ reach }) => !seeds.includes(reach))
    .sort((one, other) => CONFIDENCES.indexOf(one.link.confidence) - CONFIDENCES.indexOf(other.link.confidence))
    .map(({ reach, link }) => ({ ...stepAt(reach.declaration), useLine: link.line }));
  const entering = ways.filter(({ entry, path }) => path.length > 1 && !entry.afterMerge).map(callerOf);
  return unique([...direct, ...entering], ({ repo, file, line, side }) => [repo, file, line, side].join());
}

/** A long caller is shown around the call, mostly after it, where the result is used. */
export function excerptOf(caller: PathStep, source: QuotableSource): Excerpt {
  const { repo, file, side = 'head', startLine, endLine, useLine = caller.line } = caller;
  const { callerLines } = REVIEW_LIMITS;
  const first = Math.max(startLine, Math.min(useLine - callerLines / 3, endLine - callerLines + 1));
  const text = showLines(source(side, file, repo) ?? '', first, Math.min(endLine, first + callerLines - 1));
  const notes = [repo && ` of the repository ${repo}`, side === 'base' && ', before the change'].filter(Boolean);
  return {
    title: oneLine(`${nameOf(caller)} in ${file}${notes.join('')}`),
    file,
    line: repo || side === 'base' ? undefined : useLine,
    text,
  };
}
