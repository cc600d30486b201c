import { temporaryDirectory } from '../../base/temporary.ts';
import { PYTHON_FILES } from '../../impact/languages/python/module.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import { type Compiled, type Compiler, errorsIn, findProgram, runTool } from './tools.ts';

const ERROR = /^(?<file>.+\.py):(?<line>\d+):(?<column>\d+): error: (?<error>.*)/gm;
/** Compiles each file, and runs none. */
const COMPILE = `
import sys
for path in sys.argv[1:]:
    try: compile(open(path, "rb").read(), path, "exec")
    except SyntaxError as e: print("%s:%d:%d: error: %s" % (path, e.lineno or 1, e.offset or 1, e.msg))
`;
const MYPY = ['--show-column-numbers', '--no-pretty', '--no-color-output', '--ignore-missing-imports'];

export const python: Compiler = {
  files: PYTHON_FILES,
  async compile({ root, copy: makeCopy, files }): Promise<Compiled> {
    const [paths, args] = [files.map(({ path }) => path), files.map(({ path }) => `./${path}`)];
    const find = (name: string): string | undefined => findProgram(root, (files[0] as SourceFile).path, name);
    const [interpreter, mypy] = [find('python3') ?? find('python'), find('mypy')];
    const copy = await makeCopy((path) => !!mypy || paths.includes(path));
    const compiled = interpreter ? await runTool([interpreter, '-I', '-S', '-c', COMPILE, ...args], copy) : undefined;
    const syntax = {
      errors: errorsIn(compiled?.output ?? '', ERROR, copy),
      checked: [],
      parsed: compiled?.exitCode === 0 ? paths : [],
    };
    if (!mypy || syntax.errors.length > 0) return syntax;
    const { exitCode, output } = await runTool([mypy, ...MYPY, `--cache-dir=${temporaryDirectory()}`, ...args], copy);
    const errors = errorsIn(output, ERROR, copy);
    return exitCode === 0 || (exitCode === 1 && errors.length > 0) ? { errors, checked: paths } : syntax;
  },
};
