// guard-removed and transaction-removed, for what a declaration carries or inherits.
import { DEMANDS } from '../../../constants/guards.ts';
import type { CheckMessages } from '../../../constants/messages/check.ts';
import { groupBy, oncePer } from '../../base/collections.ts';
import { CONFIDENCES, type Confidence } from '../../base/results.ts';
import type { Declaration } from '../../impact/analyser.ts';
import type { Analysis } from '../../impact/analysis.ts';
import { entryFactsOf } from '../../impact/entry-points.ts';
import type { Safeguard } from '../../impact/gate-facts.ts';
import { type Reach, weaker } from '../../impact/walk.ts';
import { type Draft, locationOf, nameOf, severityOf } from '../draft.ts';
import { entryPointsBehind, reachOf, sourcesOf } from '../graph.ts';
import { redefinedIn, versionsOf, wordsOf } from '../versions.ts';
import { isWeaker } from './demands.ts';
import { losesMount } from './routes.ts';

interface Loss {
  safeguard: Safeguard;
  after: Declaration;
  confidence: Confidence;
  /** What stands in its place. */
  replacement?: Safeguard;
  /** The transaction stays, but now commits despite this exception. */
  exception?: string;
}

const safeguardsOf = oncePer((declaration: Declaration): Safeguard[] =>
  declaration.file.codebase.analysers.flatMap((analyser) => analyser.safeguardsOf?.(declaration) ?? []),
);

const shown = ({ name, terms }: Safeguard): string => (terms ? `${name}(${terms})` : name);

function isSame(one: Safeguard, other: Safeguard): boolean {
  // One way to start a transaction is as good as another.
  const isNamesake = one.kind === 'transaction' || one.name === other.name;
  return one.kind === other.kind && isNamesake && one.terms === other.terms && !one.opens === !other.opens;
}

function holds(declaration: Declaration | undefined, wanted: Safeguard): boolean {
  const inForce = declaration ? safeguardsOf(declaration) : [];
  return inForce.some((each) => isSame(each, wanted) || (wanted.isHandWritten && each.kind === 'guard' && !each.opens));
}

export function lostSafeguards(analysis: Analysis, say: CheckMessages): Draft[] {
  // A route that is served no more needs no guard.
  const losses = redefinedIn(analysis).flatMap(({ before, after }) =>
    before && after && !losesMount(before, after) ? lossesOf(before, after, analysis) : [],
  );
  // What a class loses is one finding for all its methods.
  return [...groupBy(losses, ({ safeguard }) => safeguard.holder).values()]
    .flatMap((same) => [...groupBy(same, ({ safeguard }) => shown(safeguard)).values()])
    .map((group) => findingFor(group, analysis, say));
}

function lossesOf(before: Declaration, after: Declaration, analysis: Analysis): Loss[] {
  const gained = safeguardsOf(after).filter((safeguard) => !safeguardsOf(before).some((old) => isSame(old, safeguard)));
  // Only a new guard can stand for a hand-written check: the others held beside it.
  const standIns = gained.filter(({ kind, opens }) => kind === 'guard' && !opens);
  const isKept = (safeguard: Safeguard): boolean =>
    safeguardsOf(after).some((each) => isSame(each, safeguard)) || (!!safeguard.isHandWritten && standIns.length > 0);
  const lost = safeguardsOf(before).filter((safeguard) => !safeguard.opens && !isKept(safeguard));
  const losses = lost.flatMap((safeguard): Loss[] => {
    const replacement = gained.find(({ kind, opens }) => kind === safeguard.kind && !opens);
    const reach = reachOf(after, analysis);
    if (reach && isCoveredByCallers(reach, safeguard)) return [];
    // Falling back on a guard that the class always had is a plain loss.
    const isWeakened =
      safeguard.kind === 'guard' &&
      gained.every((each) => each.kind !== 'guard' || isWeaker(each, safeguard)) &&
      !gainsCheck(before, after);
    const isRewritten =
      replacement && !isWeakened && (replacement.holder === after || reachOf(replacement.holder, analysis));
    const inner = reach ? takersBelow(reach, safeguard, analysis) : [];
    if (inner.length > 0 && !safeguard.needsProxy && safeguard.kind === 'guard') return [];
    const hasMovedInward = inner.some(({ file }) => !safeguard.needsProxy || file !== after.file);
    const confidence = weaker(safeguard.confidence ?? 'certain', isRewritten || hasMovedInward ? 'likely' : 'certain');
    return [{ safeguard, after, confidence, replacement }];
  });
  const wasOpen = safeguardsOf(before).some(({ opens }) => opens);
  const exemptions = losses.length > 0 || wasOpen ? [] : gained.filter(({ opens }) => opens);
  return [
    ...losses,
    ...lostRollbacks(before, after, analysis),
    ...exemptions.map((safeguard) => ({ safeguard, after, confidence: safeguard.confidence ?? 'certain' })),
  ];
}

