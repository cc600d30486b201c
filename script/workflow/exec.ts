// An exec step runs in a worker of its own, which holds no lock and outlasts the host's limit on one command.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { WORKFLOW_LIMITS } from '../../constants/workflow.ts';
import { InputError } from '../base/errors.ts';
import { LAUNCHER } from './commands.ts';
import type { Machine } from './definition.ts';
import { advance, type Caller } from './engine.ts';
import { isAlive, keepFresh } from './heartbeat.ts';
import { withLock } from './lock.ts';
import { definitionOf, innermost, type Place } from './nesting.ts';
import type { Run } from './run.ts';
import { writeAtomically } from './state-file.ts';
import type { Step } from './step.ts';
import type { ExecStep } from './types.ts';

const [WORKER, FAILURE] = ['worker', 'worker-failure'];
const STOP_WAIT = 5000;

async function dueExec(outer: Run, outerMachine: Machine): Promise<Place | undefined> {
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

/** The worker's side of `runWorkers`. Nobody may be waiting when it fails, so the error is left in a file. */
export async function work(run: Run, machine: Machine): Promise<void> {
  const beat = keepFresh(run.path(WORKER));
  await execute(run, machine).catch((error: Error) => {
    writeAtomically(run.path(FAILURE), error instanceof InputError ? error.message : `${error.stack}`);
  });
  clearInterval(beat);
  rmSync(run.path(WORKER), { force: true });
}

/** Zero if there is none: the worker removes its file at any moment. */
function workerId(run: Run): number {
  try {
    return Number(readFileSync(run.path(WORKER), 'utf8'));
  } catch {
    return 0;
  }
}

/** The heartbeat tells the worker from another process that was given its id after a restart. */
function hasWorker(run: Run): boolean {
  const beat = statSync(run.path(WORKER), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Date.now() - beat < WORKFLOW_LIMITS.lockWaitSeconds * 1000 && isAlive(workerId(run));
}

function startWorker(run: Run): void {
  const args = [LAUNCHER, 'exec', run.id, '--repo', run.repository.root, '--worker'];
  const worker = spawn(process.execPath, args, { detached: true, windowsHide: true, stdio: 'ignore' });
  worker.unref();
  writeAtomically(run.path(WORKER), String(worker.pid));
}

/** Once, so that the next `exec` tries again. */
function reportFailure(run: Run): void {
  if (!existsSync(run.path(FAILURE))) return;
  const message = readFileSync(run.path(FAILURE), 'utf8');
  rmSync(run.path(FAILURE));
  throw new InputError(message);
}

/** False if the worker is still running at the deadline. */
async function awaitWorker(run: Run, deadline: number): Promise<boolean> {
  for (; hasWorker(run); await sleep(50)) if (Date.now() > deadline) return false;
  return true;
}

/** Does one exec step after another, until another kind of step is due or the time is up. Do not hold the lock. */
export async function runWorkers(outer: Run, machine: Machine, caller: Caller, seconds: number): Promise<Step> {
  const deadline = Date.now() + seconds * 1000;
  let started = '';
  for (;;) {
    const run = outer.reread();
    const step = await withLock(run.folder, async () => {
      const reached = await advance(run, machine, caller);
      if (reached.status !== 'exec' || hasWorker(run)) return reached;
      reportFailure(run);
      const due = `${run.innermost.id} ${run.innermost.summary.visits.length}`;
      if (due === started) throw new InputError(`The step was killed. Run "ripplegate exec ${run.id}" again.`);
      started = due;
      startWorker(run);
      return reached;
    });
    if (step.status !== 'exec') return step;
    if (!(await awaitWorker(run, deadline))) return { ...step, next: `It is still running. ${step.next}` };
  }
}

/** The commands that the worker runs end with it. */
export async function stopWorker(run: Run): Promise<void> {
  const id = workerId(run);
  if (!id || !hasWorker(run)) return;
  process.kill(id);
  await awaitWorker(run, Date.now() + STOP_WAIT);
}
