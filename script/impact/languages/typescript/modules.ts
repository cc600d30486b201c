// From a specifier to a file, and back from a file to its importers. Nothing here parses.
import { posix } from 'node:path';
import { groupBy, oncePer, remember } from '../../../base/collections.ts';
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

/** Files with the same nearest project file resolve a bare specifier alike. */
const projectOf = oncePer((file: SourceFile) => projectFilesAbove(file)[0] ?? file);
const aliasesFor = oncePer((project: SourceFile) => projectFilesAbove(project).flatMap(aliasesOf));

function resolveBare(from: SourceFile, specifier: string): SourceFile | undefined {
  const aliased = firstScript(from, expandAliases(aliasesFor(projectOf(from)), specifier));
  if (aliased) return aliased;
  const [, name, subpath] = /^((?:@[^/]+\/)?[^/]*)(.*)$/s.exec(specifier) ?? [];
  const manifests = workspacePackages(from.codebase).get(name) ?? [];
  const manifest = manifests.find(({ repo }) => repo === from.repo) ?? manifests[0];
  return manifest && firstScript(manifest, packagePaths(manifest, `.${subpath}`));
}

const bareResolutions = oncePer((_: SourceFile) => new Map<string, SourceFile | undefined>());

/** Nothing for a library, or for a file that is no script. */
export function resolveModule(from: SourceFile, specifier: string): SourceFile | undefined {
  const file = /^\.\.?(\/|$)/.test(specifier)
    ? scriptAt(from, posix.join(from.folder, specifier))
    : remember(bareResolutions(projectOf(from)), specifier, () => resolveBare(from, specifier));
  return file && isOwnScript(file) ? file : undefined;
}

export interface Import {
  importer: SourceFile;
  target: SourceFile;
  /** Where the specifier's closing quote is. */
  offset: number;
}

const importsIn = oncePer((importer: SourceFile): Import[] => {
  const imports: Import[] = [];
  for (const match of importer.text.matchAll(SPECIFIER)) {
    const target = resolveModule(importer, match[1] as string);
    if (target) imports.push({ importer, target, offset: match.index + match[0].length - 1 });
  }
  return imports;
});

const graphs = oncePer((_: Codebase) => new Map<string, Map<SourceFile, Import[]>>());

/** A pattern for the importer's text spares the resolution of all other files' imports. */
export function importsOf(file: SourceFile, set: SourceSet = 'main', pattern?: RegExp): Import[] {
  const graph = remember(graphs(file.codebase), `${set} ${pattern}`, () => {
    const scripts = file.codebase.read(OWN_SCRIPT, set).filter(isOwnScript);
    const importers = scripts.filter(({ text }) => pattern?.test(text) ?? true);
    return groupBy(importers.flatMap(importsIn), ({ target }) => target);
  });
  return graph.get(file) ?? [];
}

const ownScriptsIn = oncePer((codebase: Codebase) => new Set(codebase.read(OWN_SCRIPT)));

const searchesFrom = oncePer((file: SourceFile) => {
  const found = new Set([file]);
  return { found, pending: found.values() };
});

/** True if the file is the target or imports it, directly or through others. Looks no further than it has to. */
export function loads(file: SourceFile, target: SourceFile): boolean {
  const { found, pending } = searchesFrom(file);
  while (!found.has(target)) {
    const { value: next } = pending.next();
    if (!next) return false;
    for (const each of ownScriptsIn(file.codebase).has(next) ? importsIn(next) : []) found.add(each.target);
  }
  return true;
}
