import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import Mustache from 'mustache';
import type { ReportMessages } from '../../../constants/messages/report.ts';
import { pluginFile } from '../../base/paths.ts';
import type { Finding } from '../../base/results.ts';
import type { QuotableSource } from '../../change/quotable.ts';
import { isAboutReach, isOpen, type Result, rankedFindings } from '../result.ts';
import { followUpSections } from '../sections/follow-up.ts';
import { nextLine } from '../sections/next.ts';
import { conclusion, intentLines, notices, rangeLine } from '../sections/summary.ts';
import { blocksHtml, escapeHtml, spansHtml } from './blocks.ts';
import { entryLists } from './entry-lists.ts';
import { Views } from './views.ts';

const PARTIALS = ['choices', 'finding', 'overview', 'picker', 'tags'];

// A browser hashes the script with LF line ends, however git checked the template out.
const templateOf = (name: string): string =>
  readFileSync(pluginFile('template/report', name), 'utf8').replaceAll('\r\n', '\n');

export function render(result: Result, say: ReportMessages, source?: QuotableSource): string {
  const views = new Views(result, say, source);
  const findings = rankedFindings(result);
  const partials = Object.fromEntries(PARTIALS.map((name) => [name, templateOf(`${name}.html`)]));
  const script = /<script>(.*)<\/script>/s.exec(partials.picker ?? '')?.[1] ?? '';
  const findingsWhere = (isWanted: (finding: Finding) => boolean): object[] =>
    findings.filter(isWanted).map((finding) => views.finding(finding));
  const lists = entryLists(result, views, say);
  const view = {
    say,
    style: templateOf('page.css'),
    scriptHash: createHash('sha256').update(script).digest('base64'),
    verdict: result.verdict,
    heading: result.verdict ? say.verdicts[result.verdict] : say.affected,
    conclusion: conclusion(result, say),
    rangeHtml: spansHtml(rangeLine(result, say)),
    intentHtml: blocksHtml(intentLines(result, say), say),
    noticesHtml: blocksHtml(notices(result, say), say),
    nextHtml: spansHtml(nextLine(result, say)),
    lists,
    opening: lists.slice(0, 1),
    entries: views.entries.map((entry) => views.entry(entry)),
    findings: findingsWhere((finding) => isOpen(finding) && !isAboutReach(finding)),
    reachFindings: findingsWhere((finding) => isOpen(finding) && isAboutReach(finding)),
    closedFindings: findingsWhere((finding) => !isOpen(finding)),
    diffs: result.files.filter(({ filtered }) => !filtered).map((file) => views.diff(file)),
    followUp: followUpSections(result, say).map(({ title, blocks }) => ({ title, html: blocksHtml(blocks, say) })),
  };
  return Mustache.render(templateOf('page.html'), view, partials, { escape: escapeHtml });
}
