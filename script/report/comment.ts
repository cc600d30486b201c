import type { ReportMessages } from '../../constants/messages/report.ts';
import { REPORT_LIMITS } from '../../constants/report-limits.ts';
import { markdownOf } from './markdown-syntax.ts';
import { pictureSection } from './mermaid.ts';
import { outline } from './outline.ts';
import type { Result } from './result.ts';
import { Shortener } from './shorten.ts';

/** Lets a pipeline find its earlier comment. */
const MARKER = '<!-- ripplegate -->\n';

/** The fullest Markdown that fits. The last try has one item in each list and no picture, so it always does. */
export function render(result: Result, say: ReportMessages): string {
  const picture = pictureSection(result, say);
  let comment = '';
  for (const limit of REPORT_LIMITS.commentItems) {
    const sections = outline(result, say, limit > 1 ? picture : undefined);
    comment = MARKER + markdownOf(say.title, new Shortener(limit, say).report(sections, 'html'), 'comment');
    const { commentBytes, commentLines } = REPORT_LIMITS;
    if (Buffer.byteLength(comment) <= commentBytes && comment.split('\n').length <= commentLines) break;
  }
  return comment;
}
