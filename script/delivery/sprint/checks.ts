import * as z from 'zod';
import { TEST_PATH } from '../../../constants/sources.ts';
import { line, mapOf, optional } from '../../workflow/result-schema.ts';
import { pathOf } from '../plan/scope.ts';
import type { Check, Checks } from '../types.ts';

const name = optional(z.string().trim());

export const checksSchema: z.ZodType<Checks> = mapOf(
  z.object({
    file: name.transform((file) => file && pathOf(file)).optional(),
    test: name,
    passesOnBase: optional(line),
    manual: optional(line),
  }),
);

function faultOf(id: string, { file, test, manual, passesOnBase }: Check): string | undefined {
  if (manual) return file || test ? `${id} has both a test and manual. Keep one.` : undefined;
  if (!file || !test) return `${id} needs file and test, or else manual.`;
  if (/^(yes|no|true|false)$/i.test(passesOnBase ?? ''))
    return `${id}: passesOnBase takes the reason. Leave it out for new behaviour.`;
  if (TEST_PATH.test(file)) return undefined;
  return `${id}: ${file} is not where tests lie. Use a path from the repository's root such as src/test/…, tests/…, x.test.ts or x_test.go.`;
}

/** `required` must each have a check, and no check may be for another criterion than those `known`. */
export function checkFaults(checks: Checks, required: string[], known: string[] = required): string[] {
  return [
    ...required.filter((id) => !checks[id]).map((id) => `${id} has no entry under checks.`),
    ...Object.entries(checks).flatMap(([id, check]) =>
      known.includes(id) ? (faultOf(id, check) ?? []) : `${id} is no criterion of this sprint.`,
    ),
  ];
}

export function describeCheck({ file, test, passesOnBase, manual }: Check = {}): string {
  if (manual) return `a person checks it: ${manual}`;
  return test
    ? `the test "${test}" in ${file}${passesOnBase ? `, which may pass without the change: ${passesOnBase}` : ''}`
    : '';
}
