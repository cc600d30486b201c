import { oncePer, unique } from '../../../base/collections.ts';
import type { Link } from '../../analyser.ts';
import { classNamed, JAVA_FILE } from '../../languages/java/class-search.ts';
import { identifiersIn } from '../../languages/java/mentions.ts';
import { BUILD_FILE, classPathOf, moduleOf } from '../../languages/java/modules.ts';
import { classesIn, holderOf } from '../../languages/java/places.ts';
import { simpleName } from '../../languages/java/unit.ts';
import type { SourceFile } from '../../source-file.ts';
import { type BuildItem, lineageOf } from './dependencies.ts';
import { packagesOf } from './packages.ts';

interface Import {
  packageName: string;
  qualifiedName: string;
}

const importsIn = oncePer((file: SourceFile): Import[] =>
  [...file.text.matchAll(/(?<=^|;)\s*import\s+(?:static\s+)?(([a-z][\w.]*?)\.[A-Z*][\w.*]*)/gm)].map(
    ([, qualifiedName = '', packageName = '']) => ({ qualifiedName, packageName }),
  ),
);

/** The Java files of the modules that get the dependency, directly or through another module. */
function filesSeeing({ file, uses }: BuildItem): SourceFile[] {
  const users = new Set(uses.filter(({ role }) => role !== 'test').map(({ user }) => user));
  // A module can have both a Maven and a Gradle build.
  const buildsOf = ({ folder }: SourceFile): SourceFile[] =>
    file.codebase.list(BUILD_FILE).filter((other) => other.folder === folder && !other.repo);
  const sees = oncePer((module: SourceFile): boolean =>
    [...classPathOf(module)]
      .flatMap(buildsOf)
      .flatMap(lineageOf)
      .some((each) => users.has(each)),
  );
  return file.codebase.read(JAVA_FILE).filter((source) => {
    const module = source.repo ? undefined : moduleOf(source);
    return module && sees(module);
  });
}

export function importerLinks(item: BuildItem): Link[] {
  const files = filesSeeing(item);
  const imported = unique(files.flatMap(importsIn).map(({ packageName }) => packageName));
  const isPlatform = item.uses.some(({ role }) => role === 'platform');
  const packages = new Set(
    packagesOf(
      item.name,
      isPlatform,
      imported.filter((name) => !name.startsWith('java.')),
    ),
  );
  const isOwnModule = item.uses.every(({ version }) => version === '');
  const holders = files.flatMap((file) =>
    importsIn(file)
      .filter(({ packageName }) => packages.has(packageName))
      .filter(({ qualifiedName }) => isOwnModule || (classNamed(qualifiedName, file)?.isLibrary ?? true))
      .flatMap(({ qualifiedName }) => {
        const name = simpleName(qualifiedName);
        if (name === '*') return classesIn(file).flatMap((cls) => cls.writtenMethods);
        return identifiersIn(file, name).flatMap((node) => holderOf(node) ?? []);
      }),
  );
  return unique(holders).map((to) => ({ to, link: 'config', confidence: 'possible' }));
}
