// The code behind state/design-ui.yaml.
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DESIGN_FOLDER, DESIGN_LIMITS } from '../../../constants/design-ui.ts';
import { EVALUATION_MESSAGES } from '../../../constants/messages/evaluation.ts';
import { InputError } from '../../base/errors.ts';
import { maskProse } from '../../base/masking.ts';
import type { Repository } from '../../change/repository.ts';
import { findBrowser } from '../../runner/browser/chrome.ts';
import type { Run } from '../../workflow/run.ts';
import { listRuns, readable } from '../../workflow/runs.ts';
import { writeAtomically } from '../../workflow/state-file.ts';
import type { AskStep, Conclusion, ExecStep, Question, Request, StartOptions, Workflow } from '../../workflow/types.ts';
import { slugOf } from '../request.ts';
import { settingsOf } from '../settings.ts';
import { galleryOf } from './gallery.ts';
import { decideStep, generateStep } from './generate.ts';
import { judgeStep, measureStep } from './judge.ts';
import { type DesignRequest, designRequestOf, draftFolder, type Round, roundFolder, roundsOf } from './rounds.ts';
import { bestOf, endingOf } from './trend.ts';

const sayIn = (run: Run): typeof EVALUATION_MESSAGES.en => EVALUATION_MESSAGES[designRequestOf(run).language];
const galleryPath = (run: Run): string => `${designRequestOf(run).folder}/gallery.html`;

/** The user's pick, or else the best. */
function chosenOf(run: Run): Round | undefined {
  const rounds = roundsOf(run);
  return run.has('pick') ? rounds[run.read<{ round: number }>('pick').round - 1] : bestOf(rounds);
}

function answers(run: Run, request: Request): boolean {
  const [earlier, { words, mostRounds, fresh }] = [designRequestOf(run), request as DesignRequest];
  const isSame =
    (words ?? earlier.words) === earlier.words && (mostRounds ?? earlier.mostRounds) === earlier.mostRounds;
  return !run.summary.end && !fresh && isSame;
}

async function prepare(repository: Repository, options: StartOptions): Promise<DesignRequest> {
  const [settings, words] = [settingsOf(repository), options.words && maskProse(options.words)];
  const [{ fewestRounds: fewest, mostRounds: most }, mostRounds] = [
    DESIGN_LIMITS,
    options.rounds ?? settings.design?.rounds,
  ];
  if (mostRounds !== undefined && !(Number.isInteger(mostRounds) && mostRounds >= fewest && mostRounds <= most))
    throw new InputError(
      `A design takes ${fewest} to ${most} rounds. Give such a number as --rounds or design.rounds.`,
    );
  findBrowser();
  // An earlier design is never written over.
  const wanted = `${DESIGN_FOLDER}/${slugOf(options.name ?? words ?? '')}`;
  let folder = wanted;
  for (let count = 2; existsSync(join(repository.root, folder)); count++) folder = `${wanted}-${count}`;
  const { language = settings.language ?? 'en', unattended = false, fresh } = options;
  const request = { language, words, folder, mostRounds, unattended, fresh };
  const latest = (await listRuns(repository)).at(-1);
  if (!words && !(latest && readable(latest)?.workflow === 'design-ui' && answers(latest, request)))
    throw new InputError('There is no design to resume. Say what page to design, in a sentence or with --input FILE.');
  return request;
}

const publish: ExecStep = {
  describe: async (run) => sayIn(run).writes(designRequestOf(run).folder),
  async execute(run): Promise<string> {
    const [request, rounds, chosen] = [designRequestOf(run), roundsOf(run), chosenOf(run)];
    rmSync(draftFolder(run), { recursive: true, force: true });
    if (!chosen) return 'nothing';
    const folder = join(run.repository.root, request.folder);
    for (const { round } of rounds)
      cpSync(roundFolder(run, round), join(folder, `round-${round}`), { recursive: true, force: false });
    writeAtomically(join(run.repository.root, galleryPath(run)), galleryOf(rounds, chosen.round, request));
    return request.unattended || run.has('pick') ? 'settled' : 'shown';
  },
};

const pick: AskStep = {
  async question(run): Promise<Question> {
    const [rounds, say] = [roundsOf(run), sayIn(run)];
    const best = bestOf(rounds)?.round ?? 0;
    const others = Object.fromEntries(rounds.map(({ round, total }) => [round, `${total.toFixed(1)}/10`]));
    return { text: say.pick(galleryPath(run), best), choices: { best: say.keepBest(best), ...others } };
  },
  async receive(run, choice): Promise<string> {
    if (choice === 'best') return 'best';
    run.write('pick', { round: Number(choice) });
    return 'other';
  },
};

async function conclude(run: Run): Promise<Conclusion> {
  const [{ folder, mostRounds }, rounds, chosen, say] = [
    designRequestOf(run),
    roundsOf(run),
    chosenOf(run),
    sayIn(run),
  ];
  if (!chosen) return { complete: false, passed: false, message: say.noRound };
  const [page, gallery] = [`${folder}/round-${chosen.round}/page/index.html`, galleryPath(run)];
  const ending = endingOf(rounds, mostRounds) ?? 'failed';
  const lines = [
    say.chosen(chosen.round, chosen.total.toFixed(1), page),
    chosen.flaws.length > 0 && say.flawsLeft(chosen.flaws.length),
    `${say.endings[ending]} ${say.allRounds(rounds.length, gallery)}`,
  ];
  const details = { chosen: chosen.round, page, gallery, ending, totals: rounds.map(({ total }) => total) };
  return { complete: true, passed: true, message: lines.filter(Boolean).join('\n'), details };
}

export const workflow: Workflow = {
  prepare,
  answers,
  conclude,
  steps: { decide: decideStep, generate: generateStep, measure: measureStep, judge: judgeStep, publish, pick },
};
