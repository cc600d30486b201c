import type { AgentStep, Gated } from '../workflow/types.ts';
import type { FileAnswer } from './answer-schema.ts';
import { batchOf, codeOf, fetchFiles } from './context.ts';
import { FileGate } from './file-gate.ts';
import { ImpactGate } from './impact-gate.ts';
import { FaultList } from './notes.ts';
import { chosenBatches } from './plan.ts';
import { reviewView } from './review-prompt.ts';
import { withoutGutter } from './rows.ts';
import { keepVerdict } from './settled.ts';
import type { Verdict } from './types.ts';

/** A task's input is the keys of its units. */
export const reviewStep: AgentStep<string[], Verdict[]> = {
  inputs: async (run) => (await chosenBatches(run)).map((batch) => batch.units),

  view: (run, task) => reviewView(run, batchOf(run, task.input)),

  async gate(run, task, result): Promise<Gated<Verdict[]>> {
    const [code, { intent, units }] = [await codeOf(run), batchOf(run, task.input)];
    const { FILE_ANSWER, readAnswer } = await import('./answer-schema.ts');
    fetchFiles(run, code, units);
    const words = intent?.source === 'user' ? intent.text : undefined;
    const [list, impact] = [new FaultList(), new ImpactGate(Boolean(intent))];
    const [answers, verdicts] = [{} as Record<string, FileAnswer>, [] as Verdict[]];
    for (const [index, unit] of units.entries()) {
      const id = `F${index + 1}`;
      const answer = readAnswer(result, id, FILE_ANSWER, list);
      if (!answer) continue;
      const shown = [...unit.hunks, ...unit.callers, ...unit.groups.flatMap((group) => group.routes)];
      const quotes = [...answer.findings, ...Object.values(answer.risks)].map(({ quote }) => quote);
      const texts = [
        unit.file.path,
        code.source('head', unit.file.path),
        ...shown.map(({ text }) => withoutGutter(text)),
      ];
      const notes = list.about(id, [...texts, ...quotes]);
      const effects = impact.effects(unit, answer.impact, notes);
      verdicts.push({ ...new FileGate(code, unit, answer, notes).verdict(), effects, words });
      answers[id] = answer;
    }
    const { strayFindings } = await import('./stray-findings.ts');
    const ids = units.map((_, index) => `F${index + 1}`);
    const faults = [...strayFindings(result, ids), ...(await list.all(code))];
    return faults.length > 0 ? { retry: faults } : { outcome: 'reviewed', result: answers, value: verdicts };
  },

  async keep(run, verdicts): Promise<void> {
    for (const verdict of verdicts) keepVerdict(run, verdict);
  },
};
