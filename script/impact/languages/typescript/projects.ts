// What package.json and tsconfig.json say about where a bare specifier leads.
import { posix } from 'node:path';
import stripJsonComments from 'strip-json-comments';
import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import { groupBy, isDefined, oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';

const PROJECT_FILE = /^(?!(.*\/)?node_modules\/)(.*\/)?(package|[tj]sconfig[^/]*)\.json$/;

type Json = Record<string, unknown>;
/** A pattern with at most one `*`, and the paths from the repository's root that it stands for. */
type Alias = [pattern: string, targets: string[]];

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

/** The manifests and compiler settings in the file's folder and above, nearest first. */
export function projectFilesAbove(file: SourceFile): SourceFile[] {
  const folders = ['', ...[...file.path.matchAll(/\//g)].map(({ index }) => file.path.slice(0, index + 1))];
  return folders.reverse().flatMap((folder) => projectFilesByFolder(file.codebase).get(`${file.repo}:${folder}`) ?? []);
}

export function manifestsAbove(file: SourceFile): SourceFile[] {
  return projectFilesAbove(file).filter(isManifest);
}

function isManifest(file: SourceFile): boolean {
  return file.baseName === 'package.json';
}

export function dependenciesOf(manifest: SourceFile): Json {
  const { dependencies, devDependencies, peerDependencies } = jsonOf(manifest);
  return { ...recordOf(peerDependencies), ...recordOf(devDependencies), ...recordOf(dependencies) };
}

export function dependsOn(file: SourceFile, name: string): boolean {
  return manifestsAbove(file).some((manifest) => name in dependenciesOf(manifest));
}

function aliasesIn(table: unknown, folder: string): Alias[] {
  return Object.entries(recordOf(table))
    .map(([pattern, targets]): Alias => [pattern, stringsIn(targets).map((target) => posix.join(folder, target))])
    .sort(([one], [other]) => other.length - one.length);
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
    const folders = aliasesIn(_moduleAliases, file.folder).map(([name, [to]]): Alias => [`${name}*`, [`${to}*`]]);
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
  return aliases.flatMap(([pattern, targets]) => {
    const [start = '', end] = pattern.split('*');
    if (end === undefined) return pattern === specifier ? targets : [];
    if (!specifier.startsWith(start) || !specifier.endsWith(end)) return [];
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
