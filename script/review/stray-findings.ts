import { isBlank } from '../workflow/result-schema.ts';

const FINDING_KEY = /^(severity|finding|issue|problem|bug)s?$/i;
/** An alias can make a result hold itself. */
const DEEPEST = 6;

const isEmptyList = (value: unknown): boolean => Array.isArray(value) && value.length === 0;

/** Findings outside the `findings` of a file's id. The schema would drop them, and the review could pass. */
export function strayFindings(value: unknown, ids: string[], path: string[] = []): string[] {
  if (!value || typeof value !== 'object' || path.length > DEEPEST) return [];
  const isFileAnswer = path.length === 1 && ids.includes(path[0] as string);
  const parts = Object.entries(value).filter(([key]) => !(isFileAnswer && key === 'findings'));
  const stray = parts.find(([key, part]) => FINDING_KEY.test(key) && !isBlank(part) && !isEmptyList(part));
  if (!stray) return parts.flatMap(([key, part]) => strayFindings(part, ids, [...path, key]));
  const cure = `A finding counts only in the list "findings:" directly under its file's id. Move it there`;
  return [`${[...path, stray[0]].join('.')} is not in the form. ${cure}.`];
}
