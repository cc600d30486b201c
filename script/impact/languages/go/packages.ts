// Finds the folder of an imported package through the `go.mod` files.
import { groupBy, oncePer } from '../../../base/collections.ts';
import type { Codebase, SourceSet } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import { readHeader } from './skim.ts';

export const GO_FILES = /^(?!(.*\/)?vendor\/).*\.go$/;
export const GO_MODULES = /(^|\/)go\.mod$/;

export interface Import {
  /** The name by which the file knows the package: `.` if its members are used bare. */
  name: string;
  path: string;
  /** The package's files, if it is in the project. */
  files?: SourceFile[];
  /** Its path lies in one of the project's modules, whether or not the package exists. */
  isOwn: boolean;
}

const folderKey = ({ repo, folder }: Pick<SourceFile, 'repo' | 'folder'>): string => `${repo ?? ''}\0${folder}`;

const foldersOf = oncePer((codebase: Codebase): Record<SourceSet, Map<string, SourceFile[]>> => {
  // Helpers for tests that other packages import lie in test folders, under ordinary names.
  const tests = codebase.list(GO_FILES, 'test');
  const helpers = tests.filter(({ path }) => !path.endsWith('_test.go'));
  return { main: groupBy([...codebase.read(GO_FILES), ...helpers], folderKey), test: groupBy(tests, folderKey) };
});

const modulesOf = oncePer((codebase: Codebase) =>
  codebase
    .read(GO_MODULES)
    .map((file) => ({ file, path: file.text.match(/^\s*module\s+"?([^\s"]+)/m)?.[1] ?? '' }))
    .sort((one, other) => other.path.length - one.path.length),
);

export const headerOf = oncePer((file: SourceFile) => readHeader(file.text));

/** The files whose definitions this file sees without an import. */
export const packageFilesOf = oncePer((file: SourceFile): SourceFile[] => {
  const { main, test } = foldersOf(file.codebase);
  const own = main.get(folderKey(file)) ?? [];
  return file.isTest ? [...new Set([...own, ...(test.get(folderKey(file)) ?? [])])] : own;
});

export function isInSameFolder(one: SourceFile, other: SourceFile): boolean {
  return folderKey(one) === folderKey(other);
}

function filesOfPackage(path: string, from: SourceFile): SourceFile[] | undefined {
  const folders = foldersOf(from.codebase).main;
  const modules = modulesOf(from.codebase).filter((module) => `${path}/`.startsWith(`${module.path}/`));
  // Copies of one template often share a module path. The importer's own module comes first.
  const own = modules.filter(({ file }) => file.repo === from.repo && from.path.startsWith(file.folder));
  const folderIn = ({ file, path: root }: (typeof modules)[number]): string =>
    folderKey({ repo: file.repo, folder: file.folder + `${path}/`.slice(root.length + 1) });
  return [...own, ...modules].map((module) => folders.get(folderIn(module))).find(Boolean);
}

export const importsOf = oncePer((file: SourceFile): Import[] =>
  headerOf(file).imports.map(({ alias, path }) => {
    const files = filesOfPackage(path, file);
    const declared = files?.find((each) => headerOf(each).packageName !== 'main');
    const guessed = path.replace(/[./]v\d+$/, '').replace(/^.*\/(go-)?|[.-]go$/g, '');
    const isOwn = modulesOf(file.codebase).some((module) => path.startsWith(`${module.path}/`));
    return { isOwn, name: alias ?? (declared ? headerOf(declared).packageName : guessed), path, files };
  }),
);
