import * as z from 'zod';
import { DESIGN_LIMITS, FLAWED_CRITERIA } from '../../../constants/design-ui.ts';
import { EVALUATION_MESSAGES } from '../../../constants/messages/evaluation.ts';
import { withSite } from '../../runner/app/site.ts';
import { withChrome } from '../../runner/browser/chrome.ts';
import { type Flaw, measure } from '../../runner/browser/measure.ts';
import { Session } from '../../runner/browser/session.ts';
import { line, listOf } from '../../workflow/result-schema.ts';
import type { AgentStep, ExecStep } from '../../workflow/types.ts';
import { recordingsFolder, recordingsIn } from '../evaluation/recordings.ts';
import { missingScores, type Rubric, type Scores, scoresSchema } from '../evaluation/rubric.ts';
import { effortFaults } from '../evaluation/verdicts.ts';
import { gateBy } from '../results.ts';
import { roundView } from './generate.ts';
import {
  currentRound,
  designRequestOf,
  designRubric,
  designView,
  flawsOf,
  type Judgement,
  pageStage,
  roundFolder,
  roundsOf,
} from './rounds.ts';
import { bestOf } from './trend.ts';

const schema = z.object({ scores: scoresSchema, changes: listOf(line) });

export const measureStep: ExecStep = {
  describe: async (run) => EVALUATION_MESSAGES[designRequestOf(run).language].measures,
  async execute(run): Promise<string> {
    const [round, stage] = [currentRound(run), pageStage(run)];
    const folder = roundFolder(run, round);
    const flaws = await withChrome((chrome) =>
      withSite(stage.start(folder), (site) => measure(new Session(site, chrome, stage.options), folder)),
    );
    run.write(`flaws-${round}`, flaws);
    return 'measured';
  },
};

/** What the script measured outranks what the evaluator thinks. */
function weigh(given: Scores, rubric: Rubric, flaws: Flaw[]): Omit<Judgement, 'changes'> {
  const [scores, capped] = [{} as Scores, [] as string[]];
  let [points, weights] = [0, 0];
  for (const { name, weight = 1 } of rubric) {
    const { score: said = 0, reason = '' } = given[name] ?? {};
    const isFlawed = flaws.some(({ kind }) => FLAWED_CRITERIA[kind] === name);
    const score = isFlawed ? Math.min(said, DESIGN_LIMITS.flawedScore) : said;
    if (score < said) capped.push(name);
    scores[name] = { score, reason };
    [points, weights] = [points + score * weight, weights + weight];
  }
  return { scores, capped, total: Math.round((100 * points) / weights) / 100 };
}

export const judgeStep: AgentStep<number, Judgement> = {
  inputs: async (run) => [currentRound(run)],

  /** It does not get the generator's concept: the page has to speak for itself. */
  async view(run, { input: round }): Promise<object> {
    const best = bestOf(roundsOf(run));
    return {
      ...designView(run),
      shots: roundFolder(run, round),
      flaws: flawsOf(run, round),
      best: best && roundView(run, best),
    };
  },

  gate: (run, { input: round }, given) =>
    gateBy(schema, given, async ({ scores, changes }) => {
      const rubric = designRubric(run);
      const faults = [
        ...effortFaults(recordingsIn(recordingsFolder(run, 'judge', round)), false),
        ...missingScores(rubric, scores),
        ...(changes.length > 0 ? [] : ['Say under changes what would raise the scores most.']),
      ];
      return { faults, outcome: 'scored', value: { ...weigh(scores, rubric, flawsOf(run, round)), changes } };
    }),
};
