// Maven and Gradle modules. Build files are read only when a question depends on them.
import { groupBy, isDefined, oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';

export const BUILD_FILE = /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/;

/** The build file of the module that holds the file. */
export const moduleOf = oncePer((file: SourceFile): SourceFile | undefined => {
  for (let { folder } = file; ; folder = folder.replace(/[^/]*\/$/, '')) {
    const candidates = ['pom.xml', 'build.gradle', 'build.gradle.kts'].map((name) => folder + name);
    const buildFile = candidates.map((path) => file.codebase.file(path, file.repo)).find(isDefined);
    if (buildFile || !folder) return buildFile;
  }
});

/** Gradle writes `order-api` as `orderApi` in its typed accessors. */
const comparable = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');

// Most questions touch every pom, and parsing them all would take a tenth of the answer. These few names are plain text.
const NOT_REQUIRED = /<!--.*?-->|<(dependencyManagement|build|reporting|exclusions)>.*?<\/\1>/gs;
const firstArtifactIn = (xml: string): string | undefined => xml.match(/<artifactId>\s*([^<\s]+)/)?.[1];

/** A module's own id is the first one outside `<parent>`. Gradle has none. */
export const artifactOf = oncePer((buildFile: SourceFile) =>
  firstArtifactIn(buildFile.text.replace(/<!--.*?-->|<parent>.*?<\/parent>/gs, '')),
);

const modulesByName = oncePer((codebase: Codebase) =>
  groupBy(codebase.read(BUILD_FILE), (file) => comparable(artifactOf(file) ?? file.folder.split('/').at(-2) ?? '')),
);

function namesRequiredBy(buildFile: SourceFile): string[] {
  if (buildFile.baseName !== 'pom.xml') {
    const projects = buildFile.text.matchAll(
      /^(?!\s*(?:\/\/|test)).*?project(?:\s*\([^'"]*['"]([^'"]+)|s\.([\w.]+))/gm,
    );
    return [...projects].map(([, path, accessor]) => (path?.split(':') ?? accessor?.split('.'))?.at(-1) ?? '');
  }
  // A module inherits its parent's dependencies.
  const required = buildFile.text.replace(NOT_REQUIRED, '').match(/<(parent|dependency)>.*?<\/\1>/gs) ?? [];
  return required.flatMap((element) => (/<scope>\s*test\s*</.test(element) ? [] : (firstArtifactIn(element) ?? [])));
}

const requiredBy = oncePer((buildFile: SourceFile): SourceFile[] => {
  const named = namesRequiredBy(buildFile).map((name) => modulesByName(buildFile.codebase).get(comparable(name)) ?? []);
  return named.map((files) => nearestByPath(buildFile, files)).filter(isDefined);
});

/** The module and all that it depends on, nearest first. */
export const classPathOf = oncePer((buildFile: SourceFile): Set<SourceFile> => {
  const found = new Set([buildFile]);
  for (const module of found) for (const required of requiredBy(module)) found.add(required);
  return found;
});

/** Of files that declare the same class, the one that `from` compiles against. */
export function closestTo(from: SourceFile, files: SourceFile[]): SourceFile | undefined {
  const own = moduleOf(from);
  const within = (module: SourceFile | undefined): SourceFile[] => files.filter((file) => moduleOf(file) === module);
  if (within(own).length > 0) return nearestByPath(from, within(own));
  const visible = [...(own ? classPathOf(own) : [])].map(within).find((candidates) => candidates.length > 0);
  return nearestByPath(from, visible ?? files);
}

function nearestByPath(from: SourceFile, files: SourceFile[]): SourceFile | undefined {
  const nearness = (file: SourceFile): number => {
    const differsAt = [...file.path].findIndex((character, at) => character !== from.path[at]);
    return file.repo !== from.repo ? -1 : differsAt < 0 ? file.path.length : differsAt;
  };
  return files.toSorted((one, other) => nearness(other) - nearness(one))[0];
}
