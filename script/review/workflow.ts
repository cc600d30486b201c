import { openChange } from '../change/change.ts';
import { digest } from '../workflow/state-file.ts';
import type { Workflow } from '../workflow/types.ts';
import { assessmentOf } from './assessment.ts';
import { conclude, rangeOf } from './conclusion.ts';
import { codeOf, requestOf } from './context.ts';
import { asIntent } from './intent.ts';
import { confirmStep, planStep } from './plan.ts';
import { reviewStep } from './review-step.ts';
import type { ReviewRequest } from './types.ts';
import { verifyStep } from './verify-step.ts';

/** The code behind state/analysis-diff-risk.yaml. */
export const workflow: Workflow = {
  async prepare(repository, options): Promise<ReviewRequest> {
    const { pin, settings } = await openChange(repository, options);
    const naming = ['rev-parse', '--symbolic-full-name', '--verify', '--end-of-options', options.head ?? 'HEAD'];
    const branch = (await repository.git(naming, { accept: [1, 128] })).match(
      /^refs\/(heads|remotes\/[^/]+)\/(.+)/,
    )?.[2];
    const { words, expect, dismiss, fresh } = options;
    return { language: settings.language, pin, branch, words: words && asIntent(words), expect, dismiss, fresh };
  },

  /** An unfinished run over the same code goes on, unless the user now says something else. */
  answers(run, request): boolean {
    const [earlier, { pin, language, words, expect, dismiss, fresh }] = [requestOf(run), request as ReviewRequest];
    if (run.summary.end || fresh || !run.has('plan')) return false;
    const subject = ({ base, baseTip, head, others }: typeof pin): string => digest([base, baseTip, head, others]);
    const isBare = !words && expect.length + dismiss.length === 0;
    const saysSame = digest([words, expect, dismiss]) === digest([earlier.words, earlier.expect, earlier.dismiss]);
    return subject(pin) === subject(earlier.pin) && language === earlier.language && (isBare || saysSame);
  },

  steps: { plan: planStep, confirm: confirmStep, review: reviewStep, verify: verifyStep },

  describe: (run) => rangeOf(run).join(' '),

  conclude,

  report: async (run) => ({ assessment: await assessmentOf(run), change: (await codeOf(run)).change }),
};
