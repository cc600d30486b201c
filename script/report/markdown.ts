import type { ReportMessages } from '../../constants/messages/report.ts';
import { markdownOf } from './markdown-syntax.ts';
import { pictureSection } from './mermaid.ts';
import { outline } from './outline.ts';
import type { Result } from './result.ts';

export function render(result: Result, say: ReportMessages): string {
  return markdownOf(say.title, outline(result, say, pictureSection(result, say)), 'document');
}
