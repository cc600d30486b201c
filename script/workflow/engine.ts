import { WORKFLOW_MESSAGES } from '../../constants/messages/workflow.ts';
import { InputError } from '../base/errors.ts';
import { isEnd, type Machine, type StepDefinition, transitionOf } from './definition.ts';
import { recordOwner } from './owners.ts';
import type { Run } from './run.ts';
import { askStep, dispatchLimit, finalStep, type Step, workStep } from './step.ts';
import { type Absence, TaskBoard } from './tasks.ts';
import type { AskStep, Question, ScriptStep, Visit } from './types.ts';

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
  if (summary.visits.length === 0) await enter(run, machine, machine.start);
  let absence: Absence = isTakenOver || caller.isNew ? 'orphaned' : caller.ended ? 'ended' : 'running';
  let step: Step | undefined;
  while (!step) {
    if (summary.end) step = await finish(run, machine);
    else if (run.visit.outcome) step = await follow(run, machine, run.visit.outcome);
    else step = await work(run, machine, absence);
    absence = 'running';
    run.save();
  }
  recordOwner(run);
  return step;
}

/** Where the run stands, without handing out work. Hold the run's lock. */
export async function inspect(run: Run, machine: Machine): Promise<Step> {
  const finished = run.summary.end && (await finish(run, machine));
  run.save();
  if (finished) return finished;
  const question = await openQuestion(run, machine);
  return question ? askStep(run, question) : workStep(run, [], 'unknown');
}

export async function answer(run: Run, machine: Machine, choice: string): Promise<void> {
  const question = await openQuestion(run, machine);
  if (!question) throw new InputError(`Run ${run.id} has no open question. Run "ripplegate next ${run.id}".`);
  if (!Object.hasOwn(question.choices, choice)) {
    throw new InputError(`"${choice}" is no answer here. Give one of: ${Object.keys(question.choices).join(', ')}.`);
  }
  if (!run.visit.outcome) run.visit.outcome = choice;
  else if (choice === 'continue') run.summary.renewals++;
  else run.summary.end = 'failed';
  run.save();
}

export async function openQuestion(run: Run, machine: Machine): Promise<Question | undefined> {
  const { visits, end, renewals } = run.summary;
  if (end || visits.length === 0) return undefined;
  const { step, outcome } = run.visit;
  const definition = definitionOf(run, machine);
  if (!outcome) return definition.type === 'ask' ? (machine.steps[step] as AskStep).question(run) : undefined;
  const { rounds = Infinity } = transitionOf(definition, outcome);
  const taken = visits.filter((visit) => visit.step === step && visit.outcome === outcome).length;
  if (taken <= rounds * (1 + renewals)) return undefined;
  return WORKFLOW_MESSAGES[run.summary.request.language].roundsSpent(step, outcome, taken, rounds);
}

function definitionOf(run: Run, machine: Machine): StepDefinition {
  return machine.definitions[run.visit.step] as StepDefinition;
}

async function enter(run: Run, machine: Machine, step: string): Promise<void> {
  const round = (run.lastVisit(step)?.round ?? 0) + 1;
  const visit: Visit = { step, round, total: 0, issued: 0, open: [], done: 0, failed: 0, outcomes: [] };
  run.summary.visits.push(visit);
  if (definitionOf(run, machine).type === 'agent') await new TaskBoard(run, machine, visit).create();
}

async function follow(run: Run, machine: Machine, outcome: string): Promise<Step | undefined> {
  const question = await openQuestion(run, machine);
  if (question) return askStep(run, question);
  const { to } = transitionOf(definitionOf(run, machine), outcome);
  if (isEnd(to)) run.summary.end = to;
  else await enter(run, machine, to);
}

async function work(run: Run, machine: Machine, absence: Absence): Promise<Step | undefined> {
  const { visit } = run;
  const { type, outcomes, agent } = definitionOf(run, machine);
  if (type === 'ask') return askStep(run, await (machine.steps[visit.step] as AskStep).question(run));
  if (type === 'script') {
    visit.outcome = await (machine.steps[visit.step] as ScriptStep).run(run);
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
  for (const [index, visit] of summary.visits.entries()) {
    if (visit.total === 0 || visit !== run.lastVisit(visit.step)) continue;
    if (await new TaskBoard(run, machine, visit).audit()) continue;
    summary.visits.length = index + 1;
    visit.outcome = summary.end = undefined;
    return undefined;
  }
  const conclusion = await machine.conclude(run);
  const hasFailedTask = summary.visits.some((visit) => visit.failed > 0 && visit === run.lastVisit(visit.step));
  return finalStep(run, conclusion, summary.end === 'done' && conclusion.complete && !hasFailedTask);
}
