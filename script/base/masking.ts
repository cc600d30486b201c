import { MASK, SECRET_FILE } from '../../constants/credentials.ts';
import { remember } from './collections.ts';
import { maskingRules, PROSE_RULES, type Rule } from './masking-rules.ts';

type Span = [start: number, end: number];

/** Values that only point to a credential, or switch something on or off. */
const NO_CREDENTIAL = [
  /^(|true|false|null|none|~|\?|\{\}|\[\]|%s|[&*][a-z][a-z_-]*)$/i,
  /^(\$?\{\{[^{}]*\}\}|[$#]\{[^{}]*\}|\$\(.*|@[\w.-]+@|%\w+%|<[\w -]+>)$/,
  /^\$([A-Z_][A-Z\d_]*|\d|[a-z_]*(pass|pwd|token|secret|key)[a-z_]*)$/,
];
/** The code between two string literals, as in `"token=" + token + "&"`. */
const BETWEEN_STRINGS = /^[+,)].*[+,(]$/;
/** The dash of a list's item stays. */
const LINE_CONTENT = /(?!- )\S[^\r\n]*/g;
const PLACEHOLDER_DEFAULT = /^(\s*\$\{[\w.-]+:[-=]?)(.*)\}\s*$/;

/** Key files and `.env` files, which are listed and never quoted. */
export function isSecretFile(path: string): boolean {
  return SECRET_FILE.test(path);
}

/** Replaces credential values. Every line keeps its number. `path` tells code from settings. */
export function maskCredentials(text: string, path: string): string {
  return maskBy(maskingRules(path), text);
}

/** The same for a sentence, which may quote code of any kind. */
export function maskProse(text: string): string {
  return maskBy(PROSE_RULES, text);
}

function maskBy(rules: Rule[], text: string): string {
  const cueEnds = new Map<RegExp, number[]>();
  const spans = rules.flatMap(({ cue, pattern }) => {
    if (!pattern.sticky && text.search(cue) < 0) return [];
    const ends = (): number[] => remember(cueEnds, cue, () => endsOf(cue, text));
    const matches = pattern.sticky ? matchesAt(ends(), pattern, text) : text.matchAll(pattern);
    return [...matches].flatMap(({ indices }) => secretIn(text, indices?.findLast(Boolean) as Span));
  });
  let [masked, done] = ['', 0];
  for (const [start, end] of spans.sort((one, other) => one[0] - other[0] || other[1] - one[1])) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    masked += text.slice(done, from) + text.slice(from, end).replace(LINE_CONTENT, MASK);
    done = end;
  }
  return masked + text.slice(done);
}

function endsOf(cue: RegExp, text: string): number[] {
  const ends: number[] = [];
  while (cue.test(text)) ends.push(cue.lastIndex);
  return ends;
}

function* matchesAt(positions: number[], pattern: RegExp, text: string): Generator<RegExpExecArray> {
  let done = 0;
  for (const position of positions) {
    if (position < done) continue;
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    done = pattern.lastIndex;
    if (match) yield match;
  }
}

function secretIn(text: string, [start, end]: Span): Span[] {
  const value = text.slice(start, end);
  const [, opening, fallback] = PLACEHOLDER_DEFAULT.exec(value) ?? [];
  const [from, secret] = opening ? [start + opening.length, fallback ?? ''] : [start, value];
  const isHarmless = [...NO_CREDENTIAL, BETWEEN_STRINGS].some((pattern) => pattern.test(secret.trim()));
  return isHarmless ? [] : [[from, from + secret.length]];
}
