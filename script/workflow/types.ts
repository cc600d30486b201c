import type { Assessment, Language } from '../base/results.ts';
import type { Change, ChangeRequest } from '../change/change.ts';
import type { Repository } from '../change/repository.ts';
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
}

export interface Request {
  language: Language;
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
  end?: 'done' | 'failed';
}

export interface Question {
  text: string;
  /** What each answer means. */
  choices: Record<string, string>;
}

export interface ScriptStep {
  /** Returns an outcome. May be called again after a crash. */
  run(run: Run): Promise<string>;
}

export interface AskStep {
  /** The choices are the step's outcomes. */
  question(run: Run): Promise<Question>;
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
  steps: Record<string, ScriptStep | AskStep | AgentStep>;
  /** Called whenever a finished run is shown, after its results have been gated again. */
  conclude(run: Run): Promise<Conclusion>;
  /** What `status` renders for a finished run. */
  report?(run: Run): Promise<{ assessment: Assessment; change: Change }>;
}
