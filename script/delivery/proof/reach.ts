import { unique } from '../../base/collections.ts';
import { blocks } from '../../base/results.ts';
import type { Change } from '../../change/change.ts';
import { checkChange } from '../../check/check.ts';
import { isCatchAll, matches } from '../../check/patterns.ts';
import { analyseChange } from '../../impact/analysis.ts';
import { entryLabel } from '../plan/grounding.ts';
import type { Standing } from '../standing.ts';
import type { DeliveryRequest } from '../types.ts';

/** Without any pattern, `check` would find nothing unexpected. */
const NO_ENTRY_POINT = '(none)';

export function dismissedIn({ delivery }: Standing, request: DeliveryRequest): string[] {
  return unique([...request.dismiss, ...delivery.granted.findings]);
}

/** Runs `check` on the whole delivery so far, with the design's entry points as `--expect`. */
export async function checkReach(
  whole: Change,
  standing: Standing,
  request: DeliveryRequest,
): Promise<{ faults: string[]; expect: string[] }> {
  const { granted, approved } = standing.delivery;
  const { change = [], keep = [], avoid = [] } = standing.design?.entryPoints ?? {};
  const analysis = await analyseChange(whole);
  const byPerson = [...request.expect, ...granted.entryPoints];
  // The design names a new file, but cannot know how each handler in it will be spelt.
  const added = analysis.impact.entryPoints.filter(
    ({ file, repo }) => !repo && whole.files.some(({ path, status }) => path === file && status === 'added'),
  );
  const patterns = unique([
    ...change,
    ...keep,
    ...byPerson,
    ...added.map(({ labels, handler }) => labels[0] ?? handler),
  ]);
  const expect = patterns.length > 0 ? patterns : [NO_ENTRY_POINT];
  const { findings, failOn, entryPoints } = await checkChange(
    whole,
    { expect, dismiss: dismissedIn(standing, request) },
    analysis,
  );

  const released = [...byPerson, ...(approved.byUser ? [...change, ...keep] : [])].filter(
    (pattern) => !isCatchAll(pattern),
  );
  const forbidden = entryPoints.filter((entry) => {
    const isNamed = (some: string[]): boolean => some.some((pattern) => matches(pattern, entry));
    const isBarred = (entry.protected && !isNamed(released)) || (isNamed(avoid) && !isNamed(byPerson));
    return entry.intended && entry.confidence !== 'possible' && isBarred;
  });
  const faults = [
    ...findings
      .filter((finding) => blocks(finding, failOn))
      .map(({ rule, id, file, line, message }) => `${rule} (finding ${id}) at ${file}:${line}: ${message}`),
    ...forbidden.map(
      (entry) =>
        `The change reaches ${entryLabel(entry)}, which only a person can release. Keep away from it, or list it under needs.`,
    ),
  ];
  return { faults, expect };
}
