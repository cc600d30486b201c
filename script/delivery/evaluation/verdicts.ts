// The evaluator's result, held against what the script recorded.
import * as z from 'zod';
import type { Snapshot } from '../../change/snapshot.ts';
import type { Recording } from '../../runner/browser/recording.ts';
import { isAssertion } from '../../runner/browser/scenario.ts';
import { listOf, mapOf, oneOf, optional } from '../../workflow/result-schema.ts';
import { sentence } from '../results.ts';
import { scoresSchema } from './rubric.ts';

const word = optional(z.string().trim());
const claim = { scenario: word, where: word, reason: sentence };
const SYNONYMS: Record<string, string> = { passed: 'pass', passes: 'pass', failed: 'fail', fails: 'fail' };
const verdict = z.preprocess((value) => SYNONYMS[String(value)] ?? value, oneOf(['pass', 'fail', 'unreachable']));

export const verdictsSchema = z.object({
  criteria: mapOf(z.object({ verdict, ...claim })),
  bugs: listOf(z.object(claim)),
  scores: scoresSchema,
});

export type Verdicts = z.output<typeof verdictsSchema>;
export type Claim = Verdicts['bugs'][number];

function passFault({ name, failure, steps }: Recording): string | undefined {
  if (failure) return `its scenario ${name} failed. Mend the scenario and run it again, or give the verdict fail`;
  if (!steps.some(isAssertion))
    return `its scenario ${name} asserts nothing. Add see, value, url, status, contains or json, and run it again`;
}

function placeFault(where: string | undefined, code: Snapshot): string | undefined {
  const paths = where?.replaceAll('\\', '/').split(/[\s:,;#`]+/) ?? [];
  const isFile = (path: string): boolean =>
    path.split('/').some((_, index, parts) => code.blobs.has(parts.slice(index).join('/')));
  if (!paths.some(isFile) && ![...code.blobs.keys()].some((path) => where?.startsWith(path)))
    return 'where must name a file of the project, such as src/notes.js:42';
}

export function claimFaults(result: Verdicts, ids: string[], recordings: Recording[], code: Snapshot): string[] {
  const claims = [
    ...ids.map((id) => [id, result.criteria[id]] as const),
    ...result.bugs.map((bug, index) => [`Bug ${index + 1}`, { ...bug, verdict: 'fail' }] as const),
  ];
  return claims.flatMap(([id, given]) => {
    if (!given) return `${id} has no entry under criteria.`;
    if (given.verdict === 'unreachable') return [];
    const recording = recordings.find(({ name }) => name === given.scenario);
    const known = recordings.map(({ name }) => name).join(', ') || 'none';
    if (!recording) return `${id} names no recorded scenario (recorded: ${known}). Run one with the drive command.`;
    const fault = given.verdict === 'pass' ? passFault(recording) : placeFault(given.where, code);
    return fault ? `${id}: ${fault}.` : [];
  });
}

/** Scores and `unreachable` are no way around using the app. */
export function effortFaults(recordings: Recording[], hasPages: boolean): string[] {
  if (!recordings.some(({ steps, failure }) => failure || steps.some(isAssertion)))
    return ['You have not used the app. Run at least one scenario with an assertion through the drive command.'];
  const hasLooked = recordings.some(({ entries }) => entries.some(({ screenshot }) => screenshot));
  return hasPages && !hasLooked
    ? ['You have not looked at the app. Run a scenario with look, and read its screenshot.']
    : [];
}
