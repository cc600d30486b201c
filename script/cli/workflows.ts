import { InputError } from '../base/errors.ts';
import { pluginFile } from '../base/paths.ts';
import { loadMachine, type Machine } from '../workflow/definition.ts';
import { withLock } from '../workflow/lock.ts';
import { blameObjects } from '../workflow/pinned-objects.ts';
import type { Run } from '../workflow/run.ts';
import type { Workflow } from '../workflow/types.ts';

/** The code behind each file in `state/`. */
const WORKFLOWS = new Map<string, () => Promise<{ workflow: Workflow }>>([
  ['analysis-diff-risk', () => import('../review/workflow.ts')],
  ['prd', () => import('../delivery/phases/prd.ts')],
  ['system-design', () => import('../delivery/phases/system-design.ts')],
  ['dev', () => import('../delivery/phases/dev.ts')],
  ['sprint', () => import('../delivery/phases/sprint.ts')],
  ['test', () => import('../delivery/phases/test.ts')],
  ['deliver', () => import('../delivery/phases/deliver.ts')],
  ['contract-edit', () => import('../contract/workflow.ts')],
  ['use-app', () => import('../delivery/evaluation/workflow.ts')],
  ['design-ui', () => import('../delivery/design-ui/workflow.ts')],
]);

export async function machineNamed(name: string): Promise<Machine> {
  const load = WORKFLOWS.get(name);
  if (!load) throw new InputError(`There is no workflow "${name}". Name one of: ${[...WORKFLOWS.keys()].join(', ')}.`);
  return loadMachine(pluginFile('state', `${name}.yaml`), (await load()).workflow, machineNamed);
}

/** Holds the run's lock, under which its state is first read. */
export function withMachine<Value>(run: Run, work: (machine: Machine) => Promise<Value>): Promise<Value> {
  const locked = withLock(run.folder, async () => work(await machineNamed(run.summary.workflow)));
  return locked.catch((error) => blameObjects(run.store, error));
}
