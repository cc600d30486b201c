// The shape of result files. A model's looser spellings are taken too, and what comes out is accepted again as it is.
import * as z from 'zod';
import { DIRECTIONS } from '../../constants/directions.ts';
import { maskProse } from '../base/masking.ts';
import { SEVERITIES } from '../base/results.ts';
import type { FaultList } from './notes.ts';

const isBlank = (value: unknown): boolean =>
  value === undefined || value === null || (typeof value === 'string' && /^(|~|null|none|n\/?a)$/i.test(value.trim()));

/** YAML reads the list item `Pay twice: the second fails` as a pair. */
function asText(value: unknown): unknown {
  const pairs = value && typeof value === 'object' ? Object.entries(value) : [];
  return pairs.length === 1 && typeof pairs[0]?.[1] === 'string' ? pairs[0].join(': ') : value;
}

const prose = z.string().trim().min(1).transform(maskProse);

function optional<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> {
  return z.preprocess((value) => (isBlank(value) ? undefined : value), schema.optional());
}

function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => (isBlank(value) ? [] : [value].flat()), z.array(item));
}

function mapOf<Item extends z.ZodType>(item: Item): z.ZodType<Record<string, z.output<Item>>> {
  const merged = (value: unknown): unknown => (Array.isArray(value) ? Object.assign({}, ...value) : value);
  return z.preprocess((value) => (isBlank(value) ? {} : merged(value)), z.record(z.string(), item));
}

function oneOf<Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  return z.preprocess((value) => String(value).toLowerCase().match(/\w+/)?.[0], z.enum(words));
}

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
    retest: listOf(z.preprocess(asText, prose)),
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
