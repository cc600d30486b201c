import { COMMENT_LINE } from '../../constants/directions.ts';
import { clip } from '../base/clip.ts';
import { unique } from '../base/collections.ts';
import { countUpTo, splitLines } from '../base/lines.ts';
import { maskCredentials } from '../base/masking.ts';
import type { Finding, Side } from '../base/results.ts';
import type { Code } from './context.ts';
import { diffRows, isCodeEdit, withoutGutter } from './rows.ts';

export interface Citation {
  quote: string;
  file?: string;
  line?: number;
}

/** Where a quote stands, with its whole lines as the masked source has them. */
export interface Located {
  file: string;
  line: number;
  side?: 'base';
  quote: string;
}

const ELLIPSIS = /\.\.\.|…/;
/** The most that one ellipsis may stand for, in characters that are not spaces. */
const ELIDED_CHARACTERS = 1500;
const SHORTEST_QUOTE = 4;
const LONGEST_KEPT_QUOTE = 1500;

const squeeze = (text: string): string => text.replace(/\s+/g, '');

/** Every place in a file that reads like the quote, spaces aside. Edited lines come first, and head before base. */
export function occurrences({ change, source }: Code, file: string, quote: string): Located[] {
  const changed = change.files.find(({ path, oldPath }) => path === file || oldPath === file);
  const readings = unique([
    quote,
    withoutGutter(quote),
    quote.replace(/^\s*[-+]/gm, ''),
    quote.trim().replace(/^`+|`+$/g, ''),
    quote.replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
  ]);
  const sides: [Side, string][] = [['head', changed?.path ?? file]];
  if (changed) sides.push(['base', changed.oldPath ?? changed.path]);
  const found = sides.flatMap(([side, path]) => {
    const lines = splitLines(source(side, path) ?? '');
    const spans = [...readings, maskCredentials(quote, path)].map((reading) => spansOf(lines, reading));
    return (spans.find((some) => some.length > 0) ?? []).map(([first, last]) => {
      const isEdited = changed?.slices.some((slice) =>
        side === 'head'
          ? slice.added > 0 && slice.startLine <= last && first <= slice.endLine
          : slice.removed > 0 && slice.baseStartLine <= last && first <= slice.baseEndLine,
      );
      const text = clip(dedent(lines.slice(first - 1, last)), LONGEST_KEPT_QUOTE);
      const place: Located = { file: path, line: first, side: side === 'base' ? side : undefined, quote: text };
      return { place, isEdited };
    });
  });
  const rest = found.filter(({ isEdited, place }) => !isEdited && !place.side);
  return [...found.filter(({ isEdited }) => isEdited), ...rest].map(({ place }) => place);
}

function spansOf(lines: string[], quote: string): [first: number, last: number][] {
  const [opening, ...others] = quote.split(ELLIPSIS).map(squeeze).filter(Boolean);
  if (!opening || [opening, ...others].join('').length < SHORTEST_QUOTE) return [];
  let text = '';
  const starts = lines.map((line) => {
    const start = text.length;
    text += squeeze(line);
    return start;
  });
  const spans: [number, number][] = [];
  for (let start = text.indexOf(opening); start >= 0; start = text.indexOf(opening, start + opening.length)) {
    const end = others.reduce((from, piece) => {
      const gap = text.slice(from, from + ELIDED_CHARACTERS + piece.length).indexOf(piece);
      return gap < 0 ? Infinity : from + gap + piece.length;
    }, start + opening.length);
    if (end < Infinity) spans.push([countUpTo(starts, start), countUpTo(starts, end - 1)]);
  }
  return spans;
}

function dedent(lines: string[]): string {
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent)).join('\n');
}

/** The files that a model may mean by a name: a path, the same inside the reviewers' copy, or the end of a path. */
export function filesNamed({ change }: Code, name: string): string[] {
  const path = name.replaceAll('\\', '/').replace(/^(.*\/)?code\/(head|base)\/|^\.\/|:\d+$/g, '');
  const paths = unique([...change.head.blobs.keys(), ...change.base.blobs.keys()]);
  return [name, path].filter((known) => paths.includes(known)).concat(paths.filter((any) => any.endsWith(`/${path}`)));
}

/** Finds a quote in the file that it names, or else in one of `usual`. A text says what is wrong and how to mend it. */
export function locate(code: Code, { quote, file, line }: Citation, usual: string[]): Located | string {
  const files = file ? filesNamed(code, file) : usual;
  if (files.length === 0) return `there is no file ${file}. Give its path from the repository's root.`;
  const places = unique(files).flatMap((path) => occurrences(code, path, quote));
  const [first] = places;
  if (!first) {
    const cure = 'Copy whole lines exactly, all from before or all from after the change; add "file:" for another file';
    return `the quote "${clip(quote.trim(), 60)}" is not in ${files[0]}. ${cure}.`;
  }
  if (line === undefined) return first;
  // Removed lines are shown without numbers.
  const there = nearest(places, line).find((place) => Math.abs(line - place.line) <= splitLines(place.quote).length);
  return (
    there ?? (first.side ? first : `the quote is at line ${first.line}, not ${line}. Correct "line", or leave it out.`)
  );
}

/** Where an earlier finding's code is now. One about removed code lasts while that code stays removed. */
export function relocate(code: Code, { file, line, side, quote = '' }: Finding): Located | undefined {
  const places = occurrences(code, file, quote).filter((place) => place.side === side);
  return nearest(places, line)[0];
}

function nearest(places: Located[], line: number): Located[] {
  return places.toSorted((one, other) => Math.abs(one.line - line) - Math.abs(other.line - line));
}

/** The quote as state may keep it. A model that read the work tree may have copied a credential. */
export function keepable(quote: string, place: Located): string {
  return maskCredentials(quote, place.file) === quote ? quote : place.quote;
}

export function lastEdit(code: Code, path: string): Located | undefined {
  const file = code.change.files.find((changed) => changed.path === path);
  const edit = file && diffRows(file, code.source).findLast(isCodeEdit);
  return edit && occurrences(code, path, edit.text)[0];
}

/** A comment can claim anything, so it clears nothing. */
export function isOnlyComment({ quote }: Located): boolean {
  return splitLines(quote).every((line) => COMMENT_LINE.test(line));
}
