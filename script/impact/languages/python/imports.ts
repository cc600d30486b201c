import { oncePer, remember } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';

export interface Import {
  /** The name that it binds, or `*`. */
  name: string;
  /** Dotted, with the leading dots of a relative import. */
  module: string;
  member?: string;
}

/** A module or package: its path without `.py` or `/__init__.py`. */
export interface ModulePath {
  path: string;
  /** Any file of the same repository and side. */
  near: SourceFile;
}

/** The folder of such a file is on the search path, even if it has an `__init__.py`. */
const PROGRAMS = ['manage.py', 'pyproject.toml', 'setup.py', 'requirements.txt', 'Dockerfile'];

export function parseImport(statement: string): Import[] {
  const [, from, list = ''] = statement.match(/^(?:from\s+(\S+)\s+)?import\b(.*)$/s) ?? [];
  const items = list.replace(/[()]/g, '').split(',');
  return items.flatMap((item) => {
    const [written, alias] = item.trim().split(/\s+as\s+/);
    if (!written) return [];
    if (from) return [{ name: alias ?? written, module: from, member: written }];
    const top = written.replace(/\..*/, '');
    return [{ name: alias ?? top, module: alias ? written : top }];
  });
}

/** For each repository, the folders that hold a module or package of each name. */
const foldersByName = oncePer((codebase: Codebase) => {
  const repositories = new Map<string | undefined, Map<string, Set<string>>>();
  for (const { repo, path } of [...codebase.list(/\.py$/), ...codebase.list(/\.py$/, 'test')]) {
    const names = remember(repositories, repo, () => new Map());
    let folder = '';
    for (const name of path.slice(0, -3).split('/')) {
      remember(names, name, () => new Set()).add(folder);
      folder += `${name}/`;
    }
  }
  return repositories;
});

function foldersWith(name: string, near: SourceFile): Set<string> {
  return foldersByName(near.codebase).get(near.repo)?.get(name) ?? new Set();
}

export function submodule({ path, near }: ModulePath, name: string): ModulePath | undefined {
  const folder = path && `${path}/`;
  return foldersWith(name, near).has(folder) ? { path: folder + name, near } : undefined;
}

export function fileOf({ path, near }: ModulePath): SourceFile | undefined {
  const { codebase, repo } = near;
  return codebase.file(`${path && `${path}/`}__init__.py`, repo) ?? codebase.file(`${path}.py`, repo);
}

export function findModule(dotted: string, from: SourceFile): ModulePath | undefined {
  const dots = dotted.search(/[^.]|$/);
  const names = dotted.slice(dots).split('.').filter(Boolean);
  const roots = dots > 0 ? [from.path.split('/').slice(0, -dots).join('/')] : rootsFor(names[0] ?? '', from);
  const descend = (path: string): ModulePath | undefined =>
    names.reduce<ModulePath | undefined>((module, name) => module && submodule(module, name), { path, near: from });
  return roots.map(descend).find(Boolean);
}

/** The search path is not in the source. A root is a folder that is no package itself; the nearest comes first. */
function rootsFor(name: string, from: SourceFile): string[] {
  const has = (path: string): boolean => !!from.codebase.file(path, from.repo);
  const isRoot = (folder: string): boolean => {
    if (`${folder}${name}.py` === from.path) return false;
    const isPackage = has(`${folder}__init__.py`) && !PROGRAMS.some((program) => has(folder + program));
    if (from.path.startsWith(folder)) return !isPackage || folder === '';
    return !isPackage && (has(`${folder}${name}/__init__.py`) || /(^|\/)src\/$/.test(folder));
  };
  const shared = (folder: string): number => {
    let length = 0;
    while (length < folder.length && folder[length] === from.path[length]) length++;
    return length + (length === folder.length ? from.path.length : 0);
  };
  const roots = [...foldersWith(name, from)].filter(isRoot).sort((one, other) => shared(other) - shared(one));
  return roots.map((folder) => folder.slice(0, -1));
}
