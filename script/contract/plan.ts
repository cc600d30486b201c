// The form of a plan. YAML is read with every scalar as text, so that code stays as written; numbers are converted here.
import * as z from 'zod';
import { CONSTRUCTS, INTENTS } from '../../constants/contract.ts';
import type { ContractMessages } from '../../constants/messages/contract.ts';
import { isBlank, listOf, optional } from '../workflow/result-schema.ts';

const name = z.string().trim().min(1);
const whole = (least: number): z.ZodType<number> =>
  z.preprocess((value) => (/^\s*-?\d+(\.0+)?\s*$/.test(String(value)) ? Number(value) : value), z.int().min(least));
const flag = optional(z.preprocess((value) => (typeof value === 'boolean' ? String(value) : value), z.stringbool()));
const code = z
  .string()
  .transform((text) => text.replaceAll('\r\n', '\n'))
  .nullish();

const ban = z.strictObject({
  in: optional(name),
  calls: listOf(name),
  imports: listOf(name),
  constructs: listOf(z.enum(Object.keys(CONSTRUCTS) as (keyof typeof CONSTRUCTS)[])),
});

const constraints = z.strictObject({
  max_line_length: optional(whole(1)),
  no_console_log: flag,
  must_use_typescript: flag,
  must_use_async_await: flag,
  backward_compatible: flag,
  no_new_dependency: flag,
  forbidden: optional(listOf(ban)),
  allowed_entry_points: optional(listOf(name)),
  covered_by_tests: flag,
});

export const constraintsSchema = z.preprocess((value) => (isBlank(value) ? {} : value), constraints);

const step = z
  .object({
    action: z.enum(['insert', 'replace', 'delete']),
    target_file: name,
    target_location: z.object({ line: whole(1), column: whole(0) }),
    expect: code,
    code_template: code,
  })
  .refine((given) => given.action === 'insert' || given.expect, {
    path: ['expect'],
    error: 'give the exact text that the step removes',
  })
  .refine((given) => given.action === 'delete' || typeof given.code_template === 'string', {
    path: ['code_template'],
    error: 'give the code that the step writes',
  })
  .refine((given) => given.action !== 'delete' || isBlank(given.code_template), {
    path: ['code_template'],
    error: 'a delete writes nothing, so use replace',
  });

// Strict, since a misspelt `constraints` would otherwise switch every check off.
const plan = z.strictObject({
  task_id: z.guid('give a UUID'),
  intent: z.enum(INTENTS),
  description: z.string().nullish(),
  scope: listOf(name).refine((paths) => paths.length > 0, 'list the files that may change'),
  dependencies: listOf(name),
  constraints: constraintsSchema,
  plan_steps: z.array(step).min(1),
});

export type Plan = z.output<typeof plan>;
export type Step = Plan['plan_steps'][number];
export type Constraints = Partial<z.output<typeof constraints>>;
export type Ban = z.output<typeof ban>;

interface PlanIssue {
  path: PropertyKey[];
  constraint?: string;
  error: string;
}

export function checkPlan(data: unknown, say: ContractMessages): { plan: Plan } | { issues: PlanIssue[] } {
  const parsed = plan.safeParse(data);
  if (parsed.success) return { plan: parsed.data };
  const issues = parsed.error.issues.flatMap((issue): PlanIssue[] => {
    const { path, message } = issue;
    const isConstraint = path[0] === 'constraints';
    if (issue.code === 'unrecognized_keys' && isConstraint && path.length === 1) {
      const known = Object.keys(constraints.shape).join(', ');
      return issue.keys.map((key) => ({
        path: [...path, key],
        constraint: key,
        error: say.unknownConstraint(key, known),
      }));
    }
    const constraint = isConstraint ? path[1]?.toString() : undefined;
    return [{ path, constraint, error: say.invalid(path.join('.') || 'plan', message) }];
  });
  return { issues };
}
