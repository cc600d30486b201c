import { unique } from '../../base/collections.ts';
import { type Change, openChange } from '../../change/change.ts';
import { sliceChange } from '../../change/slices.ts';
import { Snapshot } from '../../change/snapshot.ts';
import { startParsers } from '../../impact/grammar.ts';
import type { Run } from '../../workflow/run.ts';
import { WORK_FOLDER } from '../../workflow/store.ts';
import type { ExecStep } from '../../workflow/types.ts';
import { commitTree } from '../branch.ts';
import { areAgreed } from '../commands.ts';
import { oneLine } from '../documents/markdown.ts';
import { presentEvidence } from '../evidence.ts';
import { merged } from '../proof/findings.ts';
import { editedTests } from '../proof/frozen.ts';
import { checkReach } from '../proof/reach.ts';
import { runTests } from '../proof/run-tests.ts';
import { shortName } from '../proof/suite.ts';
import { type Standing, standingOf } from '../standing.ts';
import { requestOf } from '../store.ts';
import type { Draft, Handback, Waiver } from '../types.ts';
import { benchOf, describeCommands } from '../workspace.ts';
import { draftOf, sendBack, tasksIn, updateDraft } from './draft.ts';
import { type Candidate, SPRINT_RULES } from './rules.ts';

function commitMessage(draft: Draft, standing: Standing, { summary }: Handback): string {
  const tasks = tasksIn(draft, standing);
  const subject = draft.isRepair
    ? `Repair ${standing.delivery.slug}`
    : `${tasks[0]?.title}${tasks.length > 1 ? ` (+${tasks.length - 1})` : ''}`;
  const trailers = {
    Delivery: [standing.delivery.slug],
    Tasks: Object.keys(draft.basis),
    Criteria: draft.criteria.map(({ id }) => id),
  };
  const lines = Object.entries(trailers).flatMap(([key, values]) =>
    values.length > 0 ? [`${key}: ${values.join(', ')}`] : [],
  );
  return [subject, oneLine(summary), lines.join('\n')].join('\n\n');
}

/** Pins the generator's files as a commit. All that follows is about that commit, whatever happens to the files. */
async function pinCandidate(run: Run): Promise<Candidate> {
  const [standing, draft] = [await standingOf(run), draftOf(run)];
  const handback = draft.handback as Handback;
  const tree = await (await benchOf(run, WORK_FOLDER)).copy.snapshot();
  const head = await commitTree(run.repository.root, tree, [draft.parent], commitMessage(draft, standing, handback));
  const since = (base: string): Promise<Change> => openChange(run.repository, { base, head });
  const [change, whole] = await Promise.all([since(draft.parent), since(standing.base), startParsers()]);
  const gated = standing.delivery.sprints.at(-1)?.commit ?? standing.base;
  const ungated = gated === draft.parent ? change : await since(gated);
  const earlier = Object.entries(standing.checks).filter(([id]) =>
    draft.criteria.some((criterion) => criterion.id === id),
  );
  return {
    standing,
    draft,
    handback,
    change,
    whole,
    ungated,
    checks: { ...Object.fromEntries(earlier), ...draft.contract?.checks, ...handback.checks },
  };
}

/** An agreed test that was rewritten after the gate first ran it. */
async function editedSinceFirstTry(run: Run, { draft, change, checks }: Candidate): Promise<Waiver[]> {
  if (!draft.firstTried) return [];
  const [base, files] = await Promise.all([
    Snapshot.of(run.repository, draft.firstTried),
    sliceChange(run.repository, draft.firstTried, change.pin.head),
  ]);
  const agreed = Object.values(checks);
  // A part without a name, such as a hook or a field, can weaken a test as well.
  const isAgreed = (path: string, name: string): boolean =>
    agreed.some(({ file, test = '' }) => file === path && (!name || shortName(test) === name));
  return editedTests({ ...change, base, files }, isAgreed);
}

export const gateStep: ExecStep = {
  describe: describeCommands,
  async execute(run): Promise<string> {
    if (!(await areAgreed(run))) return 'unagreed';
    const candidate = await pinCandidate(run);
    const { standing, draft, change, whole, checks } = candidate;
    const reach = await checkReach(whole, standing, requestOf(run));
    let found = merged(...(await Promise.all(SPRINT_RULES.map((rule) => rule(candidate)))), reach);
    if (found.faults.length === 0) {
      const tested = await runTests(run, whole, { ...standing.checks, ...checks }, checks);
      found = merged(found, tested, { waivers: await editedSinceFirstTry(run, candidate) });
      if (Object.keys(tested.results).length > 0) updateDraft(run, { firstTried: draft.firstTried ?? change.pin.head });
      const waivers = unique(found.waivers, ({ kind, subject }) => kind + subject);
      presentEvidence(run, change, {
        criteria: draft.criteria,
        checks,
        waivers,
        expect: reach.expect,
        results: tested.results,
      });
    }
    sendBack(run, found.faults);
    return found.faults.length > 0 ? 'rejected' : 'passed';
  },
};
