// What the review before this one found, so that a finding is called new, standing or fixed.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { REVIEW_LIMITS } from '../../constants/review.ts';
import type { Finding } from '../base/results.ts';
import { findingId } from '../check/finding-id.ts';
import type { Run } from '../workflow/run.ts';
import { readState, writeState } from '../workflow/state-file.ts';
import { namesIn } from '../workflow/store.ts';
import { type Code, requestOf } from './context.ts';
import { relocate } from './quotes.ts';
import type { Previous, Raised, ReviewRequest } from './types.ts';

type Remembered = Pick<ReviewRequest, 'pin' | 'branch'> & Pick<Previous, 'findings'>;

const folderOf = (run: Run): string => join(run.store, 'history');

export function rememberReview(run: Run, findings: Finding[]): void {
  const { pin, branch } = requestOf(run);
  writeState(join(folderOf(run), `${run.id}.yaml`), { pin, branch, findings }, 'packed');
  for (const name of namesIn(folderOf(run)).slice(0, -REVIEW_LIMITS.rememberedReviews)) {
    rmSync(join(folderOf(run), name), { force: true });
  }
}

export async function previousReview(run: Run): Promise<Previous | undefined> {
  const { pin } = requestOf(run);
  for (const name of namesIn(folderOf(run)).reverse()) {
    const earlier = readState<Remembered>(join(folderOf(run), name));
    if (!earlier || !(await isSameChange(run, earlier))) continue;
    const [then, now] = await Promise.all([earlier.pin, pin].map(({ head }) => treeOf(run, head)));
    return { findings: earlier.findings, isSameCode: earlier.pin.base === pin.base && then === now };
  }
  return undefined;
}

function treeOf({ repository }: Run, revision: string): Promise<string> {
  return repository.git(['rev-parse', '--verify', `${revision}^{tree}`], { accept: [128] });
}

/** The same piece of work, perhaps amended or rebased, and not merged since. */
async function isSameChange(run: Run, earlier: Remembered): Promise<boolean> {
  const { pin, branch } = requestOf(run);
  const { headCommit: then } = earlier.pin.summary;
  const leadsTo = async (commit?: string): Promise<boolean> =>
    Boolean(then && commit) &&
    (await run.repository.git(['merge-base', `${then}`, `${commit}`], { accept: [1, 128] })).trim() === then;
  if (branch && earlier.branch) {
    return branch === earlier.branch && (earlier.pin.base === pin.base || !(await leadsTo(pin.summary.mergeBase)));
  }
  return earlier.pin.base === pin.base && leadsTo(pin.summary.headCommit);
}

/** The earlier findings of a model that nothing has settled, at the lines where their code is now. */
export function unsettled(previous: Previous | undefined, code: Code): Raised[] {
  const renamed = new Map(code.change.files.map(({ path, oldPath }) => [oldPath, path]));
  return (previous?.findings ?? []).flatMap((finding) => {
    if (!('origin' in finding) || finding.history === 'fixed' || finding.verification?.outcome === 'refuted') return [];
    const [file = '', origin = ''] = [finding.file, finding.origin].map((path) => renamed.get(path) ?? path);
    const place = relocate(code, { ...finding, file });
    if (!place) return [];
    // If its lines hold more than they did, a dismissal lapses.
    const idOf = (quote = ''): string => findingId(finding.rule, file, quote);
    return [
      { ...finding, ...place, origin, id: idOf(finding.quote) === idOf(place.quote) ? finding.id : idOf(place.quote) },
    ];
  });
}

/** Labels the findings, and adds those that are gone. Over the same code, the labels stay as they were. */
export function withHistory(findings: Finding[], previous: Previous | undefined): Finding[] {
  if (!previous) return findings;
  const before = new Map(previous.findings.map((finding) => [finding.id, finding]));
  const labelled = findings.map((finding): Finding => {
    const earlier = before.get(finding.id);
    if (!earlier || earlier.history === 'fixed') return { ...finding, history: 'new' };
    return { ...finding, history: previous.isSameCode ? earlier.history : 'standing' };
  });
  const gone = previous.findings
    .filter(({ id, verification }) => !findings.some((open) => open.id === id) && verification?.outcome !== 'refuted')
    .filter(({ history }) => previous.isSameCode || history !== 'fixed');
  return [...labelled, ...gone.map((finding): Finding => ({ ...finding, history: 'fixed', dismissal: undefined }))];
}
