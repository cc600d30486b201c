// What package.json and tsconfig.json say about where a bare specifier leads.
import { posix } from 'node:path';
import stripJsonComments from 'strip-json-comments';
import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import { groupBy, isDefined, oncePer, remember } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';

export const PROJECT_FILE = /^(?!(.*\/)?node_modules\/)(.*\/)?(package|[tj]sconfig[^/]*)\.json$/;

type Json = Record<string, unknown>;

/** A pattern, split at its `*` if it has one, and the paths from the repository's root that it stands for. */
interface Alias {
  start: string;
  end?: string;
  targets: string[];
}

function recordOf(value: unknown): Json {
  return typeof value === 'object' && value !== null ? (value as Json) : {};
}

function stringsIn(value: unknown): string[] {
  return typeof value === 'string' ? [value] : Object.values(recordOf(value)).flatMap(stringsIn);
}

const jsonOf = oncePer((file: SourceFile): Json => {
  try {
    return recordOf(JSON.parse(stripJsonComments(file.text, { trailingCommas: true })));
  } catch {
    file.codebase.blindSpots.push(file.blindSpot('unparsed', unreadable(file)));
    return {};
  }
});

function unreadable(file: SourceFile): string {
  return IMPACT_MESSAGES[file.codebase.settings.language].invalidJson;
}

const projectFilesByFolder = oncePer((codebase: Codebase) =>
  groupBy(codebase.read(PROJECT_FILE), (file) => `${file.repo}:${file.folder}`),
);

const inheritedByFolder = oncePer((_: Codebase) => new Map<string, SourceFile[]>());

/** The manifests and compiler settings in the file's folder and above, nearest first. */
export function projectFilesAbove(file: SourceFile, folder = file.folder): SourceFile[] {
  const key = `${file.repo}:${folder}`;
  return remember(inheritedByFolder(file.codebase), key, () => [
    ...(projectFilesByFolder(file.codebase).get(key) ?? []),
    ...(folder ? projectFilesAbove(file, folder.slice(0, folder.lastIndexOf('/', folder.length - 2) + 1)) : []),
  ]);
}

export function manifestsAbove(file: SourceFile): SourceFile[] {
  return projectFilesAbove(file).filter(isManifest);
}

function isManifest(file: SourceFile): boolean {
  return file.baseName === 'package.json';
}

export const dependenciesOf = oncePer((manifest: SourceFile): Json => {
  const { dependencies, devDependencies, peerDependencies } = jsonOf(manifest);
  return { ...recordOf(peerDependencies), ...recordOf(devDependencies), ...recordOf(dependencies) };
});

export function dependsOn(file: SourceFile, name: string): boolean {
  return manifestsAbove(file).some((manifest) => name in dependenciesOf(manifest));
}

function aliasesIn(table: unknown, folder: string): Alias[] {
  return Object.entries(recordOf(table))
    .sort(([one], [other]) => other.length - one.length)
    .map(([pattern, targets]) => {
      const [start = '', end] = pattern.split('*');
      return { start, end, targets: stringsIn(targets).map((target) => posix.join(folder, target)) };
    });
}

/** The file and all that it extends, in the order in which they override each other. */
function configChain(config: SourceFile): SourceFile[] {
  const chain = new Set([config]);
  for (const file of chain) {
    for (const base of stringsIn(jsonOf(file).extends).reverse()) {
      const path = posix.join(file.folder, base.replace(/(\.json)?$/, '.json'));
      chain.add(file.codebase.file(path, file.repo) ?? file);
    }
  }
  return [...chain];
}

export const aliasesOf = oncePer((file: SourceFile): Alias[] => {
  if (isManifest(file)) {
    const { imports, _moduleAliases } = jsonOf(file);
    const folders = aliasesIn(_moduleAliases, file.folder).map(({ start, targets: [to] }) => ({
      start,
      end: '',
      targets: [`${to}*`],
    }));
    // Bundlers set these in code, which is never run.
    const customary = { '@/*': ['src/*', '*', 'app/*'], '~/*': ['src/*', '*', 'app/*'], '~~/*': ['*'] };
    return [...aliasesIn(imports, file.folder), ...folders, ...aliasesIn(customary, file.folder)];
  }
  const chain = configChain(file).map((config) => ({ config, options: recordOf(jsonOf(config).compilerOptions) }));
  const withBase = chain.find(({ options }) => typeof options.baseUrl === 'string');
  const base = withBase && posix.join(withBase.config.folder, withBase.options.baseUrl as string);
  const withPaths = chain.find(({ options }) => options.paths);
  const mapped = withPaths ? aliasesIn(withPaths.options.paths, base ?? withPaths.config.folder) : [];
  return [...mapped, ...(base === undefined ? [] : aliasesIn({ '*': '*' }, base))];
});

export function expandAliases(aliases: Alias[], specifier: string): string[] {
  return aliases
    .filter(({ start, end }) =>
      end === undefined ? specifier === start : specifier.startsWith(start) && specifier.endsWith(end),
    )
    .flatMap(({ start, end, targets }) => {
      if (end === undefined) return targets;
      const middle = specifier.slice(start.length, specifier.length - end.length);
      return targets.map((target) => target.replace('*', () => middle));
    });
}

export const workspacePackages = oncePer((codebase: Codebase) =>
  groupBy(codebase.read(PROJECT_FILE).filter(isManifest), (manifest) => jsonOf(manifest).name),
);

/** The paths that a package offers for `.` or `./part`. A build folder stands for the sources it is made from. */
export function packagePaths(manifest: SourceFile, subpath: string): string[] {
  const { exports, source, module, main, types } = jsonOf(manifest);
  const hasSubpaths = Object.keys(recordOf(exports)).some((key) => key.startsWith('.'));
  const declared = [hasSubpaths ? exports : { '.': exports }, { '.': [source, module, main, types].filter(isDefined) }];
  const paths = declared.flatMap((table) => expandAliases(aliasesIn(table, ''), subpath));
  return [...paths, subpath, `src/${subpath}`]
    .flatMap((path) => [path.replace(/^(\.\/)?(dist|build|lib|out)\/((esm?|cjs|src)\/)?/, 'src/'), path])
    .flatMap((path) => [path, path.replace(/^(dist|build|out)\//, '')])
    .map((path) => posix.join(manifest.folder, path));
}
