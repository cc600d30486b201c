import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { WORKFLOW_LIMITS } from '../../constants/workflow.ts';
import { maskProse } from '../base/masking.ts';
import { pluginFile } from '../base/paths.ts';
import type { Machine, StepDefinition } from './definition.ts';
import { readResult } from './result-file.ts';
import { type Run, taskId, taskIds } from './run.ts';
import { digest, writeAtomically } from './state-file.ts';
import type { AgentStep, Task, Visit } from './types.ts';

/** What is known of the subagents that have not come back. Only one that `ended` spends a try. */
export type Absence = 'running' | 'ended' | 'orphaned';

const NO_RESULT = 'The subagent ended without writing its result file.';

/** The tasks of one round of an agent step. A task's own file is written first, and the summary catches up. */
export class TaskBoard {
  private readonly step: AgentStep;
  readonly definition: StepDefinition;

  constructor(
    private readonly run: Run,
    machine: Machine,
    private readonly visit: Visit,
  ) {
    this.step = machine.steps[visit.step] as AgentStep;
    this.definition = machine.definitions[visit.step] as StepDefinition;
  }

  async create(): Promise<void> {
    const inputs = await this.step.inputs(this.run);
    for (const [index, input] of inputs.entries()) {
      const id = taskId(this.visit, index + 1);
      // A round is made again after an audit fails. What was said of other inputs must not pass for these.
      if (digest([this.run.task(id)?.input]) !== digest([input])) rmSync(this.run.resultFile(id), { force: true });
      this.run.saveTask({ id, status: 'WAITING', input, tries: 0 });
    }
    this.visit.total = inputs.length;
  }

  /** Gates what has come back, and brings the visit's counts up to date. */
  async collect(absence: Absence): Promise<void> {
    for (const id of this.visit.open) {
      const task = await this.load(id);
      if (task.status === 'PROCESSING') await this.settle(task, absence);
      if (task.status !== 'DONE' && task.problems && task.status !== 'PROCESSING') this.report(task);
      if (task.status !== 'DONE' && task.status !== 'FAILED') continue;
      this.visit.open = this.visit.open.filter((other) => other !== id);
      this.visit[task.status === 'DONE' ? 'done' : 'failed']++;
      const outcome = task.accepted?.outcome ?? 'failed';
      if (!this.visit.outcomes.includes(outcome)) this.visit.outcomes.push(outcome);
    }
  }

  /** For a subagent that is about to stop. Returns the faults that it may still mend itself. */
  async gateAtOnce(id: string, tokens?: number): Promise<string[]> {
    const task = await this.load(id);
    if (task.status !== 'PROCESSING') return [];
    task.tokens = tokens;
    await this.settle(task, 'ended');
    if ((task as Task).status !== 'WAITING') return [];
    this.run.saveTask({ ...task, status: 'PROCESSING' });
    return task.problems ?? [];
  }

  /** Hands out up to `limit` tasks, those to be tried again first. */
  async dispatch(limit: number): Promise<Task[]> {
    const open = await Promise.all(this.visit.open.map((id) => this.load(id)));
    const due = open.filter((task) => task.status === 'WAITING').slice(0, limit);
    const { visit } = this;
    while (due.length < limit && visit.issued < visit.total && visit.open.length < WORKFLOW_LIMITS.concurrentTasks) {
      const id = taskId(visit, ++visit.issued);
      visit.open.push(id);
      due.push(await this.load(id));
    }
    for (const task of due) {
      writeAtomically(this.run.promptFile(task.id), await this.prompt(task));
      mkdirSync(dirname(this.run.resultFile(task.id)), { recursive: true });
      this.run.saveTask({ ...task, status: 'PROCESSING', dispatchedAt: Date.now() });
    }
    return due;
  }

  /** For a round that is over, which later steps read: a damaged task is accepted again from its result file. */
  async restore(): Promise<void> {
    for (const id of taskIds(this.visit).filter((each) => !this.run.task(each))) {
      const [task, result] = [await this.load(id), readResult(this.run.resultFile(id))];
      const gated = result && 'data' in result && (await this.step.gate(this.run, task, result.data));
      if (gated && 'outcome' in gated && this.visit.outcomes.includes(gated.outcome))
        this.run.saveTask({ ...task, status: 'DONE', accepted: gated });
    }
  }

