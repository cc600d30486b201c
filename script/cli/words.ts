import { readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { InputError } from '../base/errors.ts';
import { isInputFile } from '../workflow/store.ts';

/** The user's words, from the command line and from `--input`. */
export async function readWords(request: string | undefined, input: string | undefined): Promise<string | undefined> {
  const bytes = input === '-' ? await buffer(process.stdin) : input === undefined ? undefined : takeFile(input);
  const words = [request, new TextDecoder().decode(bytes)].join('\n');
  return words.replaceAll('\r\n', '\n').trim() || undefined;
}

function takeFile(path: string): Buffer {
  try {
    const bytes = readFileSync(path);
    // A skill's copy is not masked, and in a subfolder it would count as part of the change.
    if (isInputFile(resolve(path))) rmSync(path);
    return bytes;
  } catch (error) {
    throw new InputError(`Cannot read --input ${path}: ${(error as Error).message}. Write that file first.`);
  }
}
