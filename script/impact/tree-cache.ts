// The shapes of parsed texts, by a hash of the text. They hold offsets and node types, and no source.
// A run appends one pack: checksum, length, and then key, count and numbers for each shape.
import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { LIMITS } from '../../constants/limits.ts';

const KEY_BYTES = 28;
const WORD = Int32Array.BYTES_PER_ELEMENT;

export class TreeCache {
  /** Whether all of the stored bytes were packs of this build. */
  readonly isIntact: boolean;
  private readonly offsets = new Map<string, number>();
  private readonly used = new Map<string, Int32Array>();
  private usedBytes = 0;

  /** Whatever is damaged, or was written by another build, is left out. */
  constructor(
    private readonly stored: Buffer,
    private readonly build: string,
  ) {
    let start = 0;
    for (let end = this.endOfPack(start); end; end = this.endOfPack(start)) {
      for (let at = start + 2 * WORD; at < end; at += KEY_BYTES + WORD * (1 + stored.readUInt32LE(at + KEY_BYTES))) {
        this.offsets.set(stored.toString('latin1', at, at + KEY_BYTES), at + KEY_BYTES);
      }
      start = end;
    }
    this.isIntact = start === stored.length;
  }

  shapeOf(text: string, parse: () => Int32Array): Int32Array {
    const key = hash('sha1', text, 'base64');
    const shape = this.used.get(key) ?? this.storedShape(key) ?? parse();
    if (!this.used.has(key) && this.usedBytes < LIMITS.cacheBytes) {
      this.used.set(key, shape);
      this.usedBytes += shape.byteLength;
    }
    return shape;
  }

  /** The shapes that this run used, or only those that were not stored, as far as they fit. Empty if there are none. */
  pack(which: 'used' | 'new', room: number): Buffer {
    const fitting: [string, Int32Array][] = [];
    let size = 2 * WORD;
    for (const [key, shape] of this.used) {
      const grown = size + KEY_BYTES + WORD + shape.byteLength;
      if (grown > room || (which === 'new' && this.offsets.has(key))) continue;
      fitting.push([key, shape]);
      size = grown;
    }
    if (fitting.length === 0) return Buffer.alloc(0);
    const pack = Buffer.alloc(size);
    let at = pack.writeUInt32LE(size, WORD);
    for (const [key, shape] of fitting) {
      at = pack.writeUInt32LE(shape.length, at + pack.write(key, at, 'latin1'));
      new Int32Array(pack.buffer, at).set(shape);
      at += shape.byteLength;
    }
    pack.writeUInt32LE(this.checksumOf(pack));
    return pack;
  }

  private storedShape(key: string): Int32Array | undefined {
    const at = this.offsets.get(key);
    const { buffer, byteOffset } = this.stored;
    return at === undefined ? undefined : new Int32Array(buffer, byteOffset + at + WORD, this.stored.readUInt32LE(at));
  }

  private endOfPack(start: number): number | undefined {
    const size = start + 2 * WORD <= this.stored.length ? this.stored.readUInt32LE(start + WORD) : 0;
    const pack = this.stored.subarray(start, start + size);
    return size > 2 * WORD && pack.length === size && pack.readUInt32LE() === this.checksumOf(pack)
      ? start + size
      : undefined;
  }

  private checksumOf(pack: Buffer): number {
    return crc32(pack.subarray(WORD), crc32(this.build));
  }
}
