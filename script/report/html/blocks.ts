import Mustache from 'mustache';
import type { ReportMessages } from '../../../constants/messages/report.ts';
import { REPORT_LIMITS } from '../../../constants/report-limits.ts';
import { type Block, type Item, type Span, weightOf } from '../document.ts';
import { visible } from '../inert.ts';

export function escapeHtml(value: unknown): string {
  return Mustache.escape(visible(String(value))).replaceAll('&#x2F;', '/');
}

/** Lets a long route or name wrap between its parts. */
export function wrappingHtml(name: string): string {
  return escapeHtml(name).replace(/(?<=\w)[./]/g, '<wbr>$&');
}

export function spansHtml(spans: Span[]): string {
  const html = spans.map((span) => {
    if (typeof span === 'string') return escapeHtml(span);
    return 'code' in span ? `<code>${escapeHtml(span.code)}</code>` : `<strong>${escapeHtml(span.strong)}</strong>`;
  });
  return html.join('');
}

export function blocksHtml(blocks: Block[], say: ReportMessages): string {
  return blocks.map((block) => blockHtml(block, say)).join('\n');
}

/** The end of a long list is folded away. */
function listHtml(items: Item[], say: ReportMessages): string {
  const listOf = (part: Item[]): string =>
    `<ul>${part.map(({ text, details = [] }) => `<li>${spansHtml(text)}${blocksHtml(details, say)}</li>`).join('')}</ul>`;
  const rest = items.slice(REPORT_LIMITS.pageListItems);
  const folded =
    rest.length > 0 ? `<details><summary>${say.more(weightOf(rest))}</summary>${listOf(rest)}</details>` : '';
  return listOf(items.slice(0, REPORT_LIMITS.pageListItems)) + folded;
}

function blockHtml(block: Block, say: ReportMessages): string {
  switch (block.kind) {
    case 'paragraph':
      return `<p>${spansHtml(block.text)}</p>`;
    case 'list':
      return listHtml(block.items, say);
    case 'path':
      return `<ol>${block.steps.map((step) => `<li>${spansHtml(step)}</li>`).join('')}</ol>`;
    case 'code':
      return `<pre>${escapeHtml(block.text)}</pre>`;
    case 'diagram':
      return '';
  }
}
