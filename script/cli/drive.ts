import { mkdirSync } from 'node:fs';
import { InputError } from '../base/errors.ts';
import { Repository } from '../change/repository.ts';
import { pageStage } from '../delivery/design-ui/rounds.ts';
import { parseScenarios, record, recordingsFolder, type Stage } from '../delivery/evaluation/recordings.ts';
import { appStage } from '../delivery/evaluation/stage.ts';
import { transcriptOf } from '../runner/browser/recording.ts';
import { withLock } from '../workflow/lock.ts';
import type { Run } from '../workflow/run.ts';
import { findRun } from '../workflow/runs.ts';
import type { CommonOptions } from './options.ts';
import { readWords } from './words.ts';

/** The steps whose subagents have something to drive. */
const STAGES: Record<string, (run: Run) => Stage | Promise<Stage>> = {
  'use-app explore': appStage,
  'design-ui generate': pageStage,
  'design-ui judge': pageStage,
};

export async function drive(id: string, flags: CommonOptions & { input: string }): Promise<void> {
  const run = (await findRun(await Repository.open(flags.repo), id)).innermost;
  const visit = run.summary.visits.at(-1);
  const stageOf = STAGES[`${run.summary.workflow} ${visit?.step}`];
  if (!visit || visit.outcome || !stageOf)
    throw new InputError(`Run ${id} has no app or page to drive now. Run "ripplegate next ${id}".`);
  const scenarios = parseScenarios((await readWords(undefined, flags.input)) ?? '');
  const folder = recordingsFolder(run, visit.step, visit.round);
  // Two calls at once would empty each other's data.
  mkdirSync(folder, { recursive: true });
  const recordings = await withLock(folder, async () => record(await stageOf(run), scenarios, folder));
  const next = 'Next: read each screenshot. Then run more scenarios, or write your result.';
  const text = [...recordings.map(transcriptOf), next].join('\n\n');
  process.stdout.write(`${flags.format === 'json' ? JSON.stringify({ recordings }) : text}\n`);
  if (recordings.some(({ failure }) => failure)) process.exitCode = 1;
}
