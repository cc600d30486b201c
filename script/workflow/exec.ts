// An exec step runs in a worker of its own, which holds no lock and outlasts the host's limit on one command.
import { spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { WORKFLOW_LIMITS } from '../../constants/workflow.ts';
import { InputError } from '../base/errors.ts';
import { LAUNCHER } from './commands.ts';
import type { Machine } from './definition.ts';
import { isAlive, withLock } from './lock.ts';
import { definitionOf, innermost, type Place } from './nesting.ts';
import type { Run } from './run.ts';
import { writeAtomically } from './state-file.ts';
import type { ExecStep } from './types.ts';

const [WORKER, WORKER_LOG] = ['worker', 'worker.log'];
const HEARTBEAT = 5000;

export async function dueExec(outer: Run, outerMachine: Machine): Promise<Place | undefined> {
  const { run, machine } = await innermost(outer, outerMachine);
  const isOpen = !run.summary.end && run.summary.visits.length > 0 && !run.visit.outcome;
  return isOpen && definitionOf(run, machine).type === 'exec' ? { run, machine } : undefined;
}

/** Does the exec step that is due, if one is, and records its outcome. Do not hold the lock. */
export async function execute(outer: Run, outerMachine: Machine): Promise<void> {
  const due = await withLock(outer.folder, () => dueExec(outer.reread(), outerMachine));
  if (!due) return;
  const { run, machine } = due;
  const outcome = await (machine.steps[run.visit.step] as ExecStep).execute(run);
  await withLock(outer.folder, async () => {
    const now = run.reread();
    if (now.summary.visits.length !== run.summary.visits.length) return;
    now.visit.outcome ??= outcome;
    now.save();
  });
}

/** The worker's side of `startWorker`. */
export async function work(run: Run, machine: Machine): Promise<void> {
  const beat = setInterval(() => utimesSync(run.path(WORKER), new Date(), new Date()), HEARTBEAT);
  await execute(run, machine).finally(() => {
    clearInterval(beat);
    rmSync(run.path(WORKER), { force: true });
  });
}

/** The heartbeat tells the worker from another process that was given its id after a restart. */
function hasWorker(run: Run): boolean {
  const beat = statSync(run.path(WORKER), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Date.now() - beat < WORKFLOW_LIMITS.lockWaitSeconds * 1000 && isAlive(run.path(WORKER));
}

/** Does nothing if the run's worker is still at it. Hold the run's lock. */
export function startWorker(run: Run): void {
  if (hasWorker(run)) return;
  const log = openSync(run.path(WORKER_LOG), 'w');
  const args = [LAUNCHER, 'exec', run.id, '--repo', run.repository.root, '--worker'];
  const worker = spawn(process.execPath, args, { detached: true, windowsHide: true, stdio: ['ignore', log, log] });
  closeSync(log);
  worker.unref();
  writeAtomically(run.path(WORKER), String(worker.pid));
}

/** False if the worker is still running at the deadline. */
export async function awaitWorker(run: Run, deadline: number): Promise<boolean> {
  for (; hasWorker(run); await sleep(50)) if (Date.now() > deadline) return false;
  return true;
}

/** For a worker that ended and left its step undone. */
export function workerFailure(run: Run): InputError {
  const said = readFileSync(run.path(WORKER_LOG), 'utf8').replace(/^ripplegate: /, '');
  return new InputError(said.trim() || `The step was killed. Run "ripplegate exec ${run.id}" again.`);
}

/** The commands that the worker runs end with it. */
export async function stopWorker(run: Run): Promise<void> {
  if (!hasWorker(run)) return;
  process.kill(Number(readFileSync(run.path(WORKER), 'utf8')));
  await awaitWorker(run, Date.now() + HEARTBEAT);
}
