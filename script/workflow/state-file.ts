import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { parse, stringify } from 'yaml';
import { InputError } from '../base/errors.ts';

const FORMAT = 1;
const HEADER = /^format: (\d+) # checksum (\w+)\n/;
const PACKED = 'packed: ';

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);
}

export function writeAtomically(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, text);
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${(error as Error).message}. Mend that and run the command again.`);
  }
}

/** `packed` is for large data: one line of JSON, which is still YAML but reads a hundred times faster. */
export function writeState(path: string, value: object, style: 'yaml' | 'packed' = 'yaml'): void {
  const body =
    style === 'packed' ? `${PACKED}${JSON.stringify(value)}\n` : stringify(value, { aliasDuplicateObjects: false });
  writeAtomically(path, `format: ${FORMAT} # checksum ${digest(body)}\n${body}`);
}

/** Undefined if the file is missing, cut short or edited. */
export function readState<Value>(path: string): Value | undefined {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
  const [header = '', format, checksum] = HEADER.exec(text) ?? [];
  if (format && Number(format) !== FORMAT) {
    const cure = 'Use the version that wrote it, or run "ripplegate clean --all" and start again';
    throw new InputError(`${path} has state format ${format}, and this Ripplegate reads format ${FORMAT}. ${cure}.`);
  }
  const body = text.slice(header.length);
  if (digest(body) !== checksum) return undefined;
  return body.startsWith(PACKED) ? JSON.parse(body.slice(PACKED.length)) : parse(body);
}
