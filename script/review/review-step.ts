import type { AgentStep, Gated } from '../workflow/types.ts';
import { FILE_ANSWER, type FileAnswer, readAnswer } from './answer-schema.ts';
import { codeOf, planOf, unitsOf } from './context.ts';
import { FileGate } from './file-gate.ts';
import { inventedCallers } from './invented.ts';
import { chosenBatches } from './plan.ts';
import { reviewView } from './review-prompt.ts';
import { keepVerdict } from './settled.ts';
import { type Sentence, stockFaults } from './stock.ts';
import type { Verdict } from './types.ts';

/** A task's input is the keys of its units. */
export const reviewStep: AgentStep<string[], Verdict[]> = {
  inputs: async (run) => (await chosenBatches(run)).map((batch) => batch.units),

  view: (run, task) => reviewView(run, unitsOf(run, task.input)),

  async gate(run, task, result): Promise<Gated<Verdict[]>> {
    const [code, { intent }] = [await codeOf(run), planOf(run)];
    const [faults, sentences, verdicts] = [[] as string[], [] as Sentence[], [] as Verdict[]];
    const answers: Record<string, FileAnswer> = {};
    for (const [index, unit] of unitsOf(run, task.input).entries()) {
      const id = `F${index + 1}`;
      const answer = readAnswer(result, id, FILE_ANSWER);
      if (Array.isArray(answer)) {
        faults.push(...answer);
        continue;
      }
      const gate = new FileGate(code, id, unit, answer);
      verdicts.push({ ...gate.verdict(Boolean(intent)), words: intent?.source === 'user' ? intent.text : undefined });
      answers[id] = answer;
      faults.push(...gate.faults);
      sentences.push(...gate.sentences);
    }
    faults.push(...stockFaults(sentences), ...(await inventedCallers(code, sentences)));
    return faults.length > 0 ? { retry: faults } : { outcome: 'reviewed', result: answers, value: verdicts };
  },

  async keep(run, verdicts): Promise<void> {
    for (const verdict of verdicts) keepVerdict(run, verdict);
  },
};
