// Judgements that outlive their run, each kept under a key that changes with the code it was made on.
import { join } from 'node:path';
import type { Run } from '../workflow/run.ts';
import { readState, writeState } from '../workflow/state-file.ts';
import { type Code, requestOf } from './context.ts';
import type { Grounds, Unit, Verdict, Verification } from './types.ts';

function fileOf(run: Run, ...key: string[]): string {
  return join(run.store, 'settled', `${key.join('-')}.yaml`);
}

export function keepVerdict(run: Run, verdict: Verdict): void {
  writeState(fileOf(run, verdict.unit), verdict, 'packed');
}

export function keepVerification(run: Run, verified: Verification): void {
  writeState(fileOf(run, verified.unit, verified.finding), verified, 'packed');
}

function holding<Kept extends { grounds: Grounds }>(file: string, { change }: Code): Kept | undefined {
  const kept = readState<Kept>(file);
  const holds = kept && Object.entries(kept.grounds).every(([path, id]) => (change.head.blobs.get(path) ?? '') === id);
  return holds ? kept : undefined;
}

/** New words from the user ask for a new judgement of intent. New commit messages do not, or no review would settle. */
export function settledVerdict(run: Run, code: Code, unit: Unit): Verdict | undefined {
  const { words, fresh } = requestOf(run);
  const verdict = fresh ? undefined : holding<Verdict>(fileOf(run, unit.key), code);
  if (!verdict || (words && words !== verdict.words && unit.groups.length > 0)) return undefined;
  const answered = [...verdict.cleared, ...verdict.findings.map((finding) => finding.message)];
  if (!unit.earlier.every((finding) => answered.includes(finding.message))) return undefined;
  const findings = verdict.findings.map((finding) => ({
    ...finding,
    verification: holding<Verification>(fileOf(run, unit.key, finding.id), code)?.verification ?? finding.verification,
  }));
  return { ...verdict, findings };
}
