import type { ReportMessages } from '../../../constants/messages/report.ts';
import { REPORT_LIMITS } from '../../../constants/report-limits.ts';
import type { JudgedEntryPoint, PathStep } from '../../base/results.ts';
import { code, present, type Span } from '../document.ts';
import { groupBySharedCaller, splitWide } from '../groups.ts';
import { stepName } from '../names.ts';
import { isUnintended, type Result } from '../result.ts';
import { wideLine } from '../sections/entry-points.ts';
import { spansHtml, wrappingHtml } from './blocks.ts';
import type { Views } from './views.ts';

type GroupView = Record<string, unknown> & { links: object[] };

/** The unintended entry points and the others, grouped. The side list and the overview both show these. */
export function entryLists(result: Result, views: Views, say: ReportMessages): object[] {
  const chainOf = (steps: PathStep[]): string[] => steps.map(stepName);
  const groupView = (members: JudgedEntryPoint[], shared: PathStep[], caller?: string, reason?: Span[]): GroupView => {
    const caption = caller === undefined ? undefined : say.sharedCaller(members.length, code(caller));
    const hidden = members.length - REPORT_LIMITS.pageGroupLinks;
    const links = members.map((entry) => ({ ...views.link(entry), effect: entry.effect, chain: chainOf(entry.path) }));
    return {
      callerHtml: caller && wrappingHtml(caller),
      headingHtml: caption && spansHtml(reason ?? caption),
      isOpen: views.entries.length <= REPORT_LIMITS.pageOpenEntryPoints,
      hasProtected: members.some((entry) => entry.protected),
      chain: chainOf(shared),
      links,
      firstLinks: links.slice(0, REPORT_LIMITS.pageGroupLinks),
      more: hidden > 0 && say.more(hidden),
    };
  };
  const listView = (title: string, entries: JudgedEntryPoint[], isAlarming: boolean): object | false => {
    const { wide, narrow } = splitWide(entries, result.wide);
    const byCaller =
      narrow.length > REPORT_LIMITS.ungrouped
        ? groupBySharedCaller(narrow)
        : narrow.map((entry) => ({ shared: [], members: [entry] }));
    const groups = [
      ...wide.map(({ reach, members }) => groupView(members, [], reach.through, wideLine(reach, members, say))),
      ...byCaller.map(({ shared, members }) => groupView(members, shared, shared[0] && stepName(shared[0]))),
    ];
    const hidden = groups.slice(REPORT_LIMITS.pageListItems).flatMap(({ links }) => links).length;
    const overview = {
      firstGroups: groups.slice(0, REPORT_LIMITS.pageListItems),
      moreGroups: hidden > 0 && say.more(hidden),
    };
    return entries.length > 0 && { title: say.counted(title, entries.length), isAlarming, groups, ...overview };
  };
  const unintended = views.entries.filter(isUnintended);
  const others = views.entries.filter((entry) => !isUnintended(entry));
  return present([
    listView(say.unintended, unintended, true),
    listView(unintended.length > 0 ? say.otherAffected : say.affected, others, false),
  ]);
}
