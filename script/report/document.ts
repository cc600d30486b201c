// A report before it has a format. It holds no markup, so each format escapes all text in one place.

import type { ReportMessages } from '../../constants/messages/report.ts';

export type Span = string | { code: string } | { strong: string };

export interface Item {
  text: Span[];
  details?: Block[];
  /** How many things the item stands for, if not one. */
  weight?: number;
}

export type Block =
  | { kind: 'paragraph'; text: Span[] }
  | { kind: 'list'; items: Item[] }
  /** The steps of a call path, in order. */
  | { kind: 'path'; steps: Span[][] }
  | { kind: 'code'; text: string }
  | { kind: 'diagram'; mermaid: string };

export interface Section {
  /** Always one of our own messages. */
  title?: string;
  blocks: Block[];
  /** Markdown may fold it away. */
  isMinor?: boolean;
}

export const code = (text: string): { code: string } => ({ code: text });
export const strong = (text: string): Span => ({ strong: text });
export const paragraph = (...text: Span[]): Block => ({ kind: 'paragraph', text });
export const list = (items: Item[]): Block => ({ kind: 'list', items });

export function textOf(span: Span): string {
  if (typeof span === 'string') return span;
  return 'code' in span ? span.code : span.strong;
}

export function plainText(spans: Span[]): string {
  return spans.map(textOf).join('');
}

/** A list under a title that gives its true total; nothing if it is empty. */
export function listSection(title: string, items: Item[], say: ReportMessages, isMinor = false): Section | undefined {
  return items.length > 0 ? { title: say.counted(title, weightOf(items)), blocks: [list(items)], isMinor } : undefined;
}

export function weightOf(items: Item[]): number {
  return items.reduce((total, { weight = 1 }) => total + weight, 0);
}

/** Drops what a condition has ruled out. */
export function present<Value>(values: (Value | false | undefined | '')[]): Value[] {
  return values.filter(Boolean) as Value[];
}
