// SQL is read as tokens, not parsed: it comes in every dialect, in fragments and with template holes.
const COMMENT = /--[^\r\n]*|\/\*(?![+!])[\s\S]*?\*\/|#(?<=^[ \t]*#)(?![{>\w])[^\r\n]*/;
const QUOTED = /'\\'(?=[\s,;)]|$)|'[^'\\]*(?:\\[\s\S][^'\\]*)*'|`[^`]*`|"[^"]*"|\[[A-Za-z_][\w ]*\]/;
const OTHER = /\/\*[\s\S]*?\*\/|[#$]\{[^}]*\}|\$\w*\$|[\p{L}\p{N}_]+|\S/u;
const TOKEN = new RegExp(`(${COMMENT.source})|${QUOTED.source}|${OTHER.source}`, 'gmu');
/** Reserved words only, since the case of a table or an alias can matter. */
const KEYWORD =
  /^(select|distinct|from|where|and|or|not|null|is|in|like|between|exists|as|on|join|left|right|inner|outer|group|order|by|having|asc|desc|limit|union|all|insert|into|values|update|set|delete|case|when|then|else|for)$/i;

export interface SqlToken {
  text: string;
  offset: number;
}

/** Comments are left out, but optimiser hints are not. */
export function placedTokens(sql: string): SqlToken[] {
  const tokens: SqlToken[] = [];
  for (const { 0: text, 1: comment, index } of sql.matchAll(TOKEN)) if (!comment) tokens.push({ text, offset: index });
  return tokens;
}

/** The same for any two texts that differ only in comments, layout and the case of keywords. */
export function sqlFingerprint(sql: string): string {
  return placedTokens(sql)
    .map(({ text }) => (/^[#$]\{/.test(text) ? text.replace(/\s/g, '') : text.replaceAll('\r', '')))
    .map((text) => (KEYWORD.test(text) ? text.toLowerCase() : text))
    .join(' ');
}

/** The tokens in lower case. Quoted names keep their quotes, so that `order` is not taken for a keyword. */
export function sqlWords(sql: string): string[] {
  return placedTokens(sql).map(({ text }) => text.toLowerCase());
}

export function unquoted(word: string): string {
  return /^[`"[]./.test(word) ? word.slice(1, -1) : word;
}

/** The last part of the name that starts at `at`, such as `orders` of `shop.orders`. */
export function nameAt(words: string[], at: number): string {
  return words[at + 1] === '.' ? nameAt(words, at + 2) : unquoted(words[at] ?? '');
}

/** Makes `order_id`, `ORDER_ID` and `orderId` compare equal. */
export function looseName(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}
