import type { Run } from '../../workflow/run.ts';
import type { AskStep, Question, ScriptStep } from '../../workflow/types.ts';
import { brief } from '../account.ts';
import { evaluationOf } from '../evaluator.ts';
import { type Standing, standingOf } from '../standing.ts';
import { deliveryOf, requestOf, sayIn, update } from '../store.ts';
import { traceOf } from '../trace.ts';
import type { Criterion, Verification } from '../types.ts';

import { sendToDev } from './verify.ts';

/** Each is put to the user once in a run. */
function unsigned(run: Run, standing: Standing): Criterion | undefined {
  const declined = run.summary.visits.filter(({ step, outcome }) => step === 'sign' && outcome === 'skip').length;
  const row = traceOf(standing).filter(({ result }) => result === 'unverified')[declined];
  return standing.criteria.find(({ id }) => id === row?.criterion);
}

export const acceptStep: ScriptStep = {
  async run(run): Promise<string> {
    const [standing, verification] = [await standingOf(run), deliveryOf(run).verification as Verification];
    update(run, {
      evaluated: standing.versionAt(verification.commit),
      verification: { ...verification, accepted: true, waivers: evaluationOf(run)?.waivers ?? [] },
    });
    return !requestOf(run).unattended && unsigned(run, standing) ? 'unsigned' : 'accepted';
  },
};

export const signStep: AskStep = {
  async question(run): Promise<Question> {
    const standing = await standingOf(run);
    const { id = '', text = '' } = unsigned(run, standing) ?? {};
    return {
      text: sayIn(run).sign(id, brief(text), brief(standing.checks[id]?.manual ?? ''), standing.branch),
      choices: sayIn(run).signing,
      worded: 'fails',
    };
  },
  async receive(run, choice, words = ''): Promise<string> {
    const standing = await standingOf(run);
    const criterion = unsigned(run, standing);
    if (criterion && choice === 'sign')
      update(run, { signed: { ...standing.delivery.signed, [criterion.id]: standing.signatureFor(criterion) } });
    if (criterion && choice === 'fails')
      sendToDev(run, [criterion.id], [`The user checked ${criterion.id} by hand, and it does not hold. ${words}`]);
    return choice;
  },
};
