import type { ReportMessages } from '../../../constants/messages/report.ts';
import { REPORT_LIMITS } from '../../../constants/report-limits.ts';
import { groupBy, unique } from '../../base/collections.ts';
import type { JudgedEntryPoint, PathStep, WideReach } from '../../base/results.ts';
import {
  type Block,
  code,
  type Item,
  list,
  listSection,
  paragraph,
  present,
  type Section,
  type Span,
} from '../document.ts';
import { type CallerGroup, groupBySharedCaller, splitWide } from '../groups.ts';
import { entryName, entryTags, locationOf, stepName, tagText } from '../names.ts';
import { isUnintended, type Result, rankedEntryPoints } from '../result.ts';

export function unintendedSection(result: Result, say: ReportMessages): Section | undefined {
  const entries = rankedEntryPoints(result).filter(isUnintended);
  return listSection(say.unintended, entryItems(entries, result.wide, REPORT_LIMITS.ungrouped, say), say);
}

export function affectedSection(result: Result, say: ReportMessages): Section | undefined {
  const entries = rankedEntryPoints(result).filter((entry) => !isUnintended(entry));
  const isRest = entries.length < result.entryPoints.length;
  const isMinor = isRest || entries.length > REPORT_LIMITS.ungrouped;
  return listSection(isRest ? say.otherAffected : say.affected, entryItems(entries, result.wide, 0, say), say, isMinor);
}

function entryItems(entries: JudgedEntryPoint[], reaches: WideReach[], ungrouped: number, say: ReportMessages): Item[] {
  const { wide, narrow } = splitWide(entries, reaches);
  return [
    ...wide.map(({ reach, members }) => wideItem(reach, members, say)),
    ...(narrow.length <= ungrouped
      ? narrow.map((entry) => loneItem(entry, say))
      : groupBySharedCaller(narrow).map((group) => groupItem(group, say))),
  ];
}

export function wideLine(reach: WideReach, members: JudgedEntryPoint[], say: ReportMessages): Span[] {
  const changed = members[0]?.path.at(-1);
  const cause = changed && stepName(changed) !== reach.through ? say.wideCause(code(stepName(changed))) : [];
  return [...say.wide(members.length, reach.everyRoute, code(reach.through), code(locationOf(reach, say))), ...cause];
}

/** One line, whatever the number of routes. Only the protected ones are named. */
function wideItem(reach: WideReach, members: JudgedEntryPoint[], say: ReportMessages): Item {
  const named = members.filter((entry) => entry.protected).map((entry) => ({ text: headline(entry, say) }));
  const effects = unique(present(members.map(({ effect }) => effect))).map((effect) => ({
    text: effectLine(effect, say),
  }));
  return {
    text: wideLine(reach, members, say),
    details: [named, effects].filter((items) => items.length > 0).map(list),
    weight: members.length,
  };
}

function loneItem(entry: JudgedEntryPoint, say: ReportMessages): Item {
  const details = present([pathBlock(entry.path, say), entry.effect && paragraph(...effectLine(entry.effect, say))]);
  return { text: headline(entry, say), details };
}

function groupItem({ shared, members }: CallerGroup<JudgedEntryPoint>, say: ReportMessages): Item {
  const [caller] = shared;
  const first = members[0] as JudgedEntryPoint;
  if (!caller) return loneItem(first, say);
  const itemOf = (entry: JudgedEntryPoint): Item => {
    const between = entry.path.slice(1, -shared.length).map(stepName);
    const isRoomy = members.length <= REPORT_LIMITS.ungrouped;
    const chain = isRoomy || between.length <= 2 ? between : [between[0], '…', between.at(-1)];
    const handler = entryName(entry) === entry.handler ? [] : [' · ', code(entry.handler)];
    const via = chain.length > 0 ? [' ', say.via, code(chain.join(' → '))] : [];
    const place = isRoomy ? [' · ', code(locationOf(entry, say))] : [];
    return { text: [...headline(entry, say), ...handler, ...via, ...place] };
  };
  const byEffect = [...groupBy(members, ({ effect }) => effect)].sort(
    ([one], [other]) => Number(!!one) - Number(!!other),
  );
  const lists = byEffect.flatMap(([effect, same]) => [
    effect && paragraph(...effectLine(effect, say)),
    list(same.map(itemOf)),
  ]);
  return {
    text: say.sharedCaller(members.length, code(stepName(caller))),
    details: present([pathBlock(shared, say), ...lists]),
    weight: members.length,
  };
}

function headline(entry: JudgedEntryPoint, say: ReportMessages): Span[] {
  return [code(`${entry.repo ? `[${entry.repo}] ` : ''}${entryName(entry)}`), tagText(entryTags(entry), say)];
}

function effectLine(effect: string, say: ReportMessages): Span[] {
  return [say.labelled(say.effect), effect];
}

function pathBlock(path: PathStep[], say: ReportMessages): Block {
  const steps = path.map((step, index) => [
    index > 0 && step.link ? `${say.links[step.link]} ` : '',
    code(stepName(step)),
    index === path.length - 1 ? tagText(['changed'], say) : '',
    ' · ',
    code(locationOf(step, say)),
  ]);
  return { kind: 'path', steps };
}
