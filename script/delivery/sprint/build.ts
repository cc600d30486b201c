import * as z from 'zod';
import { unique } from '../../base/collections.ts';
import { line, mapOf, optional } from '../../workflow/result-schema.ts';
import type { AgentStep, AskStep, Question } from '../../workflow/types.ts';
import { brief } from '../account.ts';
import { gateBy, names, sentence } from '../results.ts';
import { standingOf } from '../standing.ts';
import { deliveryOf, requestOf, sayIn, update } from '../store.ts';
import type { Handback, Needs } from '../types.ts';
import { checkFaults, checksSchema } from './checks.ts';
import { draftOf, sendBack, updateDraft } from './draft.ts';
import { sprintView } from './view.ts';

interface BuildInput {
  /** The criteria that have no check yet. */
  unchecked: string[];
  criteria: string[];
  granted: Needs;
}

const KINDS = ['files', 'entryPoints', 'findings'] as const;
const schema = z.object({
  summary: sentence,
  checks: checksSchema,
  explain: mapOf(line),
  needs: optional(z.object({ files: names, entryPoints: names, findings: names, reason: optional(line) })),
});

export const buildStep: AgentStep<BuildInput, Handback> = {
  async inputs(run): Promise<BuildInput[]> {
    const [{ checks, criteria, delivery }, draft] = [await standingOf(run), draftOf(run)];
    const known = { ...checks, ...draft.contract?.checks, ...draft.handback?.checks };
    const unchecked = draft.criteria.map(({ id }) => id).filter((id) => !known[id]);
    return [{ unchecked, criteria: criteria.map(({ id }) => id), granted: delivery.granted }];
  },

  view: async (run, { input }) => ({ ...(await sprintView(run)), unchecked: input.unchecked }),

  gate: (run, { input }, given) =>
    gateBy(schema, given, async (result) => {
      const [files = [], entryPoints = [], findings = []] = KINDS.map((kind) =>
        result.needs?.[kind].filter((each) => !input.granted[kind].includes(each)),
      );
      const faults = checkFaults(result.checks, input.unchecked, input.criteria);
      if (files.length + entryPoints.length + findings.length > 0 && !result.needs?.reason)
        faults.push('Say why under needs.reason.');
      // In an unattended run the evaluator decides on files. Entry points and findings always take a person.
      const needsPerson = entryPoints.length + findings.length + (requestOf(run).unattended ? 0 : files.length) > 0;
      const needs = { files, entryPoints, findings, reason: result.needs?.reason };
      return { faults, outcome: needsPerson ? 'needs' : 'built', value: { ...result, needs } };
    }),

  /** What the generator said in an earlier round of the sprint still holds, unless it now says otherwise. */
  async keep(run, now): Promise<void> {
    const earlier = draftOf(run).handback;
    const needs = {
      ...now.needs,
      files: unique([...(earlier?.needs.files ?? []), ...now.needs.files]),
      reason: now.needs.reason ?? earlier?.needs.reason,
    };
    updateDraft(run, {
      faults: [],
      handback: {
        ...now,
        needs,
        checks: { ...earlier?.checks, ...now.checks },
        explain: { ...earlier?.explain, ...now.explain },
      },
    });
  },
};

export const widenStep: AskStep = {
  async question(run): Promise<Question> {
    const [{ needs }, say] = [draftOf(run).handback as Handback, sayIn(run)];
    const lines = KINDS.filter((kind) => needs[kind].length > 0).map(
      (kind) => `${say.needs[kind]}: ${brief(needs[kind].join(', '))}`,
    );
    return { text: [say.widen(brief(needs.reason ?? '')), ...lines].join('\n'), choices: say.widening };
  },

  async receive(run, choice): Promise<string> {
    const [{ granted }, handback] = [deliveryOf(run), draftOf(run).handback as Handback];
    const { needs } = handback;
    if (choice === 'allow') {
      for (const kind of KINDS) granted[kind] = unique([...granted[kind], ...needs[kind]]);
      update(run, { granted });
    } else
      sendBack(run, [
        `The user refused what you listed under needs. Do without: ${KINDS.flatMap((kind) => needs[kind]).join(', ')}.`,
      ]);
    updateDraft(run, { handback: { ...handback, needs: { files: [], entryPoints: [], findings: [] } } });
    return choice;
  },
};
