import type { ReportMessages } from '../../../constants/messages/report.ts';
import type { EntryPoint } from '../../base/results.ts';
import { shellWord } from '../../base/shell.ts';
import { code, type Span } from '../document.ts';
import { label } from '../names.ts';
import { blockingFindings, isAboutReach, isOpen, isUnintended, type Result, rankedEntryPoints } from '../result.ts';

/** A flag that is safe to paste into a shell, whatever its value holds. */
export function flag(name: string, value: string): string {
  return `${name} ${shellWord(value)}`;
}

const expectFlag = ({ labels, handler }: EntryPoint): string => flag('--expect', labels[0] ?? handler);

export function nextLine(result: Result, say: ReportMessages): Span[] {
  return [...label(say.next, say), ...nextStep(result, say)];
}

function nextStep(result: Result, { steps }: ReportMessages): Span[] {
  const { change, files, verdict, review, blindSpots } = result;
  const [entry] = rankedEntryPoints(result);
  const blocking = blockingFindings(result);
  if (files.length === 0) {
    return change.suggestedBase ? steps.otherBase(code(flag('--base', change.suggestedBase))) : [steps.edit];
  }
  if (review?.stale || verdict === 'incomplete') return steps.reviewAgain(code('/ripplegate:analysis-diff-risk'));
  if (entry && isUnintended(entry) && blocking.some(isAboutReach)) return steps.narrow(code(expectFlag(entry)));
  if (blocking[0]) return steps.mend(code(flag('--dismiss', blocking[0].id)));
  if (!verdict && entry) return steps.check(code(`ripplegate check ${expectFlag(entry)}`));
  if (blindSpots.length > 0) return [steps.blindSpots];
  if (result.findings?.some(isOpen)) return [steps.readFindings];
  return [entry ? steps.test : steps.merge];
}
