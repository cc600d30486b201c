import { InputError } from '../base/errors.ts';
import { recordTime, renewBudgets, spentBudget } from './budgets.ts';
import { isEnd, type Machine, transitionOf } from './definition.ts';
import { definitionOf, innermost, startChild } from './nesting.ts';
import { recordOwner } from './owners.ts';
import type { Run } from './run.ts';
import { askStep, dispatchLimit, execStep, finalStep, type Step, workStep } from './step.ts';
import { type Absence, TaskBoard } from './tasks.ts';
import type { AskStep, ExecStep, Question, ScriptStep, Visit } from './types.ts';

export interface Caller {
  /** The host's id for the conversation, where it gives one. */
  conversation?: string;
  /** The caller knows that no subagent is running. */
  ended?: boolean;
  /** The caller has not seen what was dispatched before. */
  isNew?: boolean;
}

/** Moves the run on as far as it goes without a model or a person. Hold the run's lock. */
export async function advance(run: Run, machine: Machine, caller: Caller = {}): Promise<Step> {
  const { summary } = run;
  const isTakenOver = Boolean(caller.conversation && caller.conversation !== summary.owner);
  if (isTakenOver) summary.owner = caller.conversation;
  const step = await proceed(
    run,
    machine,
    isTakenOver || caller.isNew ? 'orphaned' : caller.ended ? 'ended' : 'running',
  );
  recordOwner(run);
  return step;
}

async function proceed(run: Run, machine: Machine, absence: Absence): Promise<Step> {
  if (run.summary.visits.length === 0) await enter(run, machine, machine.start);
  let step: Step | undefined;
  for (let known = absence; !step; known = 'running') {
    run.save();
    if (run.summary.end) step = await finish(run, machine);
    else if (run.visit.outcome) step = await follow(run, machine, run.visit.outcome);
    else step = await work(run, machine, known);
  }
  run.save();
  return step;
}

/** Where the run stands, without handing out work. Hold the run's lock. */
export async function inspect(run: Run, machine: Machine): Promise<Step> {
  const finished = run.summary.end && (await finish(run, machine));
  run.save();
  if (finished) return finished;
  const question = await openQuestion(run, machine);
  return question ? askStep(run.innermost, question) : workStep(run.innermost, [], 'unknown');
}

export async function answer(outer: Run, outerMachine: Machine, choice: string, words?: string): Promise<void> {
  const { run, machine } = await innermost(outer, outerMachine);
  const question = await openQuestion(run, machine);
  if (!question) throw new InputError(`Run ${outer.id} has no open question. Run "ripplegate next ${outer.id}".`);
  if (!Object.hasOwn(question.choices, choice)) {
    throw new InputError(`"${choice}" is no answer here. Give one of: ${Object.keys(question.choices).join(', ')}.`);
  }
  if (choice === question.worded && !words)
    throw new InputError(`"${choice}" needs the user's words. Add --input FILE.`);
  const { visit } = run;
  if (!visit.outcome)
    visit.outcome = (await (machine.steps[visit.step] as AskStep).receive?.(run, choice, words)) ?? choice;
  else if (choice === 'continue') renewBudgets(run);
  else run.summary.end = 'failed';
  run.save();
}

export async function openQuestion(outer: Run, outerMachine: Machine): Promise<Question | undefined> {
  const { run, machine } = await innermost(outer, outerMachine);
  if (run.summary.end || run.summary.visits.length === 0) return undefined;
  const { step, outcome } = run.visit;
  if (outcome) return spentBudget(run, machine, outcome);
  return definitionOf(run, machine).type === 'ask' ? (machine.steps[step] as AskStep).question(run) : undefined;
}

/** The latest round of each step that had tasks. */
function latestRounds(run: Run): Visit[] {
  return run.summary.visits.filter((visit) => visit.total > 0 && visit === run.lastVisit(visit.step));
}

async function restoreTasks(run: Run, machine: Machine): Promise<void> {
  for (const visit of latestRounds(run)) await new TaskBoard(run, machine, visit).restore();
}

async function enter(run: Run, machine: Machine, step: string): Promise<void> {
  await restoreTasks(run, machine);
  const round = (run.lastVisit(step)?.round ?? 0) + 1;
  const counts = { total: 0, issued: 0, open: [], done: 0, failed: 0, outcomes: [] };
  const visit: Visit = { step, round, startedAt: Date.now(), ...counts };
  run.summary.visits.push(visit);
  const { type } = definitionOf(run, machine);
  if (type === 'agent') await new TaskBoard(run, machine, visit).create();
  if (type === 'workflow') await startChild(run, machine);
}

async function follow(run: Run, machine: Machine, outcome: string): Promise<Step | undefined> {
  const definition = definitionOf(run, machine);
  recordTime(run.visit, definition.type);
  const question = await spentBudget(run, machine, outcome);
  if (question) return askStep(run, question);
  const { to } = transitionOf(definition, outcome);
  if (isEnd(to)) run.summary.end = to;
  else await enter(run, machine, to);
}

async function work(run: Run, machine: Machine, absence: Absence): Promise<Step | undefined> {
  const { visit } = run;
  const { type, outcomes, agent, workflow } = definitionOf(run, machine);
  if (type === 'ask') return askStep(run, await (machine.steps[visit.step] as AskStep).question(run));
  if (type === 'exec') return execStep(run, await (machine.steps[visit.step] as ExecStep).describe(run));
  if (type === 'script') {
    visit.outcome = await (machine.steps[visit.step] as ScriptStep).run(run);
    return;
  }
  if (type === 'workflow') {
    const step = await proceed(run.child(visit), await machine.named(workflow), absence);
    if (step.passed === undefined) return step;
    visit.outcome = step.status === 'failed' ? 'failed' : step.passed ? 'passed' : 'blocked';
    visit.message = step.message;
    return;
  }
  const board = new TaskBoard(run, machine, visit);
  await board.collect(absence);
  if (visit.done + visit.failed < visit.total) {
    const tasks = await board.dispatch(dispatchLimit(run, agent));
    const dispatch = tasks.map(({ id }) => ({ agent, prompt: run.promptFile(id), result: run.resultFile(id) }));
    return workStep(run, dispatch, 'checked');
  }
  const ranked = Object.keys(outcomes).find((outcome) => visit.outcomes.includes(outcome));
  visit.outcome = ranked ?? visit.outcomes[0] ?? 'empty';
}

/** Undefined if a stored result no longer passes its gate; the run is then back at that step. */
async function finish(run: Run, machine: Machine): Promise<Step | undefined> {
  const { summary } = run;
  await restoreTasks(run, machine);
  for (const visit of latestRounds(run)) {
    if (await new TaskBoard(run, machine, visit).audit()) continue;
    summary.visits.length = summary.visits.indexOf(visit) + 1;
    visit.outcome = summary.end = undefined;
    return undefined;
  }
  const conclusion = await machine.conclude(run);
  const hasFailedTask = latestRounds(run).some((visit) => visit.failed > 0);
  return finalStep(run, conclusion, summary.end === 'done' && conclusion.complete && !hasFailedTask);
}
