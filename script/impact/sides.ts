import { oncePer } from '../base/collections.ts';
import type { ChangedFile } from '../base/results.ts';
import type { Change } from '../change/change.ts';
import type { Analyser, Declaration, Outline } from './analyser.ts';
import { Codebase } from './codebase.ts';
import type { SourceFile } from './source-file.ts';

export const outlineOf = oncePer((file: SourceFile): Outline | undefined => {
  for (const analyser of file.codebase.analysers) {
    const outline = analyser.outline?.(file);
    if (outline) return outline;
  }
  return undefined;
});

export const declarationsByKey = oncePer(
  (file: SourceFile) => new Map(outlineOf(file)?.declarations.map((declaration) => [declaration.key, declaration])),
);

/** The code before and after a change. */
export class Sides {
  readonly base: Codebase;
  readonly head: Codebase;
  private readonly newPaths: Map<string, string>;

  constructor({ base, head, others, settings, files }: Change, analysers: Analyser[]) {
    this.base = new Codebase('base', base, others, settings, analysers);
    this.head = new Codebase('head', head, others, settings, analysers);
    this.newPaths = new Map(files.map((file) => [file.oldPath ?? file.path, file.path]));
  }

  versionsOf(file: ChangedFile): { before?: SourceFile; after?: SourceFile } {
    return {
      before: file.status === 'added' ? undefined : this.base.file(file.oldPath ?? file.path),
      after: this.head.file(file.path),
    };
  }

  /** The path under which results list the file, which for a renamed one is its new path. */
  listedPath(file: SourceFile): string {
    return file.codebase === this.base && !file.repo ? (this.newPaths.get(file.path) ?? file.path) : file.path;
  }

  /** The version in head, or nothing if the change deletes the declaration. */
  inHead(declaration: Declaration): Declaration | undefined {
    if (declaration.file.codebase === this.head) return declaration;
    const file = this.head.file(this.listedPath(declaration.file), declaration.file.repo);
    return file && (declarationsByKey(file).get(declaration.key) ?? declaration.versionIn?.(file));
  }
}
