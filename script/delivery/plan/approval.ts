import { maskProse } from '../../base/masking.ts';
import type { Run } from '../../workflow/run.ts';
import type { AskStep, ExecStep } from '../../workflow/types.ts';
import { Documents } from '../documents/files.ts';
import { latestOf } from '../results.ts';
import { type Standing, standingOf } from '../standing.ts';
import { deliveryOf, requestOf, sayIn, update } from '../store.ts';
import type { Delivery } from '../types.ts';

type Name = 'prd' | 'design';

export function documentsOf(run: Run): Documents {
  return new Documents(run.repository.root, requestOf(run).slug);
}

export function addNote(run: Run, name: Name, note: string): void {
  const { notes } = deliveryOf(run);
  update(run, { notes: { ...notes, [name]: [...notes[name], maskProse(note)] } });
}

/** Writes what the step `write` returned into the user's project. */
export function publishStep<Input extends { seen?: string }, Value extends { text: string }>(
  name: Name,
  fieldsOf: (input: Input, value: Value) => Partial<Delivery>,
): ExecStep {
  return {
    describe: async (run) => sayIn(run).writes(documentsOf(run).path(name)),
    async execute(run): Promise<string> {
      const { input, value } = latestOf<Input, Value>(run, 'write');
      documentsOf(run).replace(name, value.text, input.seen);
      update(run, { ...fieldsOf(input, value), notes: { ...deliveryOf(run).notes, [name]: [] } });
      return 'published';
    },
  };
}

/** Approving the design also approves the PRD as it is then. */
export function approve(run: Run, name: Name, { versions, delivery }: Standing, byUser: boolean): void {
  update(run, {
    approved: name === 'prd' ? { ...delivery.approved, prd: versions.prd, design: undefined } : { ...versions, byUser },
  });
}

/** `validate` throws if the user has meanwhile edited the document into one that cannot be approved. */
export function approvalStep(
  name: Name,
  describe: (run: Run, standing: Standing) => string,
  validate?: (run: Run, standing: Standing) => Promise<void>,
): AskStep {
  return {
    question: async (run) => ({
      text: describe(run, await standingOf(run)),
      choices: sayIn(run).approval,
      worded: 'revise',
    }),
    async receive(run, choice, words = ''): Promise<string> {
      if (choice === 'revise') addNote(run, name, words);
      if (choice !== 'approve') return choice;
      const standing = await standingOf(run);
      await validate?.(run, standing);
      approve(run, name, standing, true);
      return choice;
    },
  };
}
