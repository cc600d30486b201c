import { writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import stripJsonComments from 'strip-json-comments';
import { groupBy } from '../../base/collections.ts';
import { temporaryDirectory } from '../../base/temporary.ts';
import { rootOf } from '../../impact/languages/typescript/tree.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import type { Violation } from '../fault.ts';
import { type Compiled, type Compiler, errorsIn, findProgram, type Job, nearest, pathIn, runTool } from './tools.ts';

const TSC_ERROR = /^(?<file>\S.*?)\((?<line>\d+),(?<column>\d+)\): error (?<error>TS\d+: .*)/gm;
/** After an error in its settings, tsc checks no types. */
const SETTINGS_ERROR = /^error TS|\.json\(\d+,\d+\): error TS/m;
const WITHOUT_SETTINGS =
  '--skipLibCheck --target esnext --module esnext --moduleResolution bundler --jsx preserve --allowImportingTsExtensions --experimentalDecorators --strict false';
const isTyped = ({ path }: SourceFile): boolean => /\.([cm]?ts|tsx)$/.test(path);

export const tsc: Compiler = {
  files: /\.([cm]?[jt]s|[jt]sx)$/,
  async compile(job): Promise<Compiled> {
    const results: Compiled[] = [];
    for (const [settings, files] of groupBy(job.files, (file) => nearest(file, 'tsconfig.json', 'jsconfig.json'))) {
      const typed = files.filter(isTyped).map(({ path }) => `./${path}`);
      const bare = typed.length > 0 ? [[...WITHOUT_SETTINGS.split(' '), ...typed]] : [];
      const runs = settings ? projectsOf(settings).map((project) => ['--project', project]) : bare;
      for (const args of runs) results.push(await runTsc({ ...job, files }, args));
    }
    const checked = results.flatMap((result) => result.checked);
    const plain = job.files.filter((file) => !isTyped(file) && !checked.includes(file.path) && !hasJsx(file));
    const errors = [...results.map((result) => result.errors), ...(await Promise.all(plain.map(runNode)))].flat();
    return { errors, checked, parsed: [...checked, ...plain.map(({ path }) => path)] };
  },
};

/** Settings that only list other projects check nothing themselves. */
function projectsOf(settings: SourceFile): string[] {
  try {
    const { references, files, include } = JSON.parse(stripJsonComments(settings.text, { trailingCommas: true }));
    const isList = references?.length > 0 && files?.length === 0 && !include?.length;
    return isList ? references.map(({ path }: { path: string }) => posix.join(settings.folder, path)) : [settings.path];
  } catch {
    return [];
  }
}

async function runTsc({ root, copy: makeCopy, files }: Job, args: string[]): Promise<Compiled> {
  const program = findProgram(root, (files[0] as SourceFile).path, 'tsc');
  if (!program) return { errors: [], checked: [] };
  const copy = await makeCopy();
  // Left to the settings, the build record could land in a folder that is linked to the work tree.
  const record = ['--incremental', '--tsBuildInfoFile', join(temporaryDirectory(), 'record')];
  const { output } = await runTool([program, '--noEmit', '--pretty', 'false', '--listFiles', ...record, ...args], copy);
  const listed = new Set(SETTINGS_ERROR.test(output) ? [] : output.split('\n').map((line) => pathIn(copy, copy, line)));
  return {
    errors: errorsIn(output, TSC_ERROR, copy),
    checked: files.map(({ path }) => path).filter((path) => listed.has(path)),
  };
}

function hasJsx(file: SourceFile): boolean {
  return rootOf(file)
    .descendants()
    .some(({ type }) => type.startsWith('jsx_') || type === 'decorator');
}

/** Node's own parser, which runs nothing. */
async function runNode(file: SourceFile): Promise<Violation[]> {
  const hasModuleSyntax = rootOf(file).children.some(({ type }) => /^(import|export)_statement$/.test(type));
  const isModule =
    hasModuleSyntax ||
    (!/\.cjs$/.test(file.path) &&
      !/\b(require\(|exports\b)/.test(file.text) &&
      /\bawait\b|import\.meta/.test(file.text));
  const [folder, name] = [temporaryDirectory(), isModule ? 'code.mjs' : 'code.cjs'];
  writeFileSync(join(folder, name), file.text);
  const { output } = await runTool([process.execPath, '--check', name], folder);
  const [, line, lead = '', error] = /js:(\d+)\n.*\n([ \t]*)[\s\S]*?^(SyntaxError: .*)/m.exec(output) ?? [];
  return error ? [{ file: file.path, line: Number(line), column: lead.length, error }] : [];
}
