// Holds what the change reaches against what it is meant to reach, and against what is protected.
import { isDefined } from '../base/collections.ts';
import type { EntryPoint, JudgedEntryPoint } from '../base/results.ts';
import type { Declaration } from '../impact/analyser.ts';
import type { Analysis } from '../impact/analysis.ts';
import { entryFactsOf, pathFrom } from '../impact/entry-points.ts';
import type { Reach } from '../impact/walk.ts';
import { nameOf } from './draft.ts';
import { reachOf } from './graph.ts';
import { type Identity, isCatchAll, isProtected, matches, routeIn } from './patterns.ts';
import { redefinedIn, versionsOf } from './versions.ts';

export interface Reached {
  entry: JudgedEntryPoint;
  reach: Reach;
  analysis: Analysis;
  /** Its names in base, if only those are protected. */
  formerly?: Identity;
}

function identityOf(handler: Declaration): Identity {
  const labels = entryFactsOf(handler).flatMap((fact) => fact.labels);
  return { labels, handler: nameOf(handler), file: handler.file.path };
}

/** Handlers that remain but serve no more, as when their class stops being a controller. */
function retiredIn(analysis: Analysis): [EntryPoint, Reach][] {
  const listed = new Set([...analysis.handlers.values()].map(({ declaration }) => declaration));
  return redefinedIn(analysis).flatMap(({ before, after }): [EntryPoint, Reach][] => {
    if (!before || !after || listed.has(before) || entryFactsOf(after).length > 0) return [];
    const [fact, reach] = [entryFactsOf(before)[0], reachOf(after, analysis)];
    if (!fact || !reach) return [];
    const { name, line, file } = after;
    const path = pathFrom(reach, analysis.sides);
    const entry = { ...fact, ...identityOf(before), file: file.path, name, line, confidence: reach.confidence, path };
    return [[{ ...entry, changedFiles: path.slice(-1).map((step) => step.file) }, reach]];
  });
}

/** A whole route or a whole handler's name, as against a wildcard or a class. */
function namesOnly(pattern: string, { name }: EntryPoint): boolean {
  return !pattern.includes('*') && (!!routeIn(pattern) || pattern.replace('()', '').endsWith(name));
}

export function judgeEntryPoints(analysis: Analysis, expect: string[]): Reached[] {
  const { settings } = analysis.sides.head;
  const hasRules = expect.length > 0 || settings.list('protected').length > 0;
  const naming = expect.filter((pattern) => !isCatchAll(pattern));

  const isNamed = (patterns: string[], identity: Identity): boolean => patterns.some((each) => matches(each, identity));

  return [...analysis.handlers, ...retiredIn(analysis)].map(([entry, reach]): Reached => {
    const before = hasRules ? versionsOf(reach.declaration, analysis).before : undefined;
    const former = before && entryFactsOf(before).length > 0 ? identityOf(before) : undefined;
    const identities = [former, entry].filter(isDefined);
    const guarded = identities.find((identity) => isProtected(identity, settings));
    // A change must not release a protected entry point by renaming it into the range of a wildcard.
    const isIntended = guarded
      ? isNamed(naming, guarded) ||
        isNamed(
          naming.filter((pattern) => namesOnly(pattern, entry)),
          entry,
        )
      : identities.some((identity) => isNamed(expect, identity));
    const judged = { ...entry, intended: expect.length > 0 ? isIntended : undefined, protected: guarded && true };
    return { entry: judged, reach, analysis, formerly: isProtected(entry, settings) ? undefined : guarded };
  });
}
