import * as z from 'zod';
import type { Dimension } from '../../../constants/rubrics.ts';
import { mapOf } from '../../workflow/result-schema.ts';
import { sentence } from '../results.ts';

export type Rubric = (Dimension & { name: string })[];
export type Score = { score: number; reason: string };
export type Scores = Record<string, Score>;

const SCALE = 'give a number from 1 to 10';
const score = z.preprocess((value) => Number.parseFloat(String(value)), z.number(SCALE).min(1, SCALE).max(10, SCALE));

export const scoresSchema = mapOf(z.object({ reason: sentence, score }));

export function rubricOf(
  stock: Record<string, Dimension>,
  own: Record<string, Partial<Dimension> | undefined> = {},
): Rubric {
  return Object.entries(stock).map(([name, dimension]) => ({ name, ...dimension, ...own[name] }));
}

/** For template/delivery/rubric.md, which generator and evaluator both get. */
export function rubricView(rubric: Rubric): object[] {
  return rubric.map(({ examples, ...rest }) => ({
    ...rest,
    examples: Object.entries(examples).map(([score, text]) => ({ score, text })),
  }));
}

export function missingScores(rubric: Rubric, scores: Scores): string[] {
  return rubric.filter(({ name }) => !scores[name]).map(({ name }) => `${name} has no entry under scores.`);
}
