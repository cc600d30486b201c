import { maskProse } from '../../base/masking.ts';
import type { Run } from '../../workflow/run.ts';
import type { Standing } from '../standing.ts';
import { deliveryOf, requestOf, update } from '../store.ts';
import type { Criterion, DeliveryRequest, DesignTask, Draft } from '../types.ts';

/** A fix takes the short path: one build, with no talks before it. */
export function has(run: Run, part: DeliveryRequest['without'][number]): boolean {
  return !requestOf(run).without.includes(part) && !(deliveryOf(run).isFix && part !== 'evaluator');
}

export function draftOf(run: Run): Draft {
  const { draft } = deliveryOf(run);
  if (!draft) throw run.damaged('run.yaml');
  return draft;
}

export function updateDraft(run: Run, fields: Partial<Draft>): void {
  update(run, { draft: { ...draftOf(run), ...fields } });
}

/** The faults reach the generator in its next handoff. */
export function sendBack(run: Run, faults: string[]): void {
  updateDraft(run, { faults: faults.map(maskProse) });
}

/** The criteria of the requirements that have no task left after these. */
function completedBy(tasks: DesignTask[], { pending, requirements }: Standing): Criterion[] {
  const serves = (some: DesignTask[], id: string): boolean => some.some((task) => task.requirements.includes(id));
  const later = pending.filter((task) => !tasks.includes(task));
  return requirements.filter(({ id }) => serves(tasks, id) && !serves(later, id)).flatMap(({ criteria }) => criteria);
}

/** The design's next sprint. One that would complete no requirement could prove nothing, so it takes in the one after. */
export function nextDraft(standing: Standing, inSprints: boolean): Draft {
  const { pending, delivery, head: parent } = standing;
  if (pending.length === 0) {
    const { criteria: ids = [], faults = [] } = delivery.repair ?? {};
    return {
      basis: {},
      criteria: standing.criteria.filter(({ id }) => ids.includes(id)),
      parent,
      isRepair: true,
      faults,
    };
  }
  const groups = inSprints ? pending.map(({ sprint }) => pending.filter((task) => task.sprint <= sprint)) : [];
  const tasks = groups.find((group) => completedBy(group, standing).length > 0) ?? pending;
  const basis = Object.fromEntries(tasks.map((task) => [task.id, standing.versionOfTask(task)]));
  return { basis, criteria: completedBy(tasks, standing), parent, isRepair: false, faults: [] };
}

/** A repair may touch the files of any task. */
export function tasksIn({ basis, isRepair }: Draft, { tasks }: Standing): DesignTask[] {
  return tasks.filter((task) => isRepair || basis[task.id]);
}
