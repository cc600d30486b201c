import { join } from 'node:path';
import { DESIGN_RUBRIC } from '../../../constants/rubrics.ts';
import { serveFolder } from '../../runner/app/folder.ts';
import type { Flaw } from '../../runner/browser/measure.ts';
import { commandFor } from '../../workflow/commands.ts';
import type { Run } from '../../workflow/run.ts';
import { WORK_FOLDER } from '../../workflow/store.ts';
import type { Request } from '../../workflow/types.ts';
import type { Stage } from '../evaluation/recordings.ts';
import { type Rubric, rubricOf, rubricView, type Scores } from '../evaluation/rubric.ts';
import { viewOf } from '../results.ts';
import { settingsOf } from '../settings.ts';

export interface DesignRequest extends Request {
  words?: string;
  /** Where the rounds are written in the end, from the project's root. */
  folder: string;
  mostRounds?: number;
  unattended: boolean;
  fresh?: boolean;
}

/** What the script tells the generator to do. */
export interface Move {
  round: number;
  kind: 'begin' | 'refine' | 'pivot';
  /** The round whose page is refined. */
  from?: number;
}

export interface Judgement {
  scores: Scores;
  /** The criteria whose scores were lowered for a measured flaw. */
  capped: string[];
  total: number;
  changes: string[];
}

export interface Round extends Move, Judgement {
  concept: string;
  flaws: Flaw[];
}

export function designRequestOf(run: Run): DesignRequest {
  return run.summary.request as DesignRequest;
}

export function currentRound(run: Run): number {
  return run.lastVisit('generate')?.round ?? 0;
}

/** Holds a round's screenshots, and its files under `page`. */
export function roundFolder(run: Run, round: number): string {
  return run.path('rounds', `round-${round}`);
}

export function pageFolder(run: Run, round: number): string {
  return join(roundFolder(run, round), 'page');
}

/** Where the generator works. */
export function draftFolder(run: Run): string {
  return join(run.store, WORK_FOLDER, `design-${run.id}`);
}

export function flawsOf(run: Run, round: number): Flaw[] {
  return run.read<Flaw[]>(`flaws-${round}`);
}

/** Those that are scored. */
export function roundsOf(run: Run): Round[] {
  const scored = run.summary.visits.filter(({ step, outcome }) => step === 'judge' && outcome === 'scored');
  return scored.map(({ round }) => {
    const [made, judged] = [
      run.task<Move, string>(`generate-${round}-1`),
      run.task<number, Judgement>(`judge-${round}-1`),
    ];
    if (!made?.accepted || !judged?.accepted) throw run.damaged('tasks');
    return { ...made.input, ...judged.accepted.value, concept: made.accepted.value, flaws: flawsOf(run, round) };
  });
}

export function designRubric(run: Run): Rubric {
  return rubricOf(DESIGN_RUBRIC, settingsOf(run.repository).design?.rubric);
}

/** The generator's draft while it works, and after that the page that it handed back. */
export function pageStage(run: Run): Stage {
  const folder = run.visit.step === 'generate' ? draftFolder(run) : pageFolder(run, currentRound(run));
  return { start: () => serveFolder(folder), options: { origins: settingsOf(run.repository).design?.origins } };
}

/** What generator and evaluator both know. */
export function designView(run: Run): object {
  const [{ words }, rubric] = [designRequestOf(run), rubricView(designRubric(run))];
  return { ...viewOf(run), words, rubric, drive: commandFor(run, 'drive'), hasPages: true };
}
