// The code behind state/system-design.yaml.
import { InputError } from '../../base/errors.ts';
import type { Run } from '../../workflow/run.ts';
import type { ExecStep, ScriptStep } from '../../workflow/types.ts';
import { brief } from '../account.ts';
import { advanceBranch, emptyCommit } from '../branch.ts';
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
    if (!base) return 'unborn';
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

/** In a repository with no commit, the work branch begins with an empty one. */
const begin: ExecStep = {
  describe: async (run) => sayIn(run).beginsBranch((await standingOf(run)).branch),
  async execute(run): Promise<string> {
    const [{ root }, { branch, delivery }] = [run.repository, await standingOf(run)];
    const base = delivery.base ?? (await emptyCommit(root, `Start ${delivery.slug}`));
    update(run, { base });
    if (!(await advanceBranch(root, branch, base))) throw new InputError(sayIn(run).branchTaken(branch));
    return 'begun';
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
    begin,
    write: designerStep,
    publish: publishStep<DesignerInput, { text: string }>('design', ({ basis }) => ({ designedFor: basis })),
    approve: approvalStep('design', describe, validate),
  },
  ({ due }) => due === 'dev' || due === 'test',
);
