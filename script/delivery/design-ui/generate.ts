import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Run } from '../../workflow/run.ts';
import { digest } from '../../workflow/state-file.ts';
import type { AgentStep, ScriptStep } from '../../workflow/types.ts';
import { gateBy, sentence } from '../results.ts';
import { settingsOf } from '../settings.ts';
import {
  currentRound,
  designRequestOf,
  designView,
  draftFolder,
  type Move,
  pageFolder,
  type Round,
  roundFolder,
  roundsOf,
} from './rounds.ts';
import { endingOf, nextMove } from './trend.ts';

const schema = z.object({ concept: sentence });

const moveIn = (run: Run): Move => nextMove(roundsOf(run), designRequestOf(run).mostRounds);

/** A link could lead the page's server out of the folder. */
function copyPage(from: string, to: string): void {
  rmSync(to, { recursive: true, force: true });
  cpSync(from, to, { recursive: true, filter: (path) => !lstatSync(path).isSymbolicLink() });
}

function versionOf(folder: string): string {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter((name) => lstatSync(join(folder, name)).isFile());
  return digest(files.map((name) => [name, readFileSync(join(folder, name), 'base64')]));
}

export function roundView(run: Run, round: Round): object {
  const scores = Object.entries(round.scores).map(([name, score]) => ({ name, ...score }));
  return { ...round, scores, total: round.total.toFixed(1), shots: roundFolder(run, round.round) };
}

/** Ends the loop, or lays out the generator's folder for the next round. */
export const decideStep: ScriptStep = {
  async run(run): Promise<string> {
    const ending = endingOf(roundsOf(run), designRequestOf(run).mostRounds);
    if (ending) return ending;
    const [{ from }, draft] = [moveIn(run), draftFolder(run)];
    rmSync(draft, { recursive: true, force: true });
    if (from) copyPage(pageFolder(run, from), draft);
    else mkdirSync(draft, { recursive: true });
    return 'again';
  },
};

export const generateStep: AgentStep<Move, string> = {
  inputs: async (run) => [moveIn(run)],

  async view(run, { input }): Promise<object> {
    const rounds = roundsOf(run).map((round) => roundView(run, round));
    return {
      ...designView(run),
      folder: draftFolder(run),
      origins: settingsOf(run.repository).design?.origins?.join(', '),
      history: rounds,
      refined: input.from && rounds[input.from - 1],
      isPivot: input.kind === 'pivot',
    };
  },

  gate: (run, { input: { round, from } }, given) =>
    gateBy(schema, given, async ({ concept }) => {
      const [draft, faults] = [draftFolder(run), [] as string[]];
      const folder = run.visit.step === 'generate' ? draft : pageFolder(run, round);
      const index = join(folder, 'index.html');
      if (!existsSync(index) || !lstatSync(index).isFile())
        faults.push(`There is no index.html in ${draft}. Write the page there.`);
      else if (from && versionOf(folder) === versionOf(pageFolder(run, from)))
        faults.push(`The page in ${draft} is still that of round ${from}. Make the changes there.`);
      return { faults, outcome: 'made', value: concept };
    }),

  keep: async (run) => copyPage(draftFolder(run), pageFolder(run, currentRound(run))),
};
