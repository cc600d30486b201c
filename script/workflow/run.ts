import { join } from 'node:path';
import { InputError } from '../base/errors.ts';
import type { Repository } from '../change/repository.ts';
import { readState, writeState } from './state-file.ts';
import type { Summary, Task, Visit } from './types.ts';

const SUMMARY_FILES = ['run.yaml', 'run.spare.yaml'];
export const START_AGAIN = 'Start the workflow again: work that was already accepted is reused';

export function taskId({ step, round }: Visit, item: number): string {
  return `${step}-${round}-${item}`;
}

export function taskIds(visit: Visit): string[] {
  return Array.from({ length: visit.total }, (_, index) => taskId(visit, index + 1));
}

/** The files of one run. Whoever changes them holds the run's lock. */
export class Run {
  readonly folder: string;
  private loaded?: Summary;
  private saved?: string;

  constructor(
    readonly repository: Repository,
    readonly store: string,
    /** That of a nested run is a path, such as `ID/dev-1`. */
    readonly id: string,
    /** What happened during this command that the user should hear of. */
    readonly problems: string[] = [],
  ) {
    this.folder = join(store, 'runs', id);
  }

  /** Read on first use, so take the lock before. */
  get summary(): Summary {
    this.loaded ??= this.readSummary();
    return this.loaded;
  }

  get visit(): Visit {
    return this.summary.visits.at(-1) as Visit;
  }

  /** The id by which commands know the run. */
  get rootId(): string {
    return this.id.split('/', 1)[0] as string;
  }

  /** The run whose step is due: this one, or one nested in it. */
  get innermost(): Run {
    const visit = this.summary.visits.at(-1);
    return visit?.nested && !visit.outcome ? this.child(visit).innermost : this;
  }

  child({ step, round }: Visit): Run {
    return new Run(this.repository, this.store, `${this.id}/${step}-${round}`, this.problems);
  }

  /** The same run with nothing loaded, for when the lock is taken again. */
  reread(): Run {
    return new Run(this.repository, this.store, this.id);
  }

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  promptFile(task: string): string {
    return this.path('prompts', `${task}.md`);
  }

  resultFile(task: string): string {
    return this.path('results', `${task}.yaml`);
  }

  save(summary: Summary = this.summary): void {
    this.loaded = summary;
    if (JSON.stringify(summary) === this.saved) return;
    for (const name of SUMMARY_FILES) writeState(this.path(name), summary);
    this.saved = JSON.stringify(summary);
  }

  /** Undefined if the task's file is missing or damaged. */
  task<Input, Value>(id: string): Task<Input, Value> | undefined {
    return readState(this.path('tasks', `${id}.yaml`));
  }

  saveTask(task: Task): void {
    writeState(this.path('tasks', `${task.id}.yaml`), task);
  }

  lastVisit(step: string): Visit | undefined {
    return this.summary.visits.findLast((visit) => visit.step === step);
  }

  /** The tasks of a step's latest round. */
  tasksOf<Input, Value>(step: string): Task<Input, Value>[] {
    const visit = this.lastVisit(step);
    return (visit ? taskIds(visit) : []).flatMap((id) => this.task<Input, Value>(id) ?? []);
  }

  /** A workflow's own data, such as its plan. */
  read<Value>(name: string): Value {
    const value = this.find<Value>(name);
    if (value === undefined) throw this.damaged(`${name}.yaml`);
    return value;
  }

  /** Undefined if the file is missing or damaged. */
  find<Value>(name: string): Value | undefined {
    return readState(this.path(`${name}.yaml`));
  }

  has(name: string): boolean {
    return this.find(name) !== undefined;
  }

  write(name: string, value: object): void {
    writeState(this.path(`${name}.yaml`), value, 'packed');
  }

  private readSummary(): Summary {
    const [main = '', spare = ''] = SUMMARY_FILES;
    const summary = readState<Summary>(this.path(main));
    this.saved = JSON.stringify(summary);
    if (summary) return summary;
    const restored = readState<Summary>(this.path(spare));
    if (!restored) throw this.damaged(main);
    this.problems.push(`${main} was damaged or edited, and is restored from its spare copy.`);
    return restored;
  }

  damaged(name: string): InputError {
    return new InputError(`${this.path(name)} is damaged or was edited. ${START_AGAIN}.`);
  }
}
