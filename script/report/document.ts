// A report before it has a format. It holds no markup, so each format escapes all text in one place.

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
  title?: string;
  blocks: Block[];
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

/** Drops what a condition has ruled out. */
export function present<Value>(values: (Value | false | undefined | '')[]): Value[] {
  return values.filter(Boolean) as Value[];
}
