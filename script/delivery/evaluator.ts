// The evaluator sees only work that the script has passed. It can reject that work, but can pass nothing that failed.
import * as z from 'zod';
import { DELIVERY_MESSAGES } from '../../constants/messages/delivery.ts';
import { line, listOf, mapOf, oneOf } from '../workflow/result-schema.ts';
import type { Run } from '../workflow/run.ts';
import type { AgentStep } from '../workflow/types.ts';
import { quoted } from './documents/markdown.ts';
import { diffFile, evidenceOf } from './evidence.ts';
import { gateBy, latestOf, sentence, viewOf } from './results.ts';
import { describeCheck } from './sprint/checks.ts';
import { standingOf } from './standing.ts';
import type { Waiver } from './types.ts';
import { folderOf } from './workspace.ts';

interface Subject {
  criteria: string[];
  waivers: Waiver[];
}

export interface Evaluation {
  faults: string[];
  /** The criteria that are not met. */
  unmet: string[];
  /** With the evaluator's consent. */
  waivers: Waiver[];
}

const yesOrNo = z.preprocess((value) => ({ true: 'yes', false: 'no' })[String(value)] ?? value, oneOf(['yes', 'no']));
const schema = z.object({
  criteria: mapOf(z.object({ met: yesOrNo, reason: sentence })),
  consents: mapOf(z.object({ consent: yesOrNo, reason: sentence })),
  defects: listOf(line),
});

const waiverId = (index: number): string => `W${index + 1}`;
const titleOf = ({ kind, subject }: Waiver): string => `${DELIVERY_MESSAGES.en.waivers[kind]}: ${subject}`;

function evaluate({ criteria, consents, defects }: z.output<typeof schema>, subject: Subject): Evaluation {
  const unmet = subject.criteria.filter((id) => criteria[id]?.met !== 'yes');
  const waivers = subject.waivers.map((waiver, index) => ({
    ...waiver,
    detail: waiver.kind === 'amended' ? waiver.detail : undefined,
    consent: consents[waiverId(index)]?.reason,
  }));
  const refused = waivers.filter((_, index) => consents[waiverId(index)]?.consent !== 'yes');
  const faults = [
    ...unmet.map((id) => `The evaluator finds ${id} not met: ${criteria[id]?.reason}`),
    ...refused.map(
      (waiver) =>
        `The evaluator does not consent to this. ${[titleOf(waiver), waiver.detail, waiver.consent].filter(Boolean).join('. ')}`,
    ),
    ...defects.map((defect) => `The evaluator finds a defect: ${defect}`),
  ];
  return { faults, unmet, waivers };
}

/** A waiver needs the evaluator even where `isWanted` is false. `reject` takes its faults to the generator. */
export function evaluatorStep(
  isWanted: (run: Run) => Promise<boolean>,
  reject: (run: Run, evaluation: Evaluation) => void,
): AgentStep<Subject, Evaluation> {
  return {
    async inputs(run): Promise<Subject[]> {
      const { criteria, waivers } = evidenceOf(run);
      return waivers.length > 0 || (await isWanted(run)) ? [{ criteria: criteria.map(({ id }) => id), waivers }] : [];
    },

    async view(run, { input }): Promise<object> {
      const [{ prd, design }, { criteria, checks }] = [await standingOf(run), evidenceOf(run)];
      return {
        ...viewOf(run),
        folder: folderOf(run, 'bench'),
        diff: diffFile(run),
        prd: prd?.text,
        design: design?.text,
        criteria: criteria.map((criterion) => ({ ...criterion, check: describeCheck(checks[criterion.id]) })),
        waivers: input.waivers.map((waiver, index) => ({
          id: waiverId(index),
          title: titleOf(waiver),
          detail: waiver.detail && quoted(waiver.detail),
        })),
      };
    },

    gate: (_, { input }, given) =>
      gateBy(schema, given, async (result) => {
        const faults = [
          ...input.criteria.filter((id) => !result.criteria[id]).map((id) => `${id} has no entry under criteria.`),
          ...input.waivers
            .map((_, index) => waiverId(index))
            .filter((id) => !result.consents[id])
            .map((id) => `${id} has no entry under consents.`),
        ];
        const value = evaluate(result, input);
        return { faults, outcome: value.faults.length > 0 ? 'rejected' : 'accepted', value };
      }),

    async keep(run, evaluation): Promise<void> {
      if (evaluation.faults.length > 0) reject(run, evaluation);
    },
  };
}

/** Undefined if the evaluator was not called in the latest round. */
export function evaluationOf(run: Run): Evaluation | undefined {
  return run.lastVisit('evaluate')?.total ? latestOf<Subject, Evaluation>(run, 'evaluate').value : undefined;
}
