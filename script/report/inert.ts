/** Control codes, terminal escapes, and what hides or reorders text. Tabs and line feeds are harmless. */
const UNSEEN = /[^\P{Cc}\t\n]|[\p{Cf}\p{Zl}\p{Zp}]/gu;

function spelledOut(character: string): string {
  return character.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Writes what cannot be seen as its escape, such as `\u202e`. */
export function visible(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNSEEN, spelledOut);
}

export function oneLine(text: string): string {
  return visible(text).replace(/[\t\n]\s*/g, ' ');
}

/** Parses to the same value, and is safe to print. */
export function inertJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(UNSEEN, spelledOut)}\n`;
}
