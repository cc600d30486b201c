// From a specifier to a file, and back from a file to its importers. Nothing here parses.
import { posix } from 'node:path';
import { oncePer, remember } from '../../../base/collections.ts';
import type { Codebase, SourceSet } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import { aliasesOf, expandAliases, packagePaths, projectFilesAbove, workspacePackages } from './projects.ts';
import { isOwnScript, OWN_SCRIPT, SCRIPT } from './tree.ts';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.vue', '.mts', '.mjs', '.cts', '.cjs', '.d.ts'];
const SUFFIXES = [...EXTENSIONS, ...EXTENSIONS.map((extension) => `/index${extension}`)];
const SPECIFIER = /\b(?:from\s*|import\s*|(?:import|require)\s*\(\s*(?:\/\*.*?\*\/\s*)*\[?)['"`]([^'"`\n]+)['"`]/g;

function scriptAt(near: SourceFile, path: string): SourceFile | undefined {
  const exact = SCRIPT.test(path) ? near.codebase.file(path, near.repo) : undefined;
  if (exact) return exact;
  // TypeScript sources are imported by the name of their output.
  const stem = path.replace(/\.(d\.[cm]?ts|[cm]?js|jsx)$|\/$/, '');
  for (const suffix of SUFFIXES) {
    const file = near.codebase.file(`${stem}${suffix}`.replace(/^\.\//, ''), near.repo);
    if (file) return file;
  }
  return undefined;
}

function firstScript(near: SourceFile, paths: string[]): SourceFile | undefined {
  for (const path of paths) {
    const file = scriptAt(near, path);
    if (file) return file;
  }
  return undefined;
}

function resolveBare(from: SourceFile, specifier: string): SourceFile | undefined {
  const aliased = firstScript(from, expandAliases(projectFilesAbove(from).flatMap(aliasesOf), specifier));
  if (aliased) return aliased;
  const [, name, subpath] = /^((?:@[^/]+\/)?[^/]*)(.*)$/s.exec(specifier) ?? [];
  const manifests = workspacePackages(from.codebase).get(name) ?? [];
  const manifest = manifests.find(({ repo }) => repo === from.repo) ?? manifests[0];
  return manifest && firstScript(manifest, packagePaths(manifest, `.${subpath}`));
}

const nearestProjectFile = oncePer((file: SourceFile) => projectFilesAbove(file)[0] ?? file.codebase);
const bareResolutions = oncePer((_: object) => new Map<string, SourceFile | undefined>());

/** Nothing for a library, or for a file that is no script. */
export function resolveModule(from: SourceFile, specifier: string): SourceFile | undefined {
  const file = /^\.\.?(\/|$)/.test(specifier)
    ? scriptAt(from, posix.join(from.folder, specifier))
    : remember(bareResolutions(nearestProjectFile(from)), specifier, () => resolveBare(from, specifier));
  return file && isOwnScript(file) ? file : undefined;
}

export interface Import {
  importer: SourceFile;
  /** Where the specifier's closing quote is. */
  offset: number;
}

const graphs = oncePer((_: Codebase) => new Map<SourceSet, Map<SourceFile, Import[]>>());

export function importsOf(file: SourceFile, set: SourceSet = 'main'): Import[] {
  const graph = remember(graphs(file.codebase), set, () => {
    const imports = new Map<SourceFile, Import[]>();
    for (const importer of file.codebase.read(OWN_SCRIPT, set).filter(isOwnScript)) {
      for (const { 0: whole, 1: specifier, index } of importer.text.matchAll(SPECIFIER)) {
        const target = resolveModule(importer, specifier as string);
        if (target) remember(imports, target, () => []).push({ importer, offset: index + whole.length - 1 });
      }
    }
    return imports;
  });
  return graph.get(file) ?? [];
}

/** The file, and all that import it directly or through others. */
export const dependentsOf = oncePer((file: SourceFile): Set<SourceFile> => {
  const found = new Set([file]);
  for (const each of found) for (const { importer } of importsOf(each)) found.add(importer);
  return found;
});
