import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import Mustache from 'mustache';
import type { ReportMessages } from '../../../constants/messages/report.ts';
import { REPORT_LIMITS } from '../../../constants/report-limits.ts';
import { pluginFile } from '../../base/paths.ts';
import type { JudgedEntryPoint } from '../../base/results.ts';
import type { QuotableSource } from '../../change/quotable.ts';
import { code, present, type Section } from '../document.ts';
import { groupBySharedCaller, splitWide } from '../groups.ts';
import { stepName } from '../names.ts';
import { isAboutReach, isUnintended, type Result, rankedFindings } from '../result.ts';
import { affectedSection, unintendedSection } from '../sections/entry-points.ts';
import { followUpSections } from '../sections/follow-up.ts';
import { nextStep } from '../sections/next.ts';
import { conclusion, intentLines, notices, rangeLine } from '../sections/summary.ts';
import { Shortener } from '../shorten.ts';
import { blocksHtml, escapeHtml, spansHtml } from './blocks.ts';
import { Views } from './views.ts';

// A browser hashes the script with LF line ends, however git checked the template out.
const templateOf = (name: string): string =>
  readFileSync(pluginFile('template/report', name), 'utf8').replaceAll('\r\n', '\n');

export function render(result: Result, say: ReportMessages, source?: QuotableSource): string {
  const views = new Views(result, say, source);
  const findings = rankedFindings(result);
  const partials = Object.fromEntries(['finding', 'picker', 'tags'].map((name) => [name, templateOf(`${name}.html`)]));
  const script = /<script>(.*)<\/script>/s.exec(partials.picker ?? '')?.[1] ?? '';
  const opening = unintendedSection(result, say) ?? affectedSection(result, say);
  const sectionView = ({ title, blocks }: Section): object => ({ title, html: blocksHtml(blocks) });
  const view = {
    say,
    style: templateOf('page.css'),
    scriptHash: createHash('sha256').update(script).digest('base64'),
    verdict: result.verdict,
    heading: result.verdict ? say.verdicts[result.verdict] : say.affected,
    conclusion: conclusion(result, say),
    rangeHtml: spansHtml(rangeLine(result, say)),
    intentHtml: blocksHtml(intentLines(result, say)),
    noticesHtml: blocksHtml(notices(result, say)),
    nextHtml: spansHtml([{ strong: say.next }, say.labelled(''), ...nextStep(result, say)]),
    lists: sideLists(result, views, say),
    opening: opening && sectionView(new Shortener(REPORT_LIMITS.pageOverviewItems, say).section(opening)),
    entries: views.entries.map((entry) => views.entry(entry)),
    findings: findings.filter((finding) => !isAboutReach(finding)).map((finding) => views.finding(finding)),
    reachFindings: findings.filter(isAboutReach).map((finding) => views.finding(finding)),
    diffs: result.files.filter(({ filtered }) => !filtered).map((file) => views.diff(file)),
    followUp: followUpSections(result, say).map(sectionView),
  };
  return Mustache.render(templateOf('page.html'), view, partials, { escape: escapeHtml });
}

function sideLists(result: Result, views: Views, say: ReportMessages): object[] {
  const unintended = views.entries.filter(isUnintended);
  const others = views.entries.filter((entry) => !isUnintended(entry));
  const groupView = (members: JudgedEntryPoint[], caller?: string): object => ({
    captionHtml: caller && spansHtml(say.sharedCaller(members.length, code(caller))),
    links: members.map((entry) => views.link(entry)),
  });
  const listView = (title: string, entries: JudgedEntryPoint[]): object | false => {
    const { wide, narrow } = splitWide(entries, result.wide);
    const groups = [
      ...groupBySharedCaller(narrow).map(({ shared: [caller], members }) =>
        groupView(members, caller && stepName(caller)),
      ),
      ...wide.map(({ reach, members }) => groupView(members, reach.through)),
    ];
    return (
      entries.length > 0 && { title: say.counted(title, entries.length), isAlarming: entries === unintended, groups }
    );
  };
  return present([
    listView(say.unintended, unintended),
    listView(unintended.length > 0 ? say.otherAffected : say.affected, others),
  ]);
}
