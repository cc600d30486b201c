import { isSecretFile, maskCredentials, maskProse } from '../base/masking.ts';

/** The fields of a result that hold sentences or values, from the code or from a model. Names and paths hold none. */
const PROSE = new Set(['message', 'scenario', 'fix', 'reason', 'effect', 'intent', 'retest', 'problems', 'from', 'to']);

/** A copy without credentials, whoever wrote the result. A quote is masked as the file that it names. */
export function masked<Value>(value: Value, key = '', file = ''): Value {
  if (typeof value === 'string') return maskedText(value, key, file) as Value;
  if (Array.isArray(value)) return value.map((item) => masked(item, key, file)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const own = (value as { file?: string }).file ?? file;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, masked(item, name, own)])) as Value;
}

function maskedText(text: string, key: string, file: string): string | undefined {
  if (key === 'quote') return isSecretFile(file) ? undefined : maskCredentials(text, file);
  return PROSE.has(key) ? maskProse(text) : text;
}
