import * as z from 'zod';
import { DELIVERY_LIMITS, VAGUE } from '../../../constants/delivery.ts';
import type { DeliveryMessages } from '../../../constants/messages/delivery.ts';
import { line, listOf, mapOf, oneOf, optional, prose } from '../../workflow/result-schema.ts';
import type { AgentStep, Gated } from '../../workflow/types.ts';
import { versionOf } from '../documents/files.ts';
import { document, listSection, quoted } from '../documents/markdown.ts';
import { parsePrd } from '../documents/parse.ts';
import { gateBy, sentence, viewOf } from '../results.ts';
import { deliveryOf, requestOf, sayIn } from '../store.ts';
import { documentsOf } from './approval.ts';

export interface PlannerInput {
  mayAsk: boolean;
  /** The version of the PRD that is being revised. */
  seen?: string;
}

export interface Planned {
  text: string;
  isFix: boolean;
  questions: string[];
}

const asking = z.object({ questions: listOf(line) });
const spec = z.object({
  title: prose,
  size: oneOf(['fix', 'change', 'product']),
  summary: sentence,
  requirements: mapOf(z.object({ title: prose, text: optional(prose), criteria: mapOf(sentence) })),
  assumptions: listOf(line),
  outOfScope: listOf(line),
});

function render(
  { title, summary, requirements, assumptions, outOfScope }: z.output<typeof spec>,
  say: DeliveryMessages,
): string {
  return document(title, [
    quoted(summary),
    ...Object.entries(requirements).flatMap(([id, each]) =>
      listSection(
        `${id}: ${each.title}`,
        Object.entries(each.criteria).map((pair) => pair.join(': ')),
        each.text,
      ),
    ),
    ...listSection(say.headings.assumptions, assumptions),
    ...listSection(say.headings.outOfScope, outOfScope),
  ]);
}

function faultsOf({ requirements }: z.output<typeof spec>): string[] {
  return Object.entries(requirements).flatMap(([id, { criteria }]) => [
    ...(/^R\d+$/.test(id) ? [] : [`"${id}" is no requirement id. Use R1, R2 and so on.`]),
    ...(Object.keys(criteria).length > 0 ? [] : [`${id} has no criteria.`]),
    ...Object.entries(criteria).flatMap(([key, text]) => {
      const [vague] = VAGUE.exec(text) ?? [];
      return vague ? [`${key} cannot be checked, because of "${vague}". Say what is done and what is then seen.`] : [];
    }),
  ]);
}

export const plannerStep: AgentStep<PlannerInput, Planned> = {
  async inputs(run): Promise<PlannerInput[]> {
    const asked = run.lastVisit('clarify');
    const mayAsk =
      !requestOf(run).unattended && asked?.outcome !== 'assume' && (asked?.round ?? 0) < DELIVERY_LIMITS.questionRounds;
    return [{ mayAsk, seen: versionOf(documentsOf(run).text('prd')) }];
  },

  async view(run, { input }): Promise<object> {
    const { words, notes } = deliveryOf(run);
    const earlier = documentsOf(run).text('prd');
    return {
      ...viewOf(run),
      ...input,
      words: quoted(words),
      notes: notes.prd.map(quoted),
      earlier: earlier && quoted(earlier),
    };
  },

  gate(run, { input }, given): Promise<Gated<Planned>> {
    const questions = asking.safeParse(given).data?.questions ?? [];
    if (questions.length > 0) {
      const faults = [
        ...(input.mayAsk
          ? []
          : ['Nobody can answer now. Leave out "questions", choose, and list each choice under "assumptions".']),
        ...(questions.length > DELIVERY_LIMITS.questions
          ? [`Ask at most ${DELIVERY_LIMITS.questions} questions.`]
          : []),
      ];
      return gateBy(asking, given, async () => ({
        faults,
        outcome: 'unclear',
        value: { text: '', isFix: false, questions },
      }));
    }
    return gateBy(spec, given, async (result) => {
      const text = render(result, sayIn(run));
      const value = { text, isFix: result.size === 'fix', questions };
      return { faults: [...faultsOf(result), ...parsePrd(text).faults], outcome: 'written', value };
    });
  },
};
