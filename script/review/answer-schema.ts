// The shape of result files. A model's looser spellings are taken too, and what comes out is accepted again as it is.
import * as z from 'zod';
import { DIRECTIONS } from '../../constants/directions.ts';
import { SEVERITIES } from '../base/results.ts';
import { isBlank, line, listOf, mapOf, oneOf, optional, prose } from '../workflow/result-schema.ts';
import type { FaultList } from './notes.ts';

const citation = { quote: z.string().min(1), file: optional(z.string().trim()), line: optional(z.coerce.number()) };
const clearance = z.object({ ...citation, safe: prose });

const finding = z.object({
  direction: oneOf(DIRECTIONS),
  severity: oneOf(SEVERITIES),
  ...citation,
  problem: prose,
  scenario: prose,
  fix: optional(prose),
  entries: listOf(z.string()),
});

const impact = z.preprocess(
  (value) => (typeof value === 'string' ? { effect: value } : value),
  z.object({ effect: prose, intended: optional(oneOf(['yes', 'no', 'true', 'false'])) }),
);

/** `logic: n/a` beside the clearances says the same as a place in the `n/a` list, and an empty form says nothing. */
function withBareDirections(value: unknown): unknown {
  if (!value || typeof value !== 'object') return value;
  const { risks, 'n/a': listed, ...rest } = value as Record<string, unknown>;
  const { 'n/a': nested, ...answers } = entriesOf(risks);
  const bare = Object.keys(answers).filter((name) => /^n\/?a\b/i.test(`${answers[name]}`));
  const filled = Object.entries(answers).filter(([, answer]) => !Object.values(entriesOf(answer)).every(isBlank));
  const names = `${[listed, nested, bare]}`.toLowerCase().match(/\w+/g) ?? [];
  return { ...rest, risks: Object.fromEntries(filled), 'n/a': names };
}

function entriesOf(value: unknown): Record<string, unknown> {
  return mapOf(z.unknown()).catch({}).parse(value);
}

export const FILE_ANSWER = z.preprocess(
  withBareDirections,
  z.object({
    slices: mapOf(prose),
    impact: mapOf(impact),
    findings: listOf(finding),
    risks: mapOf(clearance),
    'n/a': z.array(z.string()),
    earlier: mapOf(z.preprocess((value) => (/^stand/i.test(`${value}`) ? null : value), clearance.nullable())),
    read: listOf(z.string()),
    retest: listOf(line),
  }),
);

export const VERIFIER_ANSWER = z.object({
  outcome: oneOf(['confirmed', 'refuted']),
  reason: prose,
  ...citation,
  quote: optional(z.string()),
});

export type FileAnswer = z.output<typeof FILE_ANSWER>;
export type Clearance = z.output<typeof clearance>;

/** The answer under one id of a result. What is wrong with its shape goes to the list. */
export function readAnswer<Answer>(
  result: unknown,
  id: string,
  schema: z.ZodType<Answer>,
  list: FaultList,
): Answer | undefined {
  const given = entriesOf(result)[id];
  if (isBlank(given)) return list.add(`${id} is missing. Add it at the top level, as the form in the prompt shows.`);
  const { data, error } = schema.safeParse(given, { reportInput: true });
  for (const { path, message, input } of error?.issues ?? []) {
    const place = [id, path.join('.')].join(' ').trim();
    list.add(
      isBlank(input) ? `${place} is missing. Fill it in.` : `${place}: ${message}. Follow the prompt's example.`,
    );
  }
  return data;
}
