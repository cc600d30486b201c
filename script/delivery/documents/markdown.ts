// The little of Markdown that the documents use, as editors and formatters may have rewritten it.
import { splitLines } from '../../base/lines.ts';

export interface Section {
  /** Such as `R1`, if the heading starts with an id. */
  id?: string;
  title: string;
  prose: string;
  /** List items, each on one line. */
  items: string[];
}

const HEADING = /^ {0,3}#{1,6}\s+\**(?:([A-Z]\d+)(?![\w.]\w)\**\s*[:：.–—-]?\**\s*)?(.*?)[\s#*]*$/;
/** A line that starts with a criterion's id is an item even without a bullet, or it would be lost in the prose. */
const ITEM = /^\s*(?:(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?|(?=\**R\d+\.\d+))(.*)$/;
const PAIR = /^\**([\w.]+)\**\s*[:：]\**\s*(.*)$/;

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** A model's prose, which must not be read back as a heading or an item. */
export function quoted(text: string): string {
  return text
    .trim()
    .replace(/^(?=.)/gm, '> ')
    .replace(/^$/gm, '>');
}

export function sectionsOf(text: string): Section[] {
  const sections: Section[] = [{ title: '', prose: '', items: [] }];
  let isInItem = false;
  for (const line of splitLines(text).map((each) => each.replaceAll('\u00a0', ' '))) {
    const [section, heading, item] = [sections.at(-1) as Section, HEADING.exec(line), ITEM.exec(line)];
    if (heading) sections.push({ id: heading[1], title: oneLine(heading[2] ?? ''), prose: '', items: [] });
    else if (item) section.items.push(oneLine(item[1] ?? ''));
    else if (isInItem && line.trim()) section.items.push(oneLine(`${section.items.pop()} ${line}`));
    else section.prose = oneLine(`${section.prose} ${line.replace(/^\s*>/, '')}`);
    isInItem = !heading && (Boolean(item) || (isInItem && Boolean(line.trim())));
  }
  return sections;
}

/** An item of the form `Key: value`. */
export function pairIn(item: string): { key: string; value: string } | undefined {
  const [, key, value = ''] = PAIR.exec(item) ?? [];
  return key ? { key, value } : undefined;
}

export function repeated(ids: string[]): string[] {
  return ids.filter((id, index) => ids.indexOf(id) < index).map((id) => `${id} is given twice`);
}

/** A section with a list, or nothing if the list is empty. */
export function listSection(heading: string, items: string[], prose?: string): string[] {
  if (items.length === 0) return [];
  return [
    `## ${oneLine(heading)}`,
    ...(prose ? [quoted(prose)] : []),
    items.map((item) => `- ${oneLine(item)}`).join('\n'),
  ];
}

export function document(title: string, blocks: string[]): string {
  return `${[`# ${oneLine(title)}`, ...blocks].join('\n\n')}\n`;
}
