import { REVIEW_LIMITS } from '../../constants/review.ts';
import { clip } from '../base/clip.ts';
import { maskProse } from '../base/masking.ts';
import type { Change } from '../change/change.ts';
import type { Plan } from './types.ts';

const TRAILER = /^[\w-]+-(by|id): .*$/gim;

export function asIntent(text: string): string {
  return clip(maskProse(text), REVIEW_LIMITS.intentCharacters);
}

/** The user's words, or else the messages of the change's commits. */
export async function intentOf({ repository, summary }: Change, words?: string): Promise<Plan['intent']> {
  if (words) return { text: words, source: 'user' };
  if (summary.commits === 0) return undefined;
  const choice = ['--no-merges', '--reverse', `--max-count=${REVIEW_LIMITS.commitMessages}`];
  const range = `${summary.mergeBase}..${summary.headCommit}`;
  const read = async (format: string): Promise<string> => {
    const log = await repository.git(['log', ...choice, '--encoding=UTF-8', `--format=${format}`, range, '--']);
    return log.replace(TRAILER, '').replace(/\s*\n/g, '\n').trim();
  };
  const messages = await read('%B');
  const text = messages.length > REVIEW_LIMITS.intentCharacters ? await read('%s') : messages;
  return text ? { text: asIntent(text), source: 'commits' } : undefined;
}
