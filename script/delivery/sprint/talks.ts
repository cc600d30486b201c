// Before any code: the generator proposes a contract, and the evaluator agrees or objects.
import * as z from 'zod';
import { constraintsSchema } from '../../contract/plan.ts';
import { line, listOf, oneOf, optional } from '../../workflow/result-schema.ts';
import type { AgentStep } from '../../workflow/types.ts';
import { gateBy, sentence } from '../results.ts';
import type { Contract } from '../types.ts';
import { checkFaults, checksSchema } from './checks.ts';
import { draftOf, sendBack, updateDraft } from './draft.ts';
import { sprintView } from './view.ts';

const contract = z.object({ plan: sentence, checks: checksSchema, constraints: optional(constraintsSchema) });
const reply = z.object({ verdict: oneOf(['agree', 'object']), objections: listOf(line) });

export const proposeStep: AgentStep<string[], Contract> = {
  inputs: async (run) => [draftOf(run).criteria.map(({ id }) => id)],
  view: sprintView,
  gate: (_, { input }, given) =>
    gateBy(contract, given, async (value) => ({
      faults: checkFaults(value.checks, input),
      outcome: 'proposed',
      value,
    })),
  keep: async (run, proposal) => updateDraft(run, { proposal }),
};

export const challengeStep: AgentStep<object, string[]> = {
  inputs: async () => [{}],
  view: sprintView,
  gate: (_run, _task, given) =>
    gateBy(reply, given, async ({ verdict, objections }) => {
      const isClear = (verdict === 'object') === objections.length > 0;
      const faults = isClear
        ? []
        : ['Either agree and leave objections empty, or object and say under objections what must change.'];
      return { faults, outcome: verdict === 'agree' ? 'agreed' : 'objected', value: objections };
    }),
  async keep(run, objections): Promise<void> {
    if (objections.length > 0) sendBack(run, objections);
    else updateDraft(run, { contract: draftOf(run).proposal, faults: [] });
  },
};
