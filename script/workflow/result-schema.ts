// The parts of result schemas. They take a model's looser spellings too, and accept again what they return.
import * as z from 'zod';
import { maskProse } from '../base/masking.ts';

export const isBlank = (value: unknown): boolean =>
  value === undefined || value === null || (typeof value === 'string' && /^(|~|null|none|n\/?a)$/i.test(value.trim()));

/** YAML reads the list item `Pay twice: the second fails` as a pair. */
function asText(value: unknown): unknown {
  const pairs = value && typeof value === 'object' ? Object.entries(value) : [];
  return pairs.length === 1 && typeof pairs[0]?.[1] === 'string' ? pairs[0].join(': ') : value;
}

export const prose = z.string().trim().min(1).transform(maskProse);

/** Prose as an item of a list. */
export const line = z.preprocess(asText, prose);

export function optional<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> {
  return z.preprocess((value) => (isBlank(value) ? undefined : value), schema.optional());
}

export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => (isBlank(value) ? [] : [value].flat()), z.array(item));
}

export function mapOf<Item extends z.ZodType>(item: Item): z.ZodType<Record<string, z.output<Item>>> {
  const merged = (value: unknown): unknown => (Array.isArray(value) ? Object.assign({}, ...value) : value);
  return z.preprocess((value) => (isBlank(value) ? {} : merged(value)), z.record(z.string(), item));
}

export function oneOf<Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  return z.preprocess((value) => String(value).toLowerCase().match(/\w+/)?.[0], z.enum(words));
}
