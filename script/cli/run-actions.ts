import { Repository } from '../change/repository.ts';
import * as engine from '../workflow/engine.ts';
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
  const { base, head, lang: language, expect = [], dismiss = [], fresh } = flags;
  const words = await readWords(request, flags.input);
  const options = { base, head, with: flags.with, language, words, expect, dismiss, fresh };
  const run = await startRun(repository, machine, options);
  printStep(await withMachine(run, () => engine.advance(run, machine, { conversation, isNew: true })), flags);
}

export async function next(id: string | undefined, flags: CommonOptions & { ended?: boolean }): Promise<void> {
  const run = await open(id, flags);
  const caller = { conversation, ended: flags.ended };
  printStep(await withMachine(run, (machine) => engine.advance(run, machine, caller)), flags);
}

export async function answer(id: string, choice: string, flags: CommonOptions): Promise<void> {
  const run = await open(id, flags);
  const step = await withMachine(run, async (machine) => {
    await engine.answer(run, machine, choice);
    return engine.advance(run, machine, { conversation });
  });
  printStep(step, flags);
}

export async function status(id: string | undefined, flags: CommonOptions): Promise<void> {
  const run = await open(id, flags);
  const { step, report } = await withMachine(run, async (machine) => {
    const inspected = await engine.inspect(run, machine);
    return { step: inspected, report: run.summary.end && (await machine.report?.(run)) };
  });
  if (!step.passed) process.exitCode = 1;
  if (report) {
    const result = flags.format === 'json' ? { ...report.assessment, ...step } : report.assessment;
    await printReport(flags.format, result, report.change);
  } else if (flags.format === 'text' || flags.format === 'json') printStep(step, flags);
  else process.stderr.write(`ripplegate: there is no report yet. ${stepText(step)}`);
}

export async function clean(id: string | undefined, flags: CommonOptions & { all?: boolean }): Promise<void> {
  const { removed, kept } = await cleanRuns(await Repository.open(flags.repo), { id, all: flags.all });
  const advice = kept.length > 0 && !id ? ' Add --all to remove unfinished runs too.' : '';
  const text = `Runs removed: ${removed.length}. Runs kept: ${kept.length}.${advice}`;
  process.stdout.write(`${flags.format === 'json' ? JSON.stringify({ removed, kept }) : text}\n`);
}
