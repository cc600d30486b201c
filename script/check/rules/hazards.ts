// sql-injection and unbounded-write.
import type { CheckMessages } from '../../../constants/messages/check.ts';
import { unique } from '../../base/collections.ts';
import { CONFIDENCES } from '../../base/results.ts';
import type { Declaration } from '../../impact/analyser.ts';
import type { Analysis } from '../../impact/analysis.ts';
import type { Hazard } from '../../impact/gate-facts.ts';
import { weaker } from '../../impact/walk.ts';
import { type Draft, locationOf, nameOf, severityOf } from '../draft.ts';
import { entryPointsBehind } from '../graph.ts';
import { redefinedIn, type Versions, versionsOf } from '../versions.ts';

function hazardsIn(declaration: Declaration | undefined): Hazard[] {
  return declaration?.file.codebase.analysers.flatMap((analyser) => analyser.hazardsIn?.(declaration) ?? []) ?? [];
}

const rankOf = ({ confidence = 'certain' }: Hazard): number => CONFIDENCES.indexOf(confidence);

function isAmong(hazards: Hazard[], hazard: Hazard): boolean {
  return hazards.some(
    (other) => other.rule === hazard.rule && other.subject === hazard.subject && rankOf(other) <= rankOf(hazard),
  );
}

/** A statement also changes with a fragment that it includes. */
function statementsIn(analysis: Analysis): Versions[] {
  const including = analysis.reached
    .filter(({ from, declaration }) => from?.link.link === 'sql' && !declaration.file.repo)
    .map(({ declaration }) => versionsOf(declaration, analysis));
  return unique([...redefinedIn(analysis), ...including], ({ before, after }) => before ?? after);
}

export function newHazards(analysis: Analysis, say: CheckMessages): Draft[] {
  const all = statementsIn(analysis).map((each) => ({
    ...each,
    old: hazardsIn(each.before),
    now: hazardsIn(each.after),
  }));
  const departed = all.flatMap(({ old, now }) => old.filter((hazard) => !isAmong(now, hazard)));
  return all.flatMap(({ before, after, old, now }) => {
    if (!after) return [];
    // What a new declaration takes over from another has only moved.
    const brought = now.filter((hazard) => !isAmong(before ? old : departed, hazard));
    return unique(brought, ({ rule, subject }) => rule + subject).map(
      ({ rule, subject, line, confidence = 'certain' }) => ({
        rule,
        // A new statement without WHERE is most often meant, unlike one that lost it.
        severity: severityOf(rule === 'unbounded-write' && !before ? weaker(confidence, 'likely') : confidence),
        ...locationOf(after, line),
        message: say.hazards[rule](subject, nameOf(after)),
        entryPoints: entryPointsBehind([after], analysis),
        subject: `${after.key} ${subject}`,
        code: after.fingerprint,
      }),
    );
  });
}
