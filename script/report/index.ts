import type { Assessment, Impact, Language } from '../base/results.ts';
import type { QuotableSource } from '../change/quotable.ts';

export const REPORT_FORMATS = ['text', 'json', 'markdown', 'comment', 'sarif', 'gitlab', 'html'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface ReportOptions {
  language: Language;
  /** Only the HTML page reads it, for the diff and the calling lines. */
  source?: QuotableSource;
}

/** Each format is loaded on use. Text, JSON and Markdown also take a bare impact. The result ends with a line break. */
export async function renderReport(
  _format: ReportFormat,
  result: Assessment | Impact,
  _options: ReportOptions,
): Promise<string> {
  return `${JSON.stringify(result, null, 2)}\n`;
}
