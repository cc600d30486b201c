import * as z from 'zod';
import type { DeliveryMessages } from '../../../constants/messages/delivery.ts';
import { TEST_RUNNERS } from '../../../constants/runner.ts';
import { mapOf, oneOf, optional, prose } from '../../workflow/result-schema.ts';
import type { AgentStep } from '../../workflow/types.ts';
import { versionOf } from '../documents/files.ts';
import { document, listSection, quoted } from '../documents/markdown.ts';
import { parseDesign } from '../documents/parse.ts';
import { gateBy, names, sentence, viewOf } from '../results.ts';
import { standingOf } from '../standing.ts';
import { sayIn } from '../store.ts';
import type { Basis } from '../types.ts';
import { entryLabel, ground } from './grounding.ts';

export interface DesignerInput {
  base: string;
  basis: Basis;
  seen?: string;
}

const task = z.object({
  title: prose,
  notes: sentence,
  requirements: names,
  sprint: optional(z.coerce.number().int().positive()),
  edit: names,
  create: names,
  uses: names,
});
const schema = z.object({
  title: prose,
  approach: sentence,
  runner: optional(oneOf(TEST_RUNNERS)),
  start: optional(prose),
  tasks: mapOf(task),
  entryPoints: optional(z.object({ change: names, keep: names, avoid: names })),
});

function fields(lists: Record<string, string[] | undefined>): string[] {
  return Object.entries(lists).flatMap(([key, values = []]) =>
    values.map((value) => `${key}: \`${value.replaceAll('`', '')}\``),
  );
}

function render(
  { title, approach, runner, start, tasks, entryPoints }: z.output<typeof schema>,
  reached: string[],
  say: DeliveryMessages,
): string {
  const { change: Change, keep: Keep, avoid: Avoid } = entryPoints ?? {};
  return document(title, [
    quoted(approach),
    ...Object.entries(tasks).flatMap(([id, each]) => {
      const files = fields({ Edit: each.edit, Create: each.create, Uses: each.uses });
      return listSection(
        `${id}: ${each.title}`,
        [`Requirements: ${each.requirements.join(', ')}`, `Sprint: ${each.sprint ?? 1}`, ...files],
        each.notes,
      );
    }),
    ...listSection(say.headings.entryPoints, fields({ Change, Keep, Avoid }), say.entryPointKeys),
    ...listSection(
      say.headings.reached,
      reached.map((label) => `\`${label}\``),
    ),
    ...listSection(say.headings.tests, [
      ...(runner ? [`Runner: ${runner}`] : []),
      ...fields({ Start: start ? [start] : [] }),
    ]),
  ]);
}

export const designerStep: AgentStep<DesignerInput, { text: string }> = {
  async inputs(run): Promise<DesignerInput[]> {
    const { base, requirementBasis, design } = await standingOf(run);
    return [{ base, basis: requirementBasis, seen: versionOf(design?.text) }];
  },

  async view(run): Promise<object> {
    const { prd, design, delivery, undesigned, requirements } = await standingOf(run);
    const earlier = design && { design: design.text, edited: undesigned.join(', ') };
    return {
      ...viewOf(run),
      prd: prd?.text,
      earlier,
      notes: delivery.notes.design.map(quoted),
      ids: requirements.map(({ id }) => id).join(', '),
    };
  },

  gate: (run, { input }, given) =>
    gateBy(schema, given, async (result) => {
      const misnamed = Object.keys(result.tasks).filter((id) => !/^T\d+$/.test(id));
      const parsed = parseDesign(render(result, [], sayIn(run)));
      const { faults, reached } = await ground(run.repository, input.base, parsed.value, Object.keys(input.basis));
      faults.push(...parsed.faults, ...misnamed.map((id) => `"${id}" is no task id. Use T1, T2 and so on.`));
      return { faults, outcome: 'written', value: { text: render(result, reached.map(entryLabel), sayIn(run)) } };
    }),
};