  /** Gates the stored results again. A task that does not hold is opened again, and false is returned. */
  async audit(): Promise<boolean> {
    const [open, outcomes] = [[] as string[], [] as string[]];
    for (const id of taskIds(this.visit)) {
      const task = await this.load(id);
      const gated = task.accepted && (await this.step.gate(this.run, task, task.accepted.result));
      if (task.status === 'FAILED') outcomes.push('failed');
      else if (task.status === 'DONE' && gated && 'outcome' in gated) {
        outcomes.push(gated.outcome);
        if (digest(gated) !== digest(task.accepted)) this.run.saveTask({ ...task, accepted: gated });
      } else {
        open.push(id);
        this.run.problems.push(`${id} was counted as finished, but has no result that passes its gate.`);
        const tries = task.tries + 1;
        const status = tries > this.definition.tries ? 'FAILED' : 'PROCESSING';
        this.run.saveTask({ ...task, status, tries, accepted: undefined, dispatchedAt: 0 });
      }
    }
    const failed = outcomes.filter((outcome) => outcome === 'failed').length;
    const counts = { issued: this.visit.total, done: outcomes.length - failed, failed };
    Object.assign(this.visit, counts, { open, outcomes: [...new Set(outcomes)] });
    return open.length === 0;
  }

  /** A damaged task is made anew, and its result file, if there is one, is gated again. */
  private async load(id: string): Promise<Task> {
    const stored = this.run.task(id);
    if (stored) return stored;
    this.run.problems.push(`The state file of ${id} was damaged or edited, and is made anew.`);
    const input = (await this.step.inputs(this.run))[taskIds(this.visit).indexOf(id)];
    const task: Task = { id, status: 'PROCESSING', input, tries: 0, dispatchedAt: 0 };
    this.run.saveTask(task);
    return task;
  }

  private async settle(task: Task, absence: Absence): Promise<void> {
    const result = readResult(this.run.resultFile(task.id));
    const isOverdue = Date.now() - (task.dispatchedAt ?? 0) > WORKFLOW_LIMITS.taskMinutes * 60_000;
    if (result && result.version !== task.refused) {
      const gated = 'data' in result ? await this.step.gate(this.run, task, result.data) : { retry: [result.fault] };
      if ('retry' in gated) this.refuse(task, gated.retry, result.version);
      else {
        await this.step.keep?.(this.run, gated.value);
        Object.assign(task, { status: 'DONE', accepted: gated, problems: undefined, refused: undefined });
      }
    } else if (absence === 'ended') this.refuse(task, (result && task.problems) || [NO_RESULT], task.refused);
    else if (absence === 'orphaned' || isOverdue) task.status = 'WAITING';
    else return;
    this.run.saveTask(task);
  }

  private refuse(task: Task, faults: string[], refused?: string): void {
    task.tries++;
    task.status = task.tries < this.definition.tries ? 'WAITING' : 'FAILED';
    task.problems = faults.slice(0, WORKFLOW_LIMITS.faults).map((fault) => maskProse(fault));
    task.refused = refused;
  }

  private report({ id, status, tries, problems = [] }: Task): void {
    const fate = status === 'FAILED' ? `failed after ${tries} tries` : 'is sent back';
    const more = problems.length > 1 ? ` (${problems.length} faults)` : '';
    this.run.problems.push(`${id} ${fate}${more}: ${problems[0]}`);
  }

  private async prompt(task: Task): Promise<string> {
    const { default: mustache } = await import('mustache');
    const template = (name: string): string => readFileSync(pluginFile('template', name), 'utf8');
    const retry = task.refused !== undefined && { faults: task.problems };
    const view = { ...(await this.step.view(this.run, task)), resultFile: this.run.resultFile(task.id), retry };
    return mustache.render(template(this.definition.template), view, (name) => template(`${name}.md`), {
      escape: String,
    });
  }
}
