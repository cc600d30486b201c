import { REVIEW_MESSAGES } from '../../constants/messages/review.ts';
import { REVIEW_COST } from '../../constants/review.ts';
import { isDefined, unique } from '../base/collections.ts';
import type { Run } from '../workflow/run.ts';
import type { AskStep, Question, ScriptStep } from '../workflow/types.ts';
import { formBatches } from './batches.ts';
import { codeOf, filesOf, hunkAt, keepPlan, planOf, requestOf, unitsOf } from './context.ts';
import { previousReview, unsettled } from './history.ts';
import { intentOf } from './intent.ts';
import { settledVerdict } from './settled.ts';
import type { Plan } from './types.ts';

export const planStep: ScriptStep = {
  async run(run): Promise<string> {
    const [code, request] = [await codeOf(run), requestOf(run)];
    const { assessment, units, unreviewable } = await (await import('./units.ts')).checkAndCut(code, request);
    const previous = await previousReview(run);
    for (const finding of unsettled(previous, code)) {
      const parts = units.filter((unit) => unit.file.path === finding.origin);
      (parts.find((part) => hunkAt(part, finding)) ?? parts[0])?.earlier.push(finding);
    }
    const verdicts = units.map((unit) => settledVerdict(run, code, unit));
    const reused = verdicts.filter(isDefined);
    const batches = formBatches(units.filter((_, index) => !verdicts[index]));
    const intent = await intentOf(code.change, request.words ?? reused.find((verdict) => verdict.words)?.words);
    keepPlan(run, { assessment, intent, units, reused, batches, unreviewable, previous }, code);
    return tokensOf(batches) > (await budgetOf(run)) ? 'costly' : 'ready';
  },
};

export const confirmStep: AskStep = {
  async question(run): Promise<Question> {
    const say = REVIEW_MESSAGES[requestOf(run).language];
    const { batches } = planOf(run);
    const countFiles = (some: Plan['batches']): number =>
      unique(some.flatMap((batch) => unitsOf(run, batch.units)).flatMap(filesOf)).length;
    return {
      text: say.costly(countFiles(batches), batches.length, tokensOf(batches)),
      choices: say.choices(countFiles(await affordableBatches(run))),
    };
  },
};

export async function chosenBatches(run: Run): Promise<Plan['batches']> {
  return run.lastVisit('confirm')?.outcome === 'riskiest' ? affordableBatches(run) : planOf(run).batches;
}

async function affordableBatches(run: Run): Promise<Plan['batches']> {
  const [{ batches }, budget] = [planOf(run), await budgetOf(run)];
  return batches.filter((_, index) => index === 0 || tokensOf(batches.slice(0, index + 1)) <= budget);
}

async function budgetOf(run: Run): Promise<number> {
  return (await codeOf(run)).change.settings.preference('askAboveTokens') ?? REVIEW_COST.askAboveTokens;
}

function tokensOf(batches: Plan['batches']): number {
  return batches.reduce((sum, batch) => sum + batch.tokens, 0);
}
