// YAML and properties files as flat lists of keys.
import { Comment, Pair, parseLines } from 'dot-properties';
import { type Document, isAlias, isMap, isScalar, isSeq, type Node, parseAllDocuments } from 'yaml';
import { LIMITS } from '../../../../constants/limits.ts';

export interface Entry {
  /** Dotted, as written. */
  name: string;
  /** A list of plain values is joined with commas. */
  value: string;
  start: number;
  end: number;
}

export interface ParsedSettings {
  documents: Entry[][];
  errorOffset?: number;
}

export function parseProperties(text: string): ParsedSettings {
  const documents: Entry[][] = [[]];
  for (const line of parseLines(text, true)) {
    if (line instanceof Comment && /^[#!]---\s*$/.test(line.comment)) documents.push([]);
    if (!(line instanceof Pair)) continue;
    const { 0: start, 3: end } = line.range;
    documents.at(-1)?.push({ name: line.key, value: line.value, start, end });
  }
  return { documents };
}

export function parseYaml(text: string): ParsedSettings {
  const documents = parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false });
  // Maven fills in `@project.version@` before Spring reads the file.
  const error = documents.flatMap(({ errors }) => errors).find(({ code }) => code !== 'BAD_SCALAR_START');
  const flattened = documents.map(flatten);
  const isCutShort = flattened.some(({ isComplete }) => !isComplete);
  return { documents: flattened.map(({ entries }) => entries), errorOffset: isCutShort ? 0 : error?.pos[0] };
}

function flatten(document: Document): { entries: Entry[]; isComplete: boolean } {
  const entries: Entry[] = [];
  let aliases = 0;
  const visit = (written: unknown, name: string, start: number): void => {
    if (isAlias(written) && ++aliases > LIMITS.yamlAliases) return;
    const node = isAlias(written) ? written.resolve(document) : written;
    const add = (value: string): unknown =>
      name && entries.push({ name, value, start, end: (written as Node | null)?.range?.[1] ?? start });
    if (isMap(node)) {
      const isMerge = ({ key }: { key: unknown }): boolean => String(key) === '<<';
      // Merged keys come first, since the map's own keys override them.
      for (const { value } of node.items.filter(isMerge)) {
        for (const merged of isSeq(value) ? value.items.toReversed() : [value]) visit(merged, name, start);
      }
      for (const { key, value } of node.items.filter((pair) => !isMerge(pair))) {
        visit(value, name ? `${name}.${key}` : String(key), (key as Node | null)?.range?.[0] ?? start);
      }
    } else if (!isSeq(node)) add(isScalar(node) ? String(node.value ?? '') : '');
    else if (node.items.every(isScalar)) add(node.items.join());
    else
      for (const [at, item] of node.items.entries()) visit(item, `${name}[${at}]`, (item as Node).range?.[0] ?? start);
  };
  visit(document.contents, '', 0);
  return { entries, isComplete: aliases <= LIMITS.yamlAliases };
}
