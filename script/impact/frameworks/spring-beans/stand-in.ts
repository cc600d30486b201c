import type { Declaration, EntryFact, Link } from '../../analyser.ts';
import type { SourceFile } from '../../source-file.ts';

/** A declaration in one of its roles. It is shown as the original, but affects only what that role does. */
export class StandIn implements Declaration {
  readonly file: SourceFile;
  readonly key: string;
  readonly name: string;
  readonly owner?: string;
  readonly line: number;
  readonly startLine: number;
  readonly endLine: number;
  readonly fingerprint = '';

  constructor(
    original: Declaration,
    readonly role: { name: string; links?: () => Link[]; entryPoints?: EntryFact[] },
  ) {
    this.file = original.file;
    this.key = `${original.key} as ${role.name}`;
    this.name = original.name;
    this.owner = original.owner;
    this.line = original.line;
    this.startLine = original.startLine;
    this.endLine = original.endLine;
  }
}
