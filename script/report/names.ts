import type { ReportMessages } from '../../constants/messages/report.ts';
import { REPORT_LIMITS } from '../../constants/report-limits.ts';
import type { EntryPoint, Finding, JudgedEntryPoint, PathStep, Side } from '../base/results.ts';
import { code, present, type Span, strong } from './document.ts';

export type Tag = keyof ReportMessages['tags'];

export interface Location {
  repo?: string;
  file: string;
  line?: number;
  side?: Side;
}

export function locationOf({ repo, file, line, side }: Location, say: ReportMessages): string {
  return `${repo ? `[${repo}] ` : ''}${file}${line ? `:${line}` : ''}${side === 'base' ? ` (${say.tags.inBase})` : ''}`;
}

export function stepName({ owner, name }: PathStep): string {
  return owner && owner !== name ? `${owner}.${name}` : name;
}

export function entryName({ labels, handler }: EntryPoint): string {
  return labels.join(', ') || handler;
}

export function label(text: string, say: ReportMessages): Span[] {
  return [strong(text), say.labelled('')];
}

export function firstNames(names: string[], say: ReportMessages): Span[] {
  const hidden = names.length - REPORT_LIMITS.names;
  return [code(names.slice(0, REPORT_LIMITS.names).join(', ')), hidden > 0 ? ` ${say.more(hidden)}` : ''];
}

/** What sets an entry point apart. Being certain does not. */
export function entryTags(entry: JudgedEntryPoint): Tag[] {
  return present<Tag>([
    entry.protected && 'protected',
    entry.intended && 'intended',
    entry.side === 'base' && 'deleted',
    entry.afterMerge && 'afterMerge',
    entry.confidence !== 'certain' && entry.confidence,
  ]);
}

export function findingTags({ history, verification, dismissal }: Finding): Tag[] {
  return present<Tag>([history, verification?.outcome, dismissal && 'dismissed']);
}

export function tagText(tags: Tag[], say: ReportMessages): string {
  return tags.length > 0 ? ` [${tags.map((tag) => say.tags[tag]).join(say.comma)}]` : '';
}
