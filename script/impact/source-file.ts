import { TEST_PATH } from '../../constants/sources.ts';
import { remember } from '../base/collections.ts';
import { lineFinder } from '../base/lines.ts';
import type { BlindSpot } from '../base/results.ts';
import type { Codebase } from './codebase.ts';

export interface FileContents {
  text(path: string): string | undefined;
  bytes(path: string): Buffer | undefined;
}

export class SourceFile {
  private knownText?: string;
  private knownBytes?: Buffer;
  private knownAsTest?: boolean;
  private verdicts?: Map<string, boolean>;
  private findLine?: (offset: number) => number;

  constructor(
    readonly codebase: Codebase,
    readonly path: string,
    private readonly contents: FileContents,
    /** Set only for another repository. */
    readonly repo?: string,
  ) {}

  get text(): string {
    this.knownText ??= this.contents.text(this.path) ?? '';
    return this.knownText;
  }

  get bytes(): Buffer {
    this.knownBytes ??= this.contents.bytes(this.path) ?? Buffer.alloc(0);
    return this.knownBytes;
  }

  get isTest(): boolean {
    this.knownAsTest ??= TEST_PATH.test(this.path);
    return this.knownAsTest;
  }

  get baseName(): string {
    return this.path.slice(this.path.lastIndexOf('/') + 1);
  }

  /** Empty at the root, and otherwise ends with a slash. */
  get folder(): string {
    return this.path.slice(0, this.path.lastIndexOf('/') + 1);
  }

  /** For a test that many declarations of the file ask for. */
  holds(pattern: RegExp): boolean {
    this.verdicts ??= new Map();
    return remember(this.verdicts, pattern.source, () => pattern.test(this.text));
  }

  lineAt(offset: number): number {
    this.findLine ??= lineFinder(this.text);
    return this.findLine(offset);
  }

  blindSpot(kind: BlindSpot['kind'], reason: string, line?: number): BlindSpot {
    return { repo: this.repo, file: this.path, line, kind, reason };
  }
}
