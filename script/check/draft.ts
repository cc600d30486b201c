import { oncePer } from '../base/collections.ts';
import { splitLines } from '../base/lines.ts';
import { maskProse } from '../base/masking.ts';
import { CONFIDENCES, type Confidence, type Finding, SEVERITIES, type Severity } from '../base/results.ts';
import type { Change } from '../change/change.ts';
import { quotableSource } from '../change/quotable.ts';
import type { Declaration } from '../impact/analyser.ts';
import { stepAt } from '../impact/entry-points.ts';
import type { SourceFile } from '../impact/source-file.ts';
import { findingId } from './finding-id.ts';

export type Location = Pick<Finding, 'repo' | 'file' | 'line' | 'side'>;

/** A finding as a rule gives it. */
export interface Draft extends Location, Pick<Finding, 'rule' | 'severity' | 'message' | 'entryPoints'> {
  /** What the finding is about, whatever the code around it. With rule and file, it tells a repeat from a new one. */
  subject: string;
  /** The code in question. A dismissal lapses when it changes. */
  code: string;
  /** Its line is no evidence, or is a line of the merged tree. */
  isUnquoted?: boolean;
}

export function severityOf(confidence: Confidence = 'certain'): Severity {
  return SEVERITIES[CONFIDENCES.indexOf(confidence)] as Severity;
}

export function locationOf(declaration: Declaration, line = declaration.line): Location {
  const { repo, file, side } = stepAt(declaration);
  return { repo, file, line, side };
}

export function nameOf({ owner, name }: Pick<Declaration, 'owner' | 'name'>): string {
  return owner ? `${owner}.${name}` : name;
}

const linesOf = oncePer((file: SourceFile) => splitLines(file.text));

/** Without layout. */
export function codeOnLines(file: SourceFile, first: number, last: number): string {
  return linesOf(file)
    .slice(first - 1, last)
    .join('')
    .replace(/\s/g, '');
}

/** Gravest first. */
export function toFindings(drafts: Draft[], change: Change): Finding[] {
  const source = quotableSource(change);
  const taken = new Set<string>();
  const findings = drafts.map(({ subject, code, isUnquoted, message, ...draft }): Finding => {
    const { rule, repo, file, side = 'head', line } = draft;
    let id = findingId(rule, `${repo ?? ''}${file}`, subject + code);
    // The same code can stand twice in one file.
    while (taken.has(id)) id = findingId(rule, file, id);
    taken.add(id);
    const quote = isUnquoted ? undefined : splitLines(source(side, file, repo) ?? '')[line - 1]?.trim();
    return { id, source: 'check', ...draft, message: maskProse(message), quote };
  });
  return findings.sort((one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity));
}
