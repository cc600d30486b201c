import { MASK, SECRET_FILE } from '../../constants/credentials.ts';
import { maskingRules, PROSE_RULES } from './masking-rules.ts';

type Span = [start: number, end: number];

/** Values that only point to a credential, or switch something on or off. */
const NO_CREDENTIAL = [
  /^(|true|false|null|none|~|\?|\{\}|\[\]|%s|[&*][a-z][a-z_-]*)$/i,
  /^(\$?\{\{[^{}]*\}\}|[$#]\{[^{}]*\}|\$\(.*|@[\w.-]+@|%\w+%|<[\w -]+>)$/,
  /^\$([A-Z_][A-Z\d_]*|\d|[a-z_]*(pass|pwd|token|secret|key)[a-z_]*)$/,
];
/** The code between two string literals, as in `"token=" + token + "&"`. */
const BETWEEN_STRINGS = /^[+,)].*[+,(]$/;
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

function maskBy(rules: RegExp[], text: string): string {
  const spans = rules.flatMap((rule) =>
    [...text.matchAll(rule)].flatMap(({ indices }) => secretIn(text, indices?.findLast(Boolean) as Span)),
  );
  let [masked, done] = ['', 0];
  for (const [start, end] of spans.sort((one, other) => one[0] - other[0] || other[1] - one[1])) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    masked += text.slice(done, from) + text.slice(from, end).replace(/\S[^\r\n]*/g, MASK);
    done = end;
  }
  return masked + text.slice(done);
}

function secretIn(text: string, [start, end]: Span): Span[] {
  const value = text.slice(start, end);
  const [, opening, fallback] = PLACEHOLDER_DEFAULT.exec(value) ?? [];
  const [from, secret] = opening ? [start + opening.length, fallback ?? ''] : [start, value];
  const isHarmless = [...NO_CREDENTIAL, BETWEEN_STRINGS].some((pattern) => pattern.test(secret.trim()));
  return isHarmless ? [] : [[from, from + secret.length]];
}
