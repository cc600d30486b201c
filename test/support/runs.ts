// Drives a run in this process, with a new Repository for each command, as the CLI has.
import { readFileSync, writeFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { Repository } from '../../script/change/repository.ts';
import { machineNamed } from '../../script/cli/workflows.ts';
import * as engine from '../../script/workflow/engine.ts';
import { execute } from '../../script/workflow/exec.ts';
import { withLock } from '../../script/workflow/lock.ts';
import { findRun, startRun } from '../../script/workflow/runs.ts';
import { honestAnswer } from './reviewer.ts';

export const promptOf = (task) => readFileSync(task.prompt, 'utf8');

export async function begin(repo, { machine: given, conversation, ...options } = {}) {
  const machine = given ?? (await machineNamed('analysis-diff-risk'));
  const first = await startRun(await Repository.open(repo.root), machine, { expect: [], dismiss: [], ...options });
  const locked = async (work) => {
    const run = await findRun(await Repository.open(repo.root), first.id);
    return withLock(run.folder, () => work(run));
  };
  const driver = {
    path: (...parts) => first.path(...parts),
    async next(caller = {}) {
      driver.step = await locked((run) => engine.advance(run, machine, { conversation, ...caller }));
      return driver.step;
    },
    async exec() {
      await execute(await findRun(await Repository.open(repo.root), first.id), machine);
      return driver.next();
    },
    async answer(choice, words?) {
      await locked((run) => engine.answer(run, machine, choice, words));
      return driver.next();
    },
    prompt: () => promptOf(driver.step.dispatch[0]),
    /** Answers what is dispatched. `edit` may change the honest answer, or return a text to write in its place. */
    submit(edit = () => {}) {
      for (const task of driver.step.dispatch) {
        const answer = honestAnswer(promptOf(task));
        const text = edit(answer, promptOf(task));
        writeFileSync(task.result, typeof text === 'string' ? text : stringify(answer));
      }
      return driver.next();
    },
    /** Goes on to the end, and returns the assessment. */
    async finish({ review, verify } = {}) {
      while (driver.step.status === 'dispatch') await driver.submit(driver.step.step === 'review' ? review : verify);
      return locked(async (run) => (await machine.report(run)).assessment);
    },
  };
  await driver.next({ isNew: true });
  return driver;
}

/** The faults that the gate finds in the edited answer, as the next prompt gives them. */
export async function faultsIn(driver, edit) {
  const { problems } = await driver.submit(edit);
  return problems.length > 0 ? driver.prompt().match(/and mend this:\n(.*?)\n\n/s)[1] : undefined;
}
