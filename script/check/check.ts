import { CHECK_MESSAGES, type CheckMessages } from '../../constants/messages/check.ts';
import { InputError } from '../base/errors.ts';
import type { Assessment, EntryPoint, Severity } from '../base/results.ts';
import type { Change } from '../change/change.ts';
import { type Analysis, analyseChange } from '../impact/analysis.ts';
import { type Draft, toFindings } from './draft.ts';
import { judgeEntryPoints, type Reached } from './intent.ts';
import { mergeWithBase } from './merged-tree.ts';
import { loosenedAccess } from './rules/access-rules.ts';
import { changedContracts } from './rules/contracts.ts';
import { danglingUses } from './rules/dangling.ts';
import { newHazards } from './rules/hazards.ts';
import { notAnalysed } from './rules/not-analysed.ts';
import { reachFindings } from './rules/reach.ts';
import { removedRoutes } from './rules/routes.ts';
import { lostSafeguards } from './rules/safeguards.ts';
import { selectTests } from './test-selection.ts';
import { verdictOf, withDismissals } from './verdict.ts';

export interface CheckRequest {
  /** Patterns for the entry points that are meant to change. */
  expect?: string[];
  /** Ids of findings. */
  dismiss?: string[];
  /** Defaults to the setting. */
  failOn?: Severity;
}

const RULES = [danglingUses, removedRoutes, changedContracts, lostSafeguards, loosenedAccess, newHazards];

/** What one tree shows: the change's own, or the merged one. */
interface Inspection {
  reached: Reached[];
  drafts: Draft[];
}

/** The merge gate. Pass `ready` if the change has been analysed already. */
export async function checkChange(change: Change, request: CheckRequest = {}, ready?: Analysis): Promise<Assessment> {
  const { settings } = change;
  const { expect = [], dismiss = [], failOn = settings.failOn } = request;
  if (expect.some((pattern) => !pattern.trim())) {
    throw new InputError('--expect is empty. Give a pattern such as "POST /order/*", or leave the flag out.');
  }
  const say = CHECK_MESSAGES[settings.language];
  const [analysis, { merged, blindSpots }] = await Promise.all([
    ready ?? analyseChange(change),
    mergeWithBase(change, say),
  ]);
  const own = inspect(analysis, expect, say);
  const conflicts = blindSpots.map(({ file }) => file);
  const later = merged && addedByMerge(own, inspect(await analyseChange(merged), expect, say), conflicts);
  const reached = [...own.reached, ...(later?.reached ?? [])];
  const afterMerge = (later?.drafts ?? []).map((draft) => ({
    ...draft,
    message: say.afterMerge(change.summary.base ?? '', draft.message),
    isUnquoted: true,
  }));
  const drafts = [
    ...reachFindings(reached, expect, say),
    ...notAnalysed(analysis, change, say),
    ...own.drafts,
    ...afterMerge,
  ];
  const findings = withDismissals(toFindings(drafts, change), settings, dismiss);
  const { selection, tested } = selectTests(analysis);
  // Nothing is said of a handler that is deleted or only a guess, or whose tests lie in another tree.
  const isTestable = ({ entry }: Reached): boolean =>
    !entry.afterMerge && !entry.side && !entry.repo && entry.confidence !== 'possible';
  return {
    ...analysis.impact,
    entryPoints: reached.map((each) => ({
      ...each.entry,
      tested: isTestable(each) ? tested.has(each.reach) : undefined,
    })),
    blindSpots: [...analysis.impact.blindSpots, ...blindSpots],
    verdict: verdictOf(findings, failOn),
    failOn,
    expected: expect,
    findings,
    tests: selection,
  };
}

function inspect(analysis: Analysis, expect: string[], say: CheckMessages): Inspection {
  return { reached: judgeEntryPoints(analysis, expect), drafts: RULES.flatMap((rule) => rule(analysis, say)) };
}

function addedByMerge(own: Inspection, merged: Inspection, conflicts: string[]): Inspection {
  const entryKey = ({ repo, kind, handler, labels, confidence }: EntryPoint): string =>
    JSON.stringify([repo, kind, handler, labels, confidence === 'possible']);
  const draftKey = ({ rule, repo, file, subject }: Draft): string => JSON.stringify([rule, repo, file, subject]);
  const known = new Set([
    ...own.reached.flatMap(({ entry }) => [entryKey(entry), entryKey({ ...entry, confidence: 'possible' })]),
    ...own.drafts.map(draftKey),
  ]);
  return {
    reached: merged.reached
      .filter(({ entry }) => !known.has(entryKey(entry)))
      .map((each) => ({ ...each, entry: { ...each.entry, afterMerge: true } })),
    drafts: merged.drafts.filter((draft) => !known.has(draftKey(draft)) && !conflicts.includes(draft.file)),
  };
}
