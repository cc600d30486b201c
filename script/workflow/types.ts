import type { Assessment, Language } from '../base/results.ts';
import type { Change, ChangeRequest } from '../change/change.ts';
import type { Repository } from '../change/repository.ts';
import type { Machine } from './definition.ts';
import type { Run } from './run.ts';

export type TaskStatus = 'WAITING' | 'PROCESSING' | 'DONE' | 'FAILED';

export interface Task<Input = unknown, Value = unknown> {
  /** `STEP-ROUND-ITEM`, such as `review-1-3`. */
  id: string;
  status: TaskStatus;
  input: Input;
  /** Tries that are spent. */
  tries: number;
  dispatchedAt?: number;
  /** What its subagent used, where the host reports it. */
  tokens?: number;
  /** The faults of the last try. */
  problems?: string[];
  /** The version of the result file that the gate last refused. */
  refused?: string;
  accepted?: Accepted<Value>;
}

export interface Accepted<Value = unknown> {
  outcome: string;
  /** The result as it is kept: masked, and such that the gate accepts it again. */
  result: unknown;
  /** What the gate worked out from it. */
  value: Value;
}

/** `retry` names each fault and how to mend it. */
export type Gated<Value = unknown> = Accepted<Value> | { retry: string[] };

/** One round of one step. Tasks are issued in order, so only those under way are listed. */
export interface Visit {
  step: string;
  round: number;
  startedAt: number;
  /** The time that an agent or exec step took. */
  seconds?: number;
  /** Set for a workflow step, whose run is `run.child(visit)`. */
  nested?: true;
  /** What that run said at its end. */
  message?: string;
  total: number;
  issued: number;
  open: string[];
  done: number;
  failed: number;
  /** What the tasks have returned so far, or the answer to a question. */
  outcomes: string[];
  /** Set once the step is over. */
  outcome?: string;
}

/** What the user gave to `start`. */
export interface StartOptions extends ChangeRequest {
  words?: string;
  expect: string[];
  dismiss: string[];
  /** Nothing of earlier runs is taken over. */
  fresh?: boolean;
  /** Nobody is there to approve anything. */
  unattended?: boolean;
  /** Parts of the workflow to leave out. */
  without?: string[];
  /** Which piece of work is meant, where a project has several. */
  name?: string;
  /** The most rounds of a design. */
  rounds?: number;
}

export interface Request {
  language: Language;
  /** Replaces every round limit of the state machine. */
  rounds?: number;
  /** The working time after which the user is asked. */
  minutes?: number;
}

export interface Summary {
  workflow: string;
  /** The workflow may keep more in it. */
  request: Request;
  /** The conversation that drives the run. */
  owner?: string;
  visits: Visit[];
  /** How often the user has renewed a spent round limit. */
  renewals: number;
  /** The minutes that were spent when the user last did. */
  extensions?: number;
  end?: 'done' | 'failed';
}

export interface Question {
  text: string;
  /** What each answer means. */
  choices: Record<string, string>;
  /** The choice that needs the user's own words. */
  worded?: string;
}

export interface ScriptStep {
  /** Returns an outcome. May be called again after a crash. */
  run(run: Run): Promise<string>;
}

export interface AskStep {
  question(run: Run): Promise<Question>;
  /** Keeps the answer and returns an outcome. Without it, the choices are the outcomes. */
  receive?(run: Run, choice: string, words?: string): Promise<string>;
}

/** The only kind of step that may run project code or write outside `.ripplegate/`. */
export interface ExecStep {
  /** What will be run or written, for whoever permits the command. */
  describe(run: Run): Promise<string>;
  /** Returns an outcome. It holds no lock, so it leaves the summary alone. Called again after a kill. */
  execute(run: Run): Promise<string>;
}

export interface WorkflowStep {
  request(run: Run, child: Machine): Promise<Request>;
}

export interface AgentStep<Input = unknown, Value = unknown> {
  /** The same list whenever it is called within a round. */
  inputs(run: Run): Promise<Input[]>;
  /** The values for the step's template. */
  view(run: Run, task: Task<Input>): Promise<object>;
  gate(run: Run, task: Task<Input>, result: unknown): Promise<Gated<Value>>;
  /** Called once a result is accepted, for what should outlive the run. */
  keep?(run: Run, value: Value): Promise<void>;
}

export interface Conclusion {
  /** False if work was left undone; the run has then failed. */
  complete: boolean;
  passed: boolean;
  /** A few lines for the user. */
  message: string;
  /** More fields for the JSON form. */
  details?: object;
}

/** The code behind `state/NAME.yaml`. */
export interface Workflow {
  /** Checks what the user asked for, and pins whatever must not move during the run. */
  prepare(repository: Repository, options: StartOptions): Promise<Request>;
  /** Whether the latest run already is what `start` was asked for. */
  answers(run: Run, request: Request): boolean;
  steps: Record<string, ScriptStep | AskStep | AgentStep | ExecStep | WorkflowStep>;
  /** What the run is about, as the first line of `start`. */
  describe?(run: Run): string;
  /** Called whenever a finished run is shown, after its results have been gated again. */
  conclude(run: Run): Promise<Conclusion>;
  /** A few lines on what is done and what is not, for when a budget is spent. */
  account?(run: Run): Promise<string>;
  /** What `status` adds to the step, as text and as JSON fields. */
  progress?(run: Run): Promise<{ text: string; details: object }>;
  /** What `status` renders for a finished run. */
  report?(run: Run): Promise<{ assessment: Assessment; change: Change }>;
}
