// Wraps long new lines with the project's formatter. What it would do to other lines is left undone.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shellWord } from '../../base/shell.ts';
import { temporaryDirectory } from '../../base/temporary.ts';
import { findProgram, runTool } from '../compilers/tools.ts';
import { type Edit, lineStarts } from '../edit.ts';
import { hunksBetween } from '../hunks.ts';
import { foldersAbove } from '../paths.ts';
import type { Project } from '../project.ts';
import { SourceText } from './source-text.ts';

interface Formatter {
  name: string;
  files: RegExp;
  /** For one that can be installed outside the project: the project must name it in one of these files. */
  namedIn?: string[];
  args(path: string, width: number): string[];
}

const SCRIPT = /\.([cm]?[jt]s|[jt]sx)$/;
const PYTHON_SETTINGS = ['pyproject.toml', '.pre-commit-config.yaml', 'requirements-dev.txt'];
const FORMATTERS: Formatter[] = [
  { name: 'prettier', files: SCRIPT, args: (path, width) => [`--stdin-filepath=${path}`, `--print-width=${width}`] },
  {
    name: 'biome',
    files: SCRIPT,
    args: (path, width) => ['format', `--stdin-file-path=${path}`, `--line-width=${width}`],
  },
  {
    name: 'black',
    files: /\.py$/,
    namedIn: PYTHON_SETTINGS,
    args: (path, width) => ['--quiet', `--stdin-filename=${path}`, `--line-length=${width}`, '-'],
  },
  {
    name: 'ruff',
    files: /\.py$/,
    namedIn: PYTHON_SETTINGS,
    args: (path, width) => ['format', '--no-cache', `--stdin-filename=${path}`, `--line-length=${width}`],
  },
  {
    name: 'google-java-format',
    files: /\.java$/,
    namedIn: ['pom.xml', 'build.gradle', 'build.gradle.kts'],
    args: () => ['-'],
  },
  {
    name: 'golines',
    files: /\.go$/,
    namedIn: ['.golangci.yml', '.golangci.yaml', 'Makefile'],
    args: (_, width) => [`--max-len=${width}`],
  },
];

/** Nothing if the project has no formatter for the file, or if that leaves the long lines as they are. */
export async function wrapLines(
  project: Project,
  edit: Edit,
  longLines: number[],
  width: number,
): Promise<{ bytes: Buffer; formatter: string } | undefined> {
  const { path, text, bytes } = edit.after;
  const found = formatterFor(project, path);
  if (!found) return undefined;
  const folder = temporaryDirectory();
  const [input, output] = [join(folder, 'input'), join(folder, 'output')];
  writeFileSync(input, text.replaceAll('\r\n', '\n'));
  const command = [found.program, ...found.args(path, width)];
  const { exitCode } = await runTool(command, project.repository.root, {
    redirect: `< ${shellWord(input)} > ${shellWord(output)}`,
  });
  if (exitCode !== 0 || readFileSync(output).length === 0) return undefined;
  const hunks = hunksBetween(text, readFileSync(output, 'utf8'));
  const [starts, source] = [lineStarts(text), new SourceText(bytes, project.settings.encodingOf(path))];
  const isTouched = (line: number): boolean =>
    edit.splices.some(
      ({ written }) => edit.after.lineAt(written.start) <= line && line <= edit.after.lineAt(written.end - 1),
    );
  const replacements = hunks.flatMap(({ oldStart, oldLines, lines: changes }) => {
    const lines = Array.from({ length: oldLines }, (_, at) => oldStart + at);
    if (!lines.every(isTouched) || !lines.some((line) => longLines.includes(line))) return [];
    const added = changes
      .filter((content) => content.startsWith('+'))
      .map((content) => `${content.slice(1).trimEnd()}\n`);
    const [start, end] = [starts[oldStart - 1] as number, starts[oldStart - 1 + oldLines] ?? text.length];
    return [{ start, end, code: source.withLineEnds(added.join(''), start) }];
  });
  const isUsable = replacements.length > 0 && replacements.every(({ code }) => source.canEncode(code));
  return isUsable ? { bytes: source.with(replacements), formatter: found.name } : undefined;
}

function formatterFor({ repository, snapshot }: Project, path: string): (Formatter & { program: string }) | undefined {
  for (const formatter of FORMATTERS.filter(({ files }) => files.test(path))) {
    const settings = foldersAbove(path).flatMap((folder) => formatter.namedIn?.map((name) => folder + name) ?? []);
    const isNamed = settings.some((file) => snapshot.text(file)?.includes(formatter.name));
    const program = findProgram(repository.root, path, formatter.name, isNamed ? 'anywhere' : 'project');
    if (program) return { ...formatter, program };
  }
  return undefined;
}
