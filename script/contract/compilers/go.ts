import { join } from 'node:path';
import { groupBy, unique } from '../../base/collections.ts';
import { GO_FILES } from '../../impact/languages/go/packages.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import { type Compiled, type Compiler, errorsIn, findProgram, nearest, runTool } from './tools.ts';

const ERROR = /^(?<file>\S.*?\.go):(?<line>\d+):(?:(?<column>\d+):)? (?<error>.*)/gm;
/** Compiles the packages and their tests, and links and runs nothing. */
const COMPILE = ['list', '-export', '-test', '-buildvcs=false', '-gcflags=-e', '-f', '{{""}}'];
const OFFLINE = { GOPROXY: 'off', GOTOOLCHAIN: 'local' };
const NOT_DOWNLOADED = /GOPROXY=off|missing go\.sum entry/;

export const go: Compiler = {
  files: GO_FILES,
  async compile({ root, copy: makeCopy, files, isContained }): Promise<Compiled> {
    const result: Compiled = { errors: [], checked: [] };
    const program = findProgram(root, (files[0] as SourceFile).path, 'go');
    if (!program) return result;
    const copy = await makeCopy();
    for (const [folder, own] of groupBy(files, (file) => (nearest(file, 'go.mod') ?? file).folder)) {
      const isModule = nearest(own[0] as SourceFile, 'go.mod') !== undefined;
      const [cwd, env] = [join(copy, folder), { ...OFFLINE, GO111MODULE: isModule ? 'on' : 'off' }];
      const edited = unique(own.map((file) => `./${file.folder.slice(folder.length)}`));
      const packages = isModule && !isContained() ? ['./...'] : edited;
      const { exitCode, output } = await runTool([program, ...COMPILE, ...packages], cwd, { env });
      const errors = errorsIn(output, ERROR, copy, cwd).filter(({ error }) => !NOT_DOWNLOADED.test(error));
      result.errors.push(...errors);
      // Go heads the errors of each package that it compiled with `# name`.
      if (exitCode === 0 || /^# /m.test(output)) result.checked.push(...own.map(({ path }) => path));
    }
    return result;
  },
};
