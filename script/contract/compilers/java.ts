// javac runs on the sources alone: to learn the class path would mean running the project's build.
import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { unique } from '../../base/collections.ts';
import { temporaryDirectory } from '../../base/temporary.ts';
import { filesMentioning, JAVA_FILE } from '../../impact/languages/java/class-search.ts';
import { unitOf } from '../../impact/languages/java/unit.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import { isLibraryName } from '../dialects/java/names.ts';
import { messagesFor, type Violation } from '../fault.ts';
import { type Compiled, type Compiler, findProgram, nearest, pathIn, runTool } from './tools.ts';

const ERROR = /^(.+\.java):(\d+): error: (.*)\n.*\n(\s*)\^\n(?:\s+symbol: +(.*))?/gm;
const OPTIONS =
  '-J-Duser.language=en -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -proc:none -implicit:none -nowarn -Xmaxerrs 100000 -XDshould-stop.ifError=FLOW';
/** What javac says when members that Lombok would generate are missing. */
const UNGENERATED =
  /^(cannot find symbol|(no suitable )?constructor |invalid method ref|method does not override)|not (have been )?initialized|does not override abstract/;

export const javac: Compiler = {
  files: JAVA_FILE,
  async compile({ root, copy: makeCopy, files, isContained }): Promise<Compiled> {
    const first = files[0] as SourceFile;
    const { codebase } = first;
    const program = findProgram(root, first.path, 'javac');
    if (!program) return { errors: [], checked: [] };
    const copy = await makeCopy((path) => JAVA_FILE.test(path));
    const mentioning = (word: string): SourceFile[] => [
      ...filesMentioning(codebase, word),
      ...filesMentioning(codebase, word, 'test'),
    ];
    const isAlone = isContained();
    const users = (isAlone ? [] : files).flatMap((file) => mentioning(file.baseName.replace(JAVA_FILE, '')));
    const sources = unique([...files, ...users]).filter(({ baseName }) => baseName !== 'module-info.java');
    const roots = unique([...sources, ...codebase.read(JAVA_FILE)].map(sourceRootOf));
    const folder = temporaryDirectory();
    const paths = ['-encoding', codebase.settings.encodingOf(first.path), '-d', folder, '-cp', roots.join(delimiter)];
    writeFileSync(
      join(folder, 'args'),
      [...paths, ...sources.map(({ path }) => `./${path}`)].map((word) => JSON.stringify(word)).join('\n'),
    );
    const { exitCode, output } = await runTool([program, ...OPTIONS.split(' '), `@${join(folder, 'args')}`], copy);
    const errors = [...output.matchAll(ERROR)].map(([, file = '', line, message = '', lead = '', symbol]) => ({
      file: pathIn(copy, copy, file),
      line: Number(line),
      column: lead.length,
      error: symbol ? `${message}: ${symbol}` : message,
    }));
    if (exitCode !== 0 && errors.length === 0) return { errors, checked: [] };
    const hasLombok = mentioning('lombok').length > 0;
    const atStake = errors.filter(({ file }) => !isAlone || files.some(({ path }) => path === file));
    const own = atStake.filter(
      (each) => !(hasLombok && UNGENERATED.test(each.error)) && !lacksLibrary(each, codebase.file(each.file)),
    );
    const note = own.length < atStake.length ? messagesFor(first).withoutLibraries : undefined;
    return { errors: own, checked: files.map(({ path }) => path), note };
  },
};

function sourceRootOf(file: SourceFile): string {
  const folders = unitOf(file).packageName.replaceAll('.', '/');
  return `./${folders && file.folder.endsWith(`${folders}/`) ? file.folder.slice(0, -folders.length - 1) : file.folder}`;
}

function lacksLibrary({ error }: Violation, file: SourceFile | undefined): boolean {
  if (!file || !nearest(file, 'pom.xml', 'build.gradle', 'build.gradle.kts')) return false;
  const { imports, wildcardImports, staticImports } = unitOf(file);
  const isLibrary = (name?: string): boolean => name !== undefined && isLibraryName(name, file);
  const [, missingPackage] = /^package (\S+) does not exist/.exec(error) ?? [];
  if (missingPackage) return isLibrary(imports.get(missingPackage) ?? missingPackage);
  const [, symbol] = /^cannot find symbol: \w+ ([\w$]+)/.exec(error) ?? [];
  if (!symbol)
    return (
      /^(static import only|method does not override)/.test(error) &&
      [...imports.values(), ...wildcardImports, ...staticImports.map(({ owner }) => owner)].some(isLibrary)
    );
  const owners = staticImports.filter(({ member }) => member === symbol || member === '*').map(({ owner }) => owner);
  return [imports.get(symbol), ...owners, ...(/^[A-Z]/.test(symbol) ? wildcardImports : [])].some(isLibrary);
}
