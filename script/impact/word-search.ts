// A walk asks for hundreds of identifiers, so each file gets a small Bloom filter of its own, built in one pass.
import { oncePer, remember } from '../base/collections.ts';
import type { SourceFile } from './source-file.ts';

const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\w$]/.test(String.fromCharCode(byte))));
const HASH_FACTOR = 0x9e3779b1;

/** Keyed by the blob's bytes, which both sides of a change share. */
const filterOf = oncePer((bytes: Buffer): Int32Array => {
  const filter = new Int32Array(2 ** Math.max(4, 27 - Math.clz32(bytes.length)));
  const mask = filter.length - 1;
  let hash = 0;
  for (let at = 0, end = bytes.length; at < end; at++) {
    const byte = bytes[at] as number;
    if (IS_WORD_BYTE[byte]) hash = Math.imul(hash + byte, HASH_FACTOR);
    else if (hash !== 0) {
      (filter[hash & mask] as number) |= bitsOf(hash);
      hash = 0;
    }
  }
  (filter[hash & mask] as number) |= bitsOf(hash);
  return filter;
});

const filtersOf = oncePer((files: SourceFile[]): Int32Array[] => files.map((file) => filterOf(file.bytes)));

function bitsOf(hash: number): number {
  return (1 << (hash >>> 27)) | (1 << (hash >>> 22)) | (1 << (hash >>> 17));
}

/** The files that hold `word` whole. Anything but an ASCII identifier is searched as plain text. */
export function mentions(files: SourceFile[], word: string): SourceFile[] {
  return remember(answersOf(files), word, () => search(files, word));
}

const answersOf = oncePer((_: SourceFile[]) => new Map<string, SourceFile[]>());

function search(files: SourceFile[], text: string): SourceFile[] {
  if (!/^[\w$]+$/.test(text)) return files.filter((file) => file.text.includes(text));
  const word = Buffer.from(text);
  const hash = word.reduce((sum, byte) => Math.imul(sum + byte, HASH_FACTOR), 0);
  const bits = bitsOf(hash);
  const filters = filtersOf(files);
  const found: SourceFile[] = [];
  for (let at = 0; at < filters.length; at++) {
    const filter = filters[at] as Int32Array;
    if (((filter[hash & (filter.length - 1)] as number) & bits) === bits) found.push(files[at] as SourceFile);
  }
  return found.filter((file) => holdsWord(file.bytes, word));
}

function holdsWord(bytes: Buffer, word: Buffer): boolean {
  for (let at = bytes.indexOf(word); at >= 0; at = bytes.indexOf(word, at + 1)) {
    if (!IS_WORD_BYTE[bytes[at - 1] ?? 0] && !IS_WORD_BYTE[bytes[at + word.length] ?? 0]) return true;
  }
  return false;
}

/** Where the word stands whole. A sticky `context` has to match there too. */
export function offsetsOfWord(text: string, word: string, context?: RegExp): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(word); at >= 0 && word; at = text.indexOf(word, at + 1)) {
    if (isWordCode(text.charCodeAt(at - 1)) || isWordCode(text.charCodeAt(at + word.length))) continue;
    if (context) context.lastIndex = at;
    if (!context || context.test(text)) offsets.push(at);
  }
  return offsets;
}

const isWordCode = (code: number): boolean => code < 128 && IS_WORD_BYTE[code] === 1;

/** A pattern that matches the name as a whole identifier. */
export function wordPattern(name: string): string {
  return `(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`;
}
