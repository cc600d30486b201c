// route-changed, for a parameter or a field.
import type { CheckMessages } from '../../../constants/messages/check.ts';
import { groupBy, isDefined, unique } from '../../base/collections.ts';
import { SEVERITIES } from '../../base/results.ts';
import type { Declaration } from '../../impact/analyser.ts';
import type { Analysis } from '../../impact/analysis.ts';
import type { RouteContract } from '../../impact/gate-facts.ts';
import { type Draft, locationOf, nameOf } from '../draft.ts';
import { redefinedIn } from '../versions.ts';
import { routesOf } from './routes.ts';
import { isConstant, type WireBreak, wireBreaks } from './wire-breaks.ts';

interface HandlerBreak extends WireBreak {
  handler: Declaration;
  /** The changed field, or the handler if the field itself is as it was. */
  cause: Declaration;
}

function contractOf(handler: Declaration): RouteContract | undefined {
  return handler.file.codebase.analysers.map((analyser) => analyser.contractOf?.(handler)).find(isDefined);
}

export function changedContracts(analysis: Analysis, say: CheckMessages): Draft[] {
  const changed = new Set(analysis.seeds.map((seed) => seed.declaration));
  const breaks = redefinedIn(analysis).flatMap(({ before, after }): HandlerBreak[] => {
    if (!before || !after || !routesOf(after) || !routesOf(before)) return [];
    const [old, current] = [contractOf(before), contractOf(after)];
    return (old && current ? wireBreaks(old, current) : []).map((each) => {
      const declaration = each.field?.declaration;
      const isCause = declaration && (changed.has(declaration) || !changed.has(after));
      return { ...each, handler: after, cause: isCause ? declaration : after };
    });
  });
  // One field of a shared type is one finding, however many routes carry it.
  return [...groupBy(breaks, ({ cause }) => cause).values()]
    .flatMap((same) => [...groupBy(same, ({ kind, field }) => `${kind} ${field?.name}`).values()])
    .map((group) => findingFor(group, analysis, say));
}

function findingFor(group: HandlerBreak[], analysis: Analysis, say: CheckMessages): Draft {
  const ranked = group.toSorted((one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity));
  const { part, kind, severity, path, detail, cause, field } = ranked[0] as HandlerBreak;
  const routes = unique(ranked.map(({ handler }) => routesOf(handler)?.[0] ?? nameOf(handler)));
  const placeAt = (names: string[]): string =>
    names.length > 0 ? `${say.parts[part]} ${names.join('.')}` : say.wholes[part];
  const what = isConstant(field) ? say.valueIn(path.at(-1) as string, placeAt(path.slice(0, -1))) : placeAt(path);
  return {
    rule: 'route-changed',
    severity,
    ...locationOf(analysis.sides.inHead(cause) ?? cause),
    message: say.breaks[kind](say.partOf(what, routes[0] as string, routes.length - 1), detail),
    entryPoints: routes,
    subject: `${cause.key} ${kind} ${field?.name}`,
    code: detail,
  };
}
