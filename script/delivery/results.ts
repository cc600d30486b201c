import * as z from 'zod';
import { DELIVERY_LIMITS } from '../../constants/delivery.ts';
import { listOf, prose } from '../workflow/result-schema.ts';
import type { Run } from '../workflow/run.ts';
import type { Gated } from '../workflow/types.ts';
import { requestOf } from './store.ts';

export const sentence = prose.refine(
  (text) => text.length >= DELIVERY_LIMITS.sentenceCharacters,
  'write a full sentence',
);

/** Paths, ids or patterns. YAML refuses a list such as `[GET /loans/{id}]`, which then arrives as text. */
export const names = z.preprocess(
  (value) => (typeof value === 'string' && /^\[.*\]$/.test(value) ? value.slice(1, -1).split(/,\s+/) : value),
  listOf(
    z
      .string()
      .trim()
      .min(1)
      .transform((name) => name.replace(/^(["'`])(.*)\1$/, '$2')),
  ),
);

/** Reads a result by its schema. `judge` then gives its faults, or its outcome and value. */
export async function gateBy<Result, Value>(
  schema: z.ZodType<Result>,
  given: unknown,
  judge: (result: Result) => Promise<{ faults: string[]; outcome: string; value: Value }>,
): Promise<Gated<Value>> {
  const parsed = schema.safeParse(given);
  if (!parsed.success) {
    return {
      retry: parsed.error.issues.map(
        ({ path, message }) => `${path.join('.') || 'The result'}: ${message}. Follow the form.`,
      ),
    };
  }
  const { faults, outcome, value } = await judge(parsed.data);
  return faults.length > 0 ? { retry: faults } : { outcome, result: parsed.data, value };
}

/** The task of the latest round of a step that has just one. */
export function latestOf<Input, Value>(run: Run, step: string): { input: Input; value: Value } {
  const [task] = run.tasksOf<Input, Value>(step);
  if (!task?.accepted) throw run.damaged(`tasks/${step}-${run.lastVisit(step)?.round}-1.yaml`);
  return { input: task.input, value: task.accepted.value };
}

/** What every template needs. */
export function viewOf(run: Run): object {
  return { root: run.repository.root, inChinese: requestOf(run).language === 'zh' };
}

export function listed(items: string[], separator = ', '): string {
  const more = items.length - DELIVERY_LIMITS.listed;
  return [...items.slice(0, DELIVERY_LIMITS.listed), ...(more > 0 ? [`and ${more} more`] : [])].join(separator);
}
