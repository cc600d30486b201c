import {
  type Assessment,
  blocks,
  CONFIDENCES,
  type Finding,
  type Impact,
  type JudgedEntryPoint,
  SEVERITIES,
} from '../base/results.ts';

/** An assessment, or a bare impact. */
export type Result = Omit<Impact, 'entryPoints'> & Partial<Assessment> & Pick<Assessment, 'entryPoints'>;

/** Neither dismissed, refuted nor fixed. */
export function isOpen(finding: Finding): boolean {
  return blocks(finding, 'low');
}

export function blockingFindings(result: Result): Finding[] {
  return rankedFindings(result).filter((finding) => blocks(finding, result.failOn ?? 'high'));
}

/** Such a finding repeats what the list of entry points says. */
export function isAboutReach({ rule }: Finding): boolean {
  return rule === 'unexpected-entry-point' || rule === 'protected-entry-point';
}

export function isUnintended(entry: JudgedEntryPoint): boolean {
  return entry.intended === false || (entry.protected === true && !entry.intended);
}

/** Whatever a short report leaves out matters least. */
export function rankedFindings(result: Result): Finding[] {
  return ranked(result.findings ?? [], (finding) => [
    Number(!isOpen(finding)),
    SEVERITIES.indexOf(finding.severity),
    Number(isAboutReach(finding)),
  ]);
}

export function rankedEntryPoints(result: Result): JudgedEntryPoint[] {
  return ranked(result.entryPoints, (entry) => [
    Number(!isUnintended(entry)),
    Number(!entry.protected),
    CONFIDENCES.indexOf(entry.confidence),
  ]);
}

/** `digitsOf` gives the most significant first. */
function ranked<Item>(items: Item[], digitsOf: (item: Item) => number[]): Item[] {
  const rank = (item: Item): number => Number(digitsOf(item).join(''));
  return items.toSorted((one, other) => rank(one) - rank(other));
}
