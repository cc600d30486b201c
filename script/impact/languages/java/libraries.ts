// No jar is read. The library types whose generics carry a project's types are declared as Java text instead.
import { oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { SourceFile } from '../../source-file.ts';
import type { JavaClass } from './class.ts';
import { extensionsOf } from './extension.ts';
import { JDK } from './jdk.ts';
import { topLevelClasses } from './places.ts';
import type { JavaType } from './types.ts';

const LIBRARY_FOLDER = '\0library/';

interface Libraries {
  sources: Map<string, () => SourceFile>;
  qualifiedNames: Map<string, string>;
}

const librariesOf = oncePer((codebase: Codebase): Libraries => {
  const libraries: Libraries = { sources: new Map(), qualifiedNames: new Map() };
  const packages = [JDK, ...extensionsOf(codebase).map((extension) => extension.libraries ?? {})];
  for (const [packageName, declarations] of packages.flatMap(Object.entries<string>)) {
    for (const declaration of declarations.trim().split(/\n(?=(?:final )?(?:class|interface) )/)) {
      const name = declaration.match(/(?:class|interface) (\w+)/)?.[1] as string;
      const contents = { text: () => text, bytes: () => undefined };
      const text = `package ${packageName}; ${declaration}`;
      let file: SourceFile | undefined;
      libraries.sources.set(`${packageName}.${name}`, () => {
        file ??= new SourceFile(codebase, `${LIBRARY_FOLDER}${name}.java`, contents);
        return file;
      });
      if (!libraries.qualifiedNames.has(name)) libraries.qualifiedNames.set(name, `${packageName}.${name}`);
    }
  }
  return libraries;
});

export function isLibraryFile(file: SourceFile): boolean {
  return file.path.startsWith(LIBRARY_FOLDER);
}

export function libraryClass(codebase: Codebase, qualifiedName: string): JavaClass | undefined {
  const file = librariesOf(codebase).sources.get(qualifiedName)?.();
  return file && topLevelClasses(file)[0];
}

/** Library declarations have no imports: they name each other by simple name. */
export function libraryClassCalled(codebase: Codebase, name: string): JavaClass | undefined {
  return libraryClass(codebase, librariesOf(codebase).qualifiedNames.get(name) ?? '');
}

export function jdkType(from: SourceFile, name: string, ...args: JavaType[]): JavaType {
  return { name, cls: libraryClass(from.codebase, name), args, dimensions: 0 };
}
