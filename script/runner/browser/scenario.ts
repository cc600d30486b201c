import * as z from 'zod';
import { APP_LIMITS } from '../../../constants/browser.ts';
import { InputError } from '../../base/errors.ts';

const PLACE = ['in', 'nth'];
const EXPECTATIONS = ['contains', 'lacks', 'json', 'save'];

/** Each action with its options. */
const ACTIONS = {
  open: [],
  click: [...PLACE, 'at', 'answer'],
  doubleClick: [...PLACE, 'at'],
  rightClick: [...PLACE, 'at'],
  hover: [...PLACE, 'at'],
  type: [...PLACE, 'into'],
  select: [...PLACE, 'into'],
  upload: [...PLACE, 'into', 'body'],
  press: [],
  drag: [...PLACE, 'at', 'to', 'by'],
  reload: [],
  back: [],
  viewport: [],
  look: [],
  see: [...PLACE, 'count'],
  gone: ['in'],
  value: [...PLACE, 'of'],
  url: [],
  call: [...EXPECTATIONS, 'body', 'headers', 'status'],
  data: EXPECTATIONS,
  restart: [],
  wait: [],
  expectError: [],
} satisfies Record<string, string[]>;

export type Action = keyof typeof ACTIONS;

const NEEDS_NO_VALUE = ['reload', 'back', 'look', 'restart', 'data', 'type', 'value'];
const NEEDED_OPTIONS: Partial<Record<Action, string[]>> = {
  select: ['into'],
  upload: ['into'],
  value: ['of'],
  drag: ['to', 'by'],
};

const texts = z.preprocess((value) => [value].flat(), z.array(z.string('give text; for JSON, use json').min(1)));
const whole = z.string().regex(/^\d+$/, 'give a whole number').transform(Number);
const point = z.preprocess(
  (value) => String(value).match(/-?[\d.]+/g),
  z.tuple([z.coerce.number(), z.coerce.number()], 'give two numbers, such as 40, 20'),
);
const options = z
  .object({
    in: z.string(),
    into: z.string(),
    of: z.string(),
    to: z.string(),
    answer: z.string(),
    nth: z.coerce.number().int().positive(),
    count: whole,
    at: point,
    by: point,
    body: z.unknown(),
    headers: z.record(z.string(), z.string()),
    status: whole,
    contains: texts,
    lacks: texts,
    json: z.unknown(),
    save: z.record(z.string(), z.string()),
  })
  .partial();

export type Step = z.output<typeof options> & { action: Action; value: string };

export interface Scenario {
  name: string;
  steps: Step[];
}

type Fields = Record<string, unknown>;

function stepOf(given: unknown, typed: Fields | undefined, invalid: (cause: string) => InputError): Step {
  const fields = (typeof given === 'string' ? { [given]: '' } : (given ?? {})) as Fields;
  const action = Object.keys(fields).find((key): key is Action => Object.hasOwn(ACTIONS, key));
  if (!action) throw invalid(`it needs one of ${Object.keys(ACTIONS).join(', ')}`);
  const [{ [action]: value = '', ...rest }, known] = [fields, ACTIONS[action] as string[]];
  const stray = Object.keys(rest).find((key) => !known.includes(key));
  if (stray) throw invalid(`${action} takes ${known.join(', ') || 'no option'}, and not ${stray}`);
  if (typeof value !== 'string' || !(value || NEEDS_NO_VALUE.includes(action)))
    throw invalid(`${action} takes one line of text`);
  const needed = NEEDED_OPTIONS[action];
  if (needed?.every((key) => !(key in rest))) throw invalid(`${action} needs ${needed.join(' or ')}`);
  for (const key of ['body', 'json']) if (key in rest) rest[key] = typed?.[key];
  const parsed = options.safeParse(rest);
  if (!parsed.success)
    throw invalid(parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join());
  return { action, value, ...parsed.data };
}

/** `given` holds every scalar as text, so that `007` is typed as written. JSON is taken from `typed`. */
export function scenariosOf(given: unknown, typed: unknown): Scenario[] {
  const entries = given && typeof given === 'object' && !Array.isArray(given) ? Object.entries(given) : [];
  if (entries.length === 0) throw new InputError('Give each scenario as "its-name:", with a list of steps under it.');
  return entries.map(([name, steps]) => {
    if (!/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,60}$/u.test(name))
      throw new InputError(`"${name}" is no name for a scenario. Use letters, digits and hyphens.`);
    if (!Array.isArray(steps) || steps.length === 0 || steps.length > APP_LIMITS.steps)
      throw new InputError(`${name} needs a list of 1 to ${APP_LIMITS.steps} steps.`);
    const parse = (step: unknown, index: number): Step =>
      stepOf(
        step,
        (typed as Record<string, Fields[]>)[name]?.[index],
        (cause) => new InputError(`Step ${index + 1} of ${name} is not valid: ${cause}. Mend it and run again.`),
      );
    return { name, steps: steps.map(parse) };
  });
}

/** An empty page satisfies `gone` and `lacks`, so those alone prove nothing. */
export function isAssertion({ action, count, status, contains, json }: Step): boolean {
  if (action === 'see') return count !== 0;
  return action === 'value' || action === 'url' || [status, contains, json].some((part) => part !== undefined);
}

/** On one line, in the form in which it is written. */
export function stepText({ action, value, ...rest }: Step): string {
  const shown = (part: unknown): string => (typeof part === 'string' ? part : JSON.stringify(part));
  const pairs = Object.entries(rest).map(([key, part]) => `${key}: ${shown(part)}`);
  return [value ? `${action}: ${value}` : action, ...pairs].join(', ').replaceAll('\n', '\\n');
}
