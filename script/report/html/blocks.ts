import Mustache from 'mustache';
import type { Block, Span } from '../document.ts';
import { visible } from '../inert.ts';

export function escapeHtml(value: unknown): string {
  return Mustache.escape(visible(String(value))).replaceAll('&#x2F;', '/');
}

export function spansHtml(spans: Span[]): string {
  const html = spans.map((span) => {
    if (typeof span === 'string') return escapeHtml(span);
    return 'code' in span ? `<code>${escapeHtml(span.code)}</code>` : `<strong>${escapeHtml(span.strong)}</strong>`;
  });
  return html.join('');
}

export function blocksHtml(blocks: Block[]): string {
  return blocks.map(blockHtml).join('\n');
}

function blockHtml(block: Block): string {
  switch (block.kind) {
    case 'paragraph':
      return `<p>${spansHtml(block.text)}</p>`;
    case 'list':
      return `<ul>${block.items.map(({ text, details = [] }) => `<li>${spansHtml(text)}${blocksHtml(details)}</li>`).join('')}</ul>`;
    case 'path':
      return `<ol>${block.steps.map((step) => `<li>${spansHtml(step)}</li>`).join('')}</ol>`;
    case 'code':
      return `<pre>${escapeHtml(block.text)}</pre>`;
    case 'diagram':
      return '';
  }
}
