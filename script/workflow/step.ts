import { WORKFLOW_LIMITS } from '../../constants/workflow.ts';
import { clip } from '../base/clip.ts';
import { commandFor } from './commands.ts';
import { type Run, taskId } from './run.ts';
import { STORE_NAME } from './store.ts';
import type { Conclusion, Question, TaskStatus } from './types.ts';

export interface Dispatch {
  agent: string;
  prompt: string;
  result: string;
}

/** The one form in which every step is printed. */
export interface Step {
  run: string;
  step: string;
  status: 'dispatch' | 'wait' | 'exec' | 'ask' | 'done' | 'failed';
  tasks: Record<TaskStatus, number>;
  dispatch: Dispatch[];
  question?: Question;
  message?: string;
  /** Set once the run has ended. */
  passed?: boolean;
  problems: string[];
  next: string;
}

const PROBLEM_CHARACTERS = 200;

function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

function countTasks(run: Run): Step['tasks'] {
  const tasks = { WAITING: 0, PROCESSING: 0, DONE: 0, FAILED: 0 };
  for (const visit of run.summary.visits) {
    tasks.WAITING += visit.total - visit.issued;
    tasks.DONE += visit.done;
    tasks.FAILED += visit.failed;
    for (const id of visit.open) tasks[run.task(id)?.status ?? 'WAITING']++;
  }
  return tasks;
}

function stepOf(run: Run, fields: Pick<Step, 'status' | 'next'> & Partial<Step>): Step {
  const { status, next, ...more } = fields;
  const name = run.summary.visits.at(-1)?.step ?? 'start';
  const step: Step = {
    run: run.rootId,
    step: name,
    status,
    tasks: countTasks(run),
    dispatch: [],
    ...more,
    problems: [],
    next,
  };
  for (const [index, problem] of run.problems.entries()) {
    const rest = `and ${run.problems.length - index} more`;
    const shown = [PROBLEM_CHARACTERS, PROBLEM_CHARACTERS / 2]
      .map((length) => clip(problem, length))
      .find((text) => bytesOf(step) + bytesOf([text, rest]) <= WORKFLOW_LIMITS.stepBytes);
    step.problems.push(shown ?? rest);
    if (!shown) break;
  }
  return step;
}

function dispatchAdvice(run: Run): string {
  return (
    'Start one subagent of the given type for each prompt file, all at once, each told only: "Read PROMPT_FILE and do it." ' +
    `Do not open those files yourself. When they have replied, run: ${commandFor(run, 'next')}`
  );
}

/** As many tasks as one printed step has room for. */
export function dispatchLimit(run: Run, agent: string): number {
  const id = taskId(run.visit, run.visit.total);
  const frame = bytesOf({ ...stepOf(run, { status: 'dispatch', next: dispatchAdvice(run) }), problems: [] });
  const room = WORKFLOW_LIMITS.stepBytes - frame - (run.problems.length > 0 ? WORKFLOW_LIMITS.problemBytes : 0);
  return Math.max(
    1,
    Math.floor(room / (1 + bytesOf({ agent, prompt: run.promptFile(id), result: run.resultFile(id) }))),
  );
}

/** `results` says whether the engine has just looked for them. */
export function workStep(run: Run, dispatch: Dispatch[], results: 'checked' | 'unknown'): Step {
  if (dispatch.length > 0) return stepOf(run, { status: 'dispatch', dispatch, next: dispatchAdvice(run) });
  const advice = 'Wait until a subagent replies; do not poll. If none is running, add --ended. Then run';
  const next = `${results === 'checked' ? advice : 'The run is not finished. Run'}: ${commandFor(run, 'next')}`;
  return stepOf(run, { status: 'wait', next });
}

export function askStep(run: Run, question: Question): Step {
  const input = `${STORE_NAME}/input.txt`;
  const words = question.worded
    ? ` For "${question.worded}", write their words to ${input} and add --input ${input}.`
    : '';
  const next = `Ask the user, and never answer for them.${words} Then run: ${commandFor(run, 'answer', 'CHOICE')}`;
  return stepOf(run, { status: 'ask', question, next });
}

export function execStep(run: Run, message: string): Step {
  return stepOf(run, { status: 'exec', message, next: `Run: ${commandFor(run, 'exec')}` });
}

export function finalStep(run: Run, { message, passed, details }: Conclusion, isComplete: boolean): Step {
  const next = 'Tell the user this result as it stands, with the path of any report. Then stop.';
  return stepOf(run, {
    ...details,
    status: isComplete ? 'done' : 'failed',
    passed: passed && isComplete,
    message,
    next,
  });
}

export function stepText({ run, step, status, tasks, dispatch, question, message, problems, next }: Step): string {
  const counts = Object.entries(tasks).map(([state, count]) => `${count} ${state}`);
  return [
    `Run ${run}, step ${step}: ${status}. Tasks: ${counts.join(', ')}.`,
    ...problems.map((problem) => `Problem: ${problem}`),
    ...dispatch.map(({ agent, prompt }) => `- ${agent}: ${prompt}`),
    ...(question ? [question.text, ...Object.entries(question.choices).map(([key, text]) => `- ${key}: ${text}`)] : []),
    ...(message ? [message] : []),
    `Next: ${next}\n`,
  ].join('\n');
}
