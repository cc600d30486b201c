import { WORKFLOW_LIMITS } from '../../constants/workflow.ts';
import { InputError } from '../base/errors.ts';
import { Repository } from '../change/repository.ts';
import * as engine from '../workflow/engine.ts';
import { runWorkers, work } from '../workflow/exec.ts';
import type { Run } from '../workflow/run.ts';
import { cleanRuns, findRun, startRun } from '../workflow/runs.ts';
import { type Step, stepText } from '../workflow/step.ts';
import { type ChangeOptions, type CommonOptions, printReport } from './options.ts';
import { readWords } from './words.ts';
import { machineNamed, withMachine } from './workflows.ts';

interface StartFlags extends ChangeOptions {
  input?: string;
  expect?: string[];
  dismiss?: string[];
  fresh?: boolean;
  unattended?: boolean;
  without?: string[];
  name?: string;
  rounds?: number;
}

const conversation = process.env.CLAUDE_CODE_SESSION_ID || undefined;

async function open(id: string | undefined, { repo }: CommonOptions): Promise<Run> {
  return findRun(await Repository.open(repo), id, conversation);
}

function printStep(step: Step, { format }: CommonOptions): void {
  process.stdout.write(format === 'json' ? `${JSON.stringify(step)}\n` : stepText(step));
  if (step.passed === false) process.exitCode = 1;
}

export async function start(workflow: string, request: string | undefined, flags: StartFlags): Promise<void> {
  const [machine, repository] = await Promise.all([machineNamed(workflow), Repository.open(flags.repo)]);
  const { base, head, lang: language, expect = [], dismiss = [], fresh, unattended, without, name } = flags;
  if (flags.rounds !== undefined && workflow !== 'design-ui')
    throw new InputError('--rounds is for design-ui. For a delivery, set delivery.rounds in .ripplegate.yaml.');
  const words = await readWords(request, flags.input);
  const options = { base, head, with: flags.with, language, words, expect, dismiss, fresh, unattended, without, name };
  const [run] = await Promise.all([
    startRun(repository, machine, { ...options, rounds: flags.rounds }),
    import('./cache.ts').then(({ cacheTrees }) => cacheTrees(repository)),
  ]);
  const step = await withMachine(run, () => engine.advance(run, machine, { conversation, isNew: true }));
  const subject = flags.format === 'text' && !step.message && machine.describe?.(run);
  if (subject) process.stdout.write(`${subject}\n`);
  printStep(step, flags);
}

export async function next(id: string | undefined, flags: CommonOptions & { ended?: boolean }): Promise<void> {
  const run = await open(id, flags);
  const caller = { conversation, ended: flags.ended };
  printStep(await withMachine(run, (machine) => engine.advance(run, machine, caller)), flags);
}

export async function exec(id: string, flags: CommonOptions & { wait?: number; worker?: boolean }): Promise<void> {
  const run = await open(id, flags);
  const { wait = WORKFLOW_LIMITS.execWaitSeconds, worker } = flags;
  if (Number.isNaN(wait)) throw new InputError('--wait takes a number of seconds, such as 600.');
  const machine = await withMachine(run, async (loaded) => loaded);
  if (worker) await work(run, machine);
  else printStep(await runWorkers(run, machine, { conversation }, wait), flags);
}

export async function answer(id: string, choice: string, flags: CommonOptions & { input?: string }): Promise<void> {
  const [run, words] = [await open(id, flags), await readWords(undefined, flags.input)];
  const step = await withMachine(run, async (machine) => {
    await engine.answer(run, machine, choice, words);
    return engine.advance(run, machine, { conversation });
  });
  printStep(step, flags);
}

export async function status(id: string | undefined, flags: CommonOptions): Promise<void> {
  const run = await open(id, flags);
  const { step, report, progress } = await withMachine(run, async (machine) => {
    const inspected = await engine.inspect(run, machine);
    return {
      step: inspected,
      report: run.summary.end && (await machine.report?.(run)),
      progress: await machine.progress?.(run),
    };
  });
  if (!step.passed) process.exitCode = 1;
  if (report) {
    const result = flags.format === 'json' ? { ...report.assessment, ...step } : report.assessment;
    await printReport(flags.format, result, report.change);
  } else if (flags.format === 'text' || flags.format === 'json') {
    if (progress && flags.format === 'text') process.stdout.write(`${progress.text}\n`);
    printStep({ ...progress?.details, ...step }, flags);
  } else process.stderr.write(`ripplegate: there is no report yet. ${stepText(step)}`);
}

export async function clean(id: string | undefined, flags: CommonOptions & { all?: boolean }): Promise<void> {
  const { removed, kept } = await cleanRuns(await Repository.open(flags.repo), { id, all: flags.all });
  const advice = kept.length > 0 && !id ? ' Add --all to remove unfinished runs too.' : '';
  const text = `Runs removed: ${removed.length}. Runs kept: ${kept.length}.${advice}`;
  process.stdout.write(`${flags.format === 'json' ? JSON.stringify({ removed, kept }) : text}\n`);
}
