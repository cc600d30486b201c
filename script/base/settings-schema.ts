import { parseDocument } from 'yaml';
import * as z from 'zod';
import { APP_RUBRIC, DESIGN_RUBRIC, type Dimension } from '../../constants/rubrics.ts';
import { InputError } from './errors.ts';
import { SETTINGS_FILE } from './settings.ts';

const text = z.string().trim().min(1);

/** A list may also be given as its one item. */
function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => [value].flat(), z.array(item));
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

const positive = z.coerce.number().positive();

const delivery = z
  .strictObject({
    commands: z.strictObject({ setup: text, build: text, test: text, start: text, reports: listOf(text) }).partial(),
    sprints: z.stringbool(),
    contracts: z.stringbool(),
    evaluator: z.stringbool(),
    rounds: positive.int(),
    minutes: positive,
    commandMinutes: positive,
  })
  .partial();

const address = text.refine(
  (url) => /^https?:\/\//.test(url) && URL.canParse(url.replace('$PORT', '1')),
  'give an address such as http://localhost:8080',
);

/** By criterion: its own scored examples, and its threshold or weight. */
function rubricOf(
  stock: object,
  number: 'threshold' | 'weight',
): z.ZodType<Record<string, Partial<Dimension> | undefined>> {
  const dimension = z.strictObject({
    examples: z.record(z.string().regex(/^([1-9]|10)$/), text),
    [number]: positive.max(10),
  });
  return z.partialRecord(z.enum(Object.keys(stock)), dimension.partial());
}

const app = z
  .strictObject({
    url: address,
    ready: text.regex(/^\/(?![/\\])/, 'give a path such as /health'),
    readySeconds: positive,
    waitSeconds: positive,
    data: text,
    reset: text,
    origins: listOf(address),
    ignoreErrors: listOf(text),
    rubric: rubricOf(APP_RUBRIC, 'threshold'),
  })
  .partial();

const design = z
  .strictObject({ rounds: positive.int(), origins: listOf(address), rubric: rubricOf(DESIGN_RUBRIC, 'weight') })
  .partial();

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
    delivery,
    app,
    design,
  })
  .partial();

export type SettingsValues = z.output<typeof schema>;

/** `branch` names where the file is, unless it is the change's own. */
export function parseSettings(source: string, path: string, branch?: string): SettingsValues {
  const invalid = (cause: string): InputError => {
    const cure = branch ? 'Correct it there, since settings are read from the base branch' : 'Correct it and run again';
    return new InputError(`${path}${branch ? ` on ${branch}` : ''} is not valid: ${cause}. ${cure}.`);
  };
  const parsed = schema.safeParse(withoutBlanks(readYaml(source, invalid)));
  if (!parsed.success) throw invalid(parsed.error.issues.map(describeIssue).join('; '));
  if (parsed.data.failOn && path !== SETTINGS_FILE) throw invalid(`failOn belongs in the root's ${SETTINGS_FILE}`);
  return parsed.data;
}

function readYaml(source: string, invalid: (cause: string) => InputError): unknown {
  if (source.includes('\0')) throw invalid('it is not saved as UTF-8');
  // A lone CR would let a comment swallow the file, and a pasted no-break space would keep a pattern from matching.
  const plain = source.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  // Every scalar but null is read as text, so that a branch `1.10` or an id `12e345` stays as typed.
  const document = parseDocument(plain, { schema: 'failsafe', customTags: ['null'] });
  const [syntaxError] = document.errors;
  if (syntaxError) throw invalid(syntaxError.message.split('\n', 1)[0]?.replace(/:$/, '') ?? '');
  try {
    return document.toJS();
  } catch (error) {
    throw invalid(`${(error as Error).message} (put a pattern that starts with * in quotes)`);
  }
}

/** A key without a value, as when all its items are commented out, is not set. */
function withoutBlanks(values: unknown): unknown {
  if (typeof values !== 'object' || Array.isArray(values)) return values;
  return Object.fromEntries(Object.entries(values ?? {}).filter(([, value]) => value !== null && value !== ''));
}

function describeIssue(issue: z.core.$ZodIssue): string {
  if (issue.path.length > 0) return `${issue.path.join('.')}: ${issue.message}`;
  return `${issue.message} (the settings are ${Object.keys(schema.shape).join(', ')})`;
}
