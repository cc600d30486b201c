import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join, relative, resolve, sep } from 'node:path';
import { CONTRACT_LIMITS } from '../../../constants/contract.ts';
import { InputError } from '../../base/errors.ts';
import { shellWord } from '../../base/shell.ts';
import { temporaryDirectory } from '../../base/temporary.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import { runProcess } from '../../runner/process.ts';
import type { Violation } from '../fault.ts';
import { foldersAbove } from '../paths.ts';

export interface Job {
  root: string;
  /** The folder in which one version of the project is compiled. It is made on first use, by default of all files. */
  copy(needs?: (path: string) => boolean): Promise<string>;
  /** Whether the edits leave every declaration that other code sees as it is. */
  isContained(): boolean;
  /** The edited files that this version has. */
  files: SourceFile[];
}

export interface Compiled {
  errors: Violation[];
  /** The files of which more than the syntax was checked. */
  checked: string[];
  /** The files whose syntax the language's own parser has judged. Defaults to `checked`. */
  parsed?: string[];
  note?: string;
}

export interface Compiler {
  files: RegExp;
  compile(job: Job): Promise<Compiled>;
}

const OWN_PROGRAMS = ['node_modules/.bin', '.venv/bin', 'venv/bin', '.venv/Scripts'];
const SUFFIXES = process.platform === 'win32' ? ['.cmd', '.exe'] : [''];

/** Looks in the project's own environments above the path, and then on the PATH. */
export function findProgram(
  root: string,
  path: string,
  name: string,
  where: 'project' | 'anywhere' = 'anywhere',
): string | undefined {
  const own = foldersAbove(path).flatMap((folder) => OWN_PROGRAMS.map((programs) => join(root, folder, programs)));
  const shared = where === 'anywhere' ? (process.env.PATH ?? '').split(delimiter).filter(Boolean) : [];
  return [...own, ...shared]
    .flatMap((folder) => SUFFIXES.map((suffix) => resolve(folder, name + suffix)))
    .find(existsSync);
}

export async function runTool(
  words: string[],
  cwd: string,
  { env, redirect = '' }: { env?: NodeJS.ProcessEnv; redirect?: string } = {},
): Promise<{ exitCode?: number; output: string }> {
  const [log, seconds] = [join(temporaryDirectory(), 'log'), CONTRACT_LIMITS.toolSeconds];
  const command = `${words.map(shellWord).join(' ')} ${redirect}`;
  const { exitCode, timedOut } = await runProcess({ command, cwd, log, seconds, env });
  if (timedOut)
    throw new InputError(`${words[0]} did not end in ${seconds} s. Pass --no-compile to check only the syntax.`);
  return { exitCode, output: readFileSync(log, 'utf8').replaceAll('\r\n', '\n') };
}

export function pathIn(copy: string, cwd: string, printed: string): string {
  return relative(copy, resolve(cwd, printed)).replaceAll(sep, '/');
}

/** Reads messages through the pattern's groups `file`, `line`, `column` (from 1) and `error`. */
export function errorsIn(output: string, pattern: RegExp, copy: string, cwd = copy): Violation[] {
  return [...output.matchAll(pattern)].map(({ groups: { file = '', line, column, error = '' } = {} }) => ({
    file: pathIn(copy, cwd, file),
    line: Number(line),
    column: Math.max(Number(column ?? 1) - 1, 0),
    error: error.replaceAll(copy + sep, ''),
  }));
}

/** The nearest file of one of these names, in the file's folder or above. */
export function nearest({ codebase, path }: SourceFile, ...names: string[]): SourceFile | undefined {
  return foldersAbove(path).flatMap((folder) => names.flatMap((name) => codebase.file(folder + name) ?? []))[0];
}
