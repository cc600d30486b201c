import { LIMITS } from '../../../../constants/limits.ts';
import { shellWord } from '../../../base/shell.ts';
import type { SourceFile } from '../../source-file.ts';

/** The first of these files in the nearest folder above that has one. */
export function nearestFile({ codebase, path, repo }: SourceFile, names: string[]): SourceFile | undefined {
  const folders = [...path.matchAll(/^|\//g)].map(({ 0: slash, index }) => path.slice(0, index + slash.length));
  return folders.reverse().flatMap((folder) => names.flatMap((name) => codebase.file(folder + name, repo) ?? []))[0];
}

export function commandIn(folder: string, command: string): string {
  return folder ? `(cd ${shellWord(folder.slice(0, -1))} && ${command})` : command;
}

/** A long list of tests gives way to a coarser one that covers them. */
export function shortened(exact: string[], coarse: string[]): string[] {
  return exact.length > LIMITS.testsNamedInCommand ? coarse : exact;
}