function lostRollbacks(before: Declaration, after: Declaration, analysis: Analysis): Loss[] {
  return safeguardsOf(after).flatMap((safeguard) => {
    const earlier = safeguardsOf(before).find((old) => isSame(old, safeguard))?.rollsBackFor ?? [];
    const failures = safeguard.commitsDespite?.filter(({ names }) => names.some((name) => earlier.includes(name)));
    return (failures ?? []).map(({ names, confidence = 'certain' }): Loss => {
      // A caller's transaction has rules of its own.
      const reach = reachOf(after, analysis);
      const atMost = reach && isCoveredByCallers(reach, safeguard) ? 'likely' : confidence;
      return { safeguard, after, exception: names[0], confidence: weaker(safeguard.confidence ?? 'certain', atMost) };
    });
  });
}

function gainsCheck(before: Declaration, after: Declaration): boolean {
  return wordsOf(after).some((word) => DEMANDS.checkInCode.test(word) && !wordsOf(before).includes(word));
}

/** Whether every way to the declaration passes the same safeguard first. */
function isCoveredByCallers(start: Reach, safeguard: Safeguard): boolean {
  const found = new Set([start]);
  for (const { declaration, affects } of found) {
    if (declaration !== start.declaration && holds(declaration, safeguard)) continue;
    const callers = affects.filter(({ link }) => link.link === 'call' || (link.link === 'override' && link.line));
    if (callers.length === 0 || entryFactsOf(declaration).length > 0) return false;
    for (const { reach } of callers) found.add(reach);
  }
  return [...found].some(({ declaration }) => holds(declaration, safeguard));
}

/** What the declaration calls, and has the safeguard only since the change. */
function takersBelow(reach: Reach, safeguard: Safeguard, analysis: Analysis): Declaration[] {
  return [...sourcesOf(reach, analysis)].flatMap(({ declaration, seed }) => {
    const { before, after } = seed ? versionsOf(declaration, analysis) : {};
    return after && holds(after, safeguard) && !holds(before, safeguard) ? after : [];
  });
}

function findingFor(group: Loss[], analysis: Analysis, say: CheckMessages): Draft {
  const rank = ({ confidence }: Loss): number => CONFIDENCES.indexOf(confidence);
  const { safeguard, after, confidence, replacement, exception } = group.toSorted(
    (one, other) => rank(one) - rank(other),
  )[0] as Loss;
  const place = group.some((each) => each.after !== after)
    ? (versionsOf(safeguard.holder, analysis).after ?? after)
    : after;
  const [guard, name] = [shown(safeguard), nameOf(place)];
  const loss = replacement ? say.replaced(guard, name, shown(replacement)) : say.lost[safeguard.kind](guard, name);
  return {
    rule: `${safeguard.kind}-removed`,
    severity: severityOf(confidence),
    ...locationOf(place),
    message: exception ? say.commits(exception, name) : safeguard.opens ? say.exempted(guard, name) : loss,
    entryPoints: entryPointsBehind(
      group.map((each) => each.after),
      analysis,
    ),
    subject: `${place.key} ${guard}`,
    code: group
      .map((each) => each.after.fingerprint)
      .sort()
      .join(),
  };
}
