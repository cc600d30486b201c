// A file's text, edited through its bytes, so that all outside an edit stays as it is in any encoding.
import { isUtf8 } from 'node:buffer';
import { countUpTo } from '../../base/lines.ts';
import { lineStarts, type Span } from '../edit.ts';
import type { Position } from '../fault.ts';

const BOM = Buffer.from('\ufeff');

export interface Replacement extends Span {
  code: string;
}

export class SourceText {
  readonly text: string;
  private readonly starts: number[];

  constructor(
    private readonly bytes: Buffer,
    readonly encoding: string,
  ) {
    this.text = new TextDecoder(encoding).decode(bytes);
    this.starts = lineStarts(this.text);
  }

  /** The offsets that a position can mean: columns count characters, but some tools count UTF-16 units. */
  offsetsAt({ line, column }: Position): number[] {
    const start = this.starts[line - 1];
    if (start === undefined)
      return line === this.starts.length + 1 && column === 0 && /[^\n]$/.test(this.text) ? [this.text.length] : [];
    const content = this.text.slice(start, this.starts[line]).replace(/\r?\n$/, '');
    if (column > content.length) return [];
    return [start + [...content].slice(0, column).join('').length, start + column];
  }

  /** Where the expected text ends if it starts at the offset, whatever the line ends. */
  endOf(expected: string, start: number): number | undefined {
    let at = start;
    for (const character of expected) {
      if (character === '\n' && this.text[at] === '\r') at++;
      if (!this.text.startsWith(character, at)) return undefined;
      at += character.length;
    }
    return at;
  }

  /** Gives the code the line ends that the file has at the offset. */
  withLineEnds(code: string, offset: number): string {
    const next = this.text.indexOf('\n', offset);
    return this.text[(next < 0 ? this.text.lastIndexOf('\n') : next) - 1] === '\r'
      ? code.replaceAll('\n', '\r\n')
      : code;
  }

  canEncode(code: string): boolean {
    return /^\p{ASCII}*$/u.test(code) || (new TextDecoder(this.encoding).encoding === 'utf-8' && isUtf8(this.bytes));
  }

  /** The replacements are in order, and do not overlap. */
  with(replacements: Replacement[]): Buffer {
    let from = 0;
    const parts = replacements.flatMap(({ start, end, code }) => {
      const kept = this.bytes.subarray(from, this.byteOffset(start));
      from = this.byteOffset(end);
      return [kept, Buffer.from(code)];
    });
    return Buffer.concat([...parts, this.bytes.subarray(from)]);
  }

  private byteOffset(offset: number): number {
    const line = countUpTo(this.starts, offset);
    let at = this.bytes.subarray(0, BOM.length).equals(BOM) ? BOM.length : 0;
    for (let passed = 1; passed < line; passed++) at = this.bytes.indexOf('\n', at) + 1;
    const decoder = new TextDecoder(this.encoding, { ignoreBOM: true });
    let left = offset - (this.starts[line - 1] as number);
    while (left > 0 && at < this.bytes.length)
      left -= decoder.decode(this.bytes.subarray(at, ++at), { stream: true }).length;
    // An invalid byte is only given out together with the byte after it.
    return at + Math.min(left, 0);
  }
}
