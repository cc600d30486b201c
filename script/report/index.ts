import type { Assessment, Impact, Language } from '../base/results.ts';
import type { QuotableSource } from '../change/quotable.ts';
import { inertJson } from './inert.ts';

export const REPORT_FORMATS = ['text', 'json', 'markdown', 'comment', 'sarif', 'gitlab', 'html'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface ReportOptions {
  language: Language;
  /** Only the HTML page reads it, for the diff and the calling lines. */
  source?: QuotableSource;
}

const RENDERERS = {
  text: () => import('./text.ts'),
  markdown: () => import('./markdown.ts'),
  comment: () => import('./comment.ts'),
  sarif: () => import('./sarif.ts'),
  gitlab: () => import('./gitlab.ts'),
  html: () => import('./html/page.ts'),
};

/** Each format is loaded on use. The report ends with a line break. */
export async function renderReport(
  format: ReportFormat,
  result: Assessment | Impact,
  { language, source }: ReportOptions,
): Promise<string> {
  const safe = (await import('./masked.ts')).masked(result);
  if (format === 'json') return inertJson(safe);
  const [{ render }, { REPORT_MESSAGES }] = await Promise.all([
    RENDERERS[format](),
    import('../../constants/messages/report.ts'),
  ]);
  return render(safe, REPORT_MESSAGES[language], source);
}
