import { createHash } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { parse, stringify } from 'yaml';
import { remember } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';

const FORMAT = 1;
const HEADER = /^format: (\d+) # checksum (\w+)\n/;
const PACKED = 'packed: ';
/** By checksum. One command reads a task several times, and parsing YAML is most of its work. */
const parsed = new Map<string, unknown>();

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);
}

/** The file keeps its mode, and its old content unless all of the new is on the disk. */
export function writeAtomically(path: string, content: string | Buffer, mode?: number): void {
  const draft = `${path}.${process.pid}.draft`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    rmSync(draft, { force: true });
    const old = statSync(path, { throwIfNoEntry: false });
    writeFileSync(draft, content, { flag: 'wx', flush: true, mode: old?.mode ?? mode });
    // Root, as in a container, would otherwise take the file from its owner.
    if (old?.uid && process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
    if (old) chmodSync(draft, old.mode);
    renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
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
  if (body.startsWith(PACKED)) return JSON.parse(body.slice(PACKED.length));
  return structuredClone(remember(parsed, checksum, () => parse(body))) as Value;
}
