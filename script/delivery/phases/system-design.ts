// The code behind state/system-design.yaml.
import { InputError } from '../../base/errors.ts';
import type { Run } from '../../workflow/run.ts';
import type { ScriptStep } from '../../workflow/types.ts';
import { brief } from '../account.ts';
import { approvalStep, approve, publishStep } from '../plan/approval.ts';
import { type DesignerInput, designerStep } from '../plan/designer.ts';
import { ground } from '../plan/grounding.ts';
import { type Standing, standingOf } from '../standing.ts';
import { deliveryOf, requestOf, sayIn, update } from '../store.ts';
import { deliveryWorkflow } from './workflow.ts';

/** The user's edits to the design pass the same gate as the designer's work. */
async function validate(run: Run, { design, base, requirements, documents }: Standing): Promise<void> {
  if (!design) return;
  const { faults } = await ground(
    run.repository,
    base,
    design,
    requirements.map(({ id }) => id),
  );
  if (faults.length > 0) throw documents.invalid('design', faults);
}

const open: ScriptStep = {
  async run(run): Promise<string> {
    const base = deliveryOf(run).base ?? (await run.repository.commitOf('HEAD'));
    if (!base) throw new InputError(sayIn(run).noCommit);
    update(run, { base });
    const standing = await standingOf(run);
    if (!standing.design || standing.undesigned.length + standing.delivery.notes.design.length > 0) return 'unwritten';
    if (standing.isApproved) return 'approved';
    await validate(run, standing);
    if (!requestOf(run).unattended) return 'unapproved';
    approve(run, 'design', standing, false);
    return 'approved';
  },
};

function describe(run: Run, { documents, tasks, design }: Standing): string {
  const { change = [], keep = [] } = design?.entryPoints ?? {};
  return sayIn(run).approveDesign(
    documents.path('design'),
    documents.path('prd'),
    tasks.length,
    brief(change.join(', ')),
    brief(keep.join(', ')),
  );
}

export const workflow = deliveryWorkflow(
  'system-design',
  {
    open,
    write: designerStep,
    publish: publishStep<DesignerInput, { text: string }>('design', ({ basis }) => ({ designedFor: basis })),
    approve: approvalStep('design', describe, validate),
  },
  ({ due }) => due === 'dev' || due === 'test',
);
