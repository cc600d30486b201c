import { unique } from '../../base/collections.ts';
import { type Recording, stepLines } from '../../runner/browser/recording.ts';
import type { Scenario } from '../../runner/browser/scenario.ts';
import type { Run } from '../../workflow/run.ts';
import type { ExecStep } from '../../workflow/types.ts';
import { latestOf } from '../results.ts';
import { standingOf } from '../standing.ts';
import type { Criterion } from '../types.ts';
import { describeCommands } from '../workspace.ts';
import type { Explored } from './explore.ts';
import { record, recordingsFolder } from './recordings.ts';
import type { Score } from './rubric.ts';
import { buildApp } from './stage.ts';
import { appRecordOf, appRequestOf, appRubric, updateAppRecord } from './store.ts';
import type { Claim } from './verdicts.ts';

interface Miss {
  title: string;
  recording: Recording;
  claim?: Claim;
}

const scenarioOf = ({ name, steps }: Recording): Scenario => ({ name, steps });

/** Steps, expected and seen are the script's. The cause and its place are the evaluator's. */
function faultOf({ title, recording, claim }: Miss): string {
  const { failure, entries } = recording;
  const screenshot = entries.findLast((entry) => entry.screenshot)?.screenshot;
  return [
    title,
    'Steps:',
    ...stepLines(recording).map((line) => `  ${line}`),
    failure && `Expected: ${failure.expected}`,
    failure && `Seen: ${failure.seen}`,
    ...entries.flatMap(({ incidents }) => incidents.map(({ text }) => text !== failure?.seen && `Also seen: ${text}`)),
    screenshot && `Screenshot: ${screenshot}`,
    claim && `The evaluator says: ${claim.reason}`,
    claim && `Where: ${claim.where}`,
  ]
    .filter(Boolean)
    .join('\n');
}

function scoreFaults(run: Run, { scores, hasPages }: Explored): string[] {
  return appRubric(run, hasPages).flatMap(({ name, threshold = 0 }) => {
    const { score = 0, reason } = scores[name] ?? {};
    return score < threshold ? `The app scores ${score} of 10 for ${name}, and needs ${threshold}. ${reason}` : [];
  });
}

/** A pass counts only once its scenario has passed again, in a build that the evaluator had no hand in. */
export const replayStep: ExecStep = {
  describe: describeCommands,
  async execute(run): Promise<string> {
    const [{ input: criteria, value }, { commit }] = [
      latestOf<Criterion[], Explored>(run, 'explore'),
      appRequestOf(run),
    ];
    const named = (recordings: Recording[], claim?: Claim): Recording =>
      recordings.find(({ name }) => name === claim?.scenario) as Recording;
    const passes = criteria.map(({ id }) => value.criteria[id]).filter((claim) => claim?.verdict === 'pass');
    const scenarios = unique(passes.map((claim) => named(value.recordings, claim))).map(scenarioOf);
    const replays = await record(await buildApp(run, commit), scenarios, recordingsFolder(run, 'replay', 1));

    const [{ proofs }, misses] = [appRecordOf(run), [] as Miss[]];
    for (const { id, text } of criteria) {
      const claim = value.criteria[id];
      const recording = named(claim?.verdict === 'pass' ? replays : value.recordings, claim);
      delete proofs[id];
      if (claim?.verdict === 'unreachable') proofs[id] = { text, unreachable: claim.reason };
      else if (claim?.verdict === 'fail')
        misses.push({ title: `${id} fails in the running app: ${text}`, recording, claim });
      else if (recording.failure)
        misses.push({ title: `${id} passed once, and fails when replayed: ${text}`, recording });
      else proofs[id] = { text, scenario: scenarioOf(recording) };
    }
    for (const claim of value.bugs)
      misses.push({ title: 'The running app has a bug.', recording: named(value.recordings, claim), claim });

    const [standing, faults] = [await standingOf(run), [...misses.map(faultOf), ...scoreFaults(run, value)]];
    const isWhole = faults.length === 0 && criteria.length === standing.criteria.length;
    updateAppRecord(run, {
      commit,
      proofs,
      faults,
      scores: Object.fromEntries(appRubric(run, value.hasPages).map(({ name }) => [name, value.scores[name] as Score])),
      failing: unique(misses.map(({ recording }) => recording)).map(scenarioOf),
      unmet: criteria.map(({ id }) => id).filter((id) => !proofs[id]),
      evaluated: isWhole ? standing.versionAt(commit) : undefined,
    });
    return faults.length > 0 ? 'rejected' : 'accepted';
  },
};
