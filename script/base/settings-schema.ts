import { parseDocument } from 'yaml';
import * as z from 'zod';
import { InputError } from './errors.ts';

const text = z.string().trim().min(1);

/** A list may also be left empty, or be given as its one item. */
function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => (value === '' ? [] : [value].flat()), z.array(item));
}

function isEncoding(name: string): boolean {
  try {
    return !new TextDecoder(name).encoding.startsWith('utf-16');
  } catch {
    return false;
  }
}

const filter = z.preprocess(
  (value) => (typeof value === 'string' ? { pattern: value } : value),
  z.strictObject({ pattern: text, reason: text.optional() }),
);

const entryPointAnnotation = z.preprocess(
  (value) => (typeof value === 'string' ? { annotation: value } : value),
  z.strictObject({ annotation: text.transform((name) => name.replace(/^@/, '')), kind: text.default('custom') }),
);

const schema = z
  .strictObject({
    base: text,
    language: z.enum(['en', 'zh']),
    with: listOf(text),
    encoding: text.refine(isEncoding, 'not a known encoding; use a name such as utf-8, gbk or gb18030'),
    exclude: listOf(filter),
    include: listOf(text),
    entryPoints: listOf(entryPointAnnotation),
    protected: listOf(text),
    dismissed: listOf(z.strictObject({ id: text, reason: text })),
    failOn: z.enum(['high', 'medium', 'low']),
    askAboveTokens: z.coerce.number().int().positive(),
  })
  .partial();

export type SettingsValues = z.output<typeof schema>;

/** `origin` names the file for the user, such as `.ripplegate.yaml on origin/main`. */
export function parseSettings(source: string, origin: string): SettingsValues {
  // Every scalar is read as text, so that a branch `1.10` or an id `12e345` stays as typed.
  const document = parseDocument(source, { schema: 'failsafe' });
  const [syntaxError] = document.errors;
  if (syntaxError) throw invalid(origin, syntaxError.message.split('\n', 1)[0]?.replace(/:$/, '') ?? '');
  const parsed = schema.safeParse(valuesOf(document, origin) || {});
  if (parsed.success) return parsed.data;
  throw invalid(origin, parsed.error.issues.map(describeIssue).join('; '));
}

function valuesOf(document: ReturnType<typeof parseDocument>, origin: string): unknown {
  try {
    return document.toJS();
  } catch (error) {
    throw invalid(origin, `${(error as Error).message} (put a pattern that starts with * in quotes)`);
  }
}

function describeIssue(issue: z.core.$ZodIssue): string {
  if (issue.path.length > 0) return `${issue.path.join('.')}: ${issue.message}`;
  return `${issue.message} (the settings are ${Object.keys(schema.shape).join(', ')})`;
}

function invalid(origin: string, cause: string): InputError {
  return new InputError(`${origin} is not valid: ${cause}. Correct the file and run again.`);
}
