import { REPORT_LIMITS } from '../../constants/report-limits.ts';
import type { Block, Section, Span } from './document.ts';
import { oneLine, visible } from './inert.ts';

/**
 * GitHub and GitLab turn these into mentions, references and links even when they are escaped, but never in code.
 * The first form is code that the writer has marked as such.
 */
const SET_AS_CODE = /`([^`]+)`|((?:@|[#!](?=\d)|\bGH-(?=\d)|\b(?:https?|ftp):\/\/|\bwww\.)[\w@./:?=&%#+~-]*[\w/])/gi;

function fenceFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

function codeSpan(text: string): string {
  const [fence, padding] = [fenceFor(text, 1), /^[` ]|[` ]$/.test(text) ? ' ' : ''];
  return text && fence + padding + text + padding + fence;
}

function escaped(text: string): string {
  return text.replace(/[\\`*[\]<>&~|$#]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, '\\$&');
}

/** Splits prose into plain text and code. */
function piecesOf(span: Span): Span[] {
  if (typeof span !== 'string') return [span];
  return span.split(SET_AS_CODE).flatMap((piece, index): Span[] => {
    if (!piece) return [];
    return [index % 3 === 0 ? piece : { code: piece }];
  });
}

function inline(spans: Span[]): string {
  const pieces = spans.flatMap(piecesOf).map((piece) => {
    if (typeof piece === 'string') return escaped(oneLine(piece));
    return 'code' in piece ? codeSpan(oneLine(piece.code)) : `**${escaped(oneLine(piece.strong))}**`;
  });
  // Two code spans that touch would fuse their fences.
  const spaced = pieces
    .filter(Boolean)
    .map((piece, index, all) => (piece[0] === '`' && all[index - 1]?.endsWith('`') ? ` ${piece}` : piece));
  // At the start of a line, these would begin a list, a heading or a quick action of GitLab.
  return spaced
    .join('')
    .trim()
    .replace(/^(\d*)([-+=/.):])/, '$1\\$2');
}

function fenced(text: string, language: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

function listItem(marker: string, content: string): string {
  return marker + content.replace(/\n(?!\n)/g, `\n${' '.repeat(marker.length)}`);
}

function blockText(block: Block): string {
  switch (block.kind) {
    case 'paragraph':
      return inline(block.text);
    case 'list':
      return block.items
        .map(({ text, details = [] }) => listItem('- ', inline(text) + detailsText(details)))
        .join('\n');
    case 'path':
      return block.steps.map((step, index) => listItem(`${index + 1}. `, inline(step))).join('\n');
    case 'code':
      return fenced(visible(block.text), 'text');
    case 'diagram':
      return fenced(block.mermaid, 'mermaid');
  }
}

function detailsText(details: Block[]): string {
  return details.map((block) => (block.kind === 'paragraph' ? '\n\n' : '\n') + blockText(block)).join('');
}

/** A comment has smaller headings than a document, and folds its minor sections. A document folds only long ones. */
export function markdownOf(title: string, sections: Section[], style: 'document' | 'comment'): string {
  const hashes = style === 'comment' ? '##' : '#';
  const parts = sections.flatMap((section) => {
    const blocks = section.blocks.map(blockText);
    if (!section.title) return blocks;
    const isLong = blocks.join('\n').split('\n').length > REPORT_LIMITS.unfoldedLines;
    if (section.isMinor && (style === 'comment' || isLong))
      return [`<details><summary>${section.title}</summary>`, ...blocks, '</details>'];
    return [`#${hashes} ${section.title}`, ...blocks];
  });
  return `${[`${hashes} ${title}`, ...parts].join('\n\n')}\n`;
}
