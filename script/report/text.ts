import type { ReportMessages } from '../../constants/messages/report.ts';
import { REPORT_LIMITS } from '../../constants/report-limits.ts';
import { type Block, plainText, type Section, type Span } from './document.ts';
import { oneLine, visible } from './inert.ts';
import { outline } from './outline.ts';
import type { Result } from './result.ts';
import { Shortener } from './shorten.ts';

export function render(result: Result, say: ReportMessages): string {
  const sections = new Shortener(REPORT_LIMITS.textItems, say).report(outline(result, say), 'markdown');
  // CI runners obey a line that starts with `::`, and `##[` or `##vso[` anywhere in their log.
  return `${sections.map(sectionText).join('\n\n')}\n`.replace(/^( *:)(?=:)|(#)(?=#(?:vso)?\[)/gm, '$1$2\\');
}

function sectionText({ title, blocks }: Section): string {
  const lines = blocks.flatMap(blockLines);
  return (title ? [title, ...indented(lines)] : lines).join('\n');
}

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
const lineOf = (spans: Span[]): string => oneLine(plainText(spans)).trimEnd();

function blockLines(block: Block): string[] {
  switch (block.kind) {
    case 'paragraph':
      return [lineOf(block.text)];
    case 'list':
      return block.items.flatMap(({ text, details = [] }) => [
        `- ${lineOf(text)}`,
        ...indented(indented(details.flatMap(blockLines))),
      ]);
    case 'path':
      return block.steps.map((step, index) => `${index > 0 ? '→ ' : ''}${lineOf(step)}`);
    case 'code':
      return indented(indented(visible(block.text).split('\n')));
    case 'diagram':
      return [];
  }
}
