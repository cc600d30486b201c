// The dependencies whose version or terms a build file decides, also for the modules below it.
import { groupBy, isDefined, oncePer, unique } from '../../../base/collections.ts';
import type { Declaration } from '../../analyser.ts';
import type { SourceFile } from '../../source-file.ts';
import { type Build, type Declared, VARIABLE } from './build.ts';
import { GRADLE_PROPERTIES, GRADLE_SCRIPT, readGradleProperties, readGradleScript } from './gradle.ts';
import { POM, readPom } from './maven.ts';
import { CATALOGUE, readCatalogue } from './version-catalogue.ts';

const READERS: [RegExp, (file: SourceFile) => Build][] = [
  [POM, readPom],
  [GRADLE_SCRIPT, readGradleScript],
  [GRADLE_PROPERTIES, readGradleProperties],
  [CATALOGUE, readCatalogue],
];
export const ANY_BUILD_FILE = new RegExp(READERS.map(([{ source }]) => source).join('|'));

export const buildOf = oncePer(
  (file: SourceFile) => READERS.find(([path]) => path.test(file.path))?.[1](file) as Build,
);

/** The file, and all that it inherits from. */
export const lineageOf = oncePer((file: SourceFile): SourceFile[] => {
  const found = new Set([file]);
  for (const each of found) for (const parent of buildOf(each).parents) found.add(parent);
  return [...found];
});

const heirsOf = oncePer((file: SourceFile): SourceFile[] =>
  unique([
    file,
    ...file.codebase.read(ANY_BUILD_FILE).filter((other) => !other.repo && lineageOf(other).includes(file)),
  ]),
);

/** A dependency of `user`, with its version worked out. */
interface Resolved extends Declared {
  user: SourceFile;
  /** The variables that went into the version, with the files that define them. */
  variables: [string, SourceFile][];
}

function resolve(declared: Declared, user: SourceFile): Resolved {
  const lineage = lineageOf(user);
  const variables: Resolved['variables'] = [];
  const filled = (text: string, open: string[]): string =>
    text.replace(VARIABLE, (whole, name) => {
      const definer = open.includes(name) ? undefined : lineage.find((file) => buildOf(file).variables.has(name));
      if (!definer) return whole;
      variables.push([name, definer]);
      return filled(buildOf(definer).variables.get(name)?.value ?? '', [...open, name]);
    });
  const managed = (): string | undefined =>
    lineage
      .flatMap((file) => buildOf(file).declared)
      .find(({ name, role, version }) => name === declared.name && role === 'managed' && version)?.version;
  const written = declared.version ?? managed();
  return { ...declared, name: filled(declared.name, []), version: written && filled(written, []), user, variables };
}

/** Stands for a dependency in the walk. With no `uses`, it stands for all else in the file. */
export class BuildItem implements Declaration {
  readonly key: string;
  readonly startLine: number;
  readonly endLine: number;

  constructor(
    readonly file: SourceFile,
    readonly name: string,
    readonly line: number,
    readonly fingerprint: string,
    readonly uses: Resolved[] = [],
  ) {
    this.key = uses.length > 0 ? name : '';
    this.startLine = uses.length > 0 ? line : 1;
    this.endLine = uses.length > 0 ? line : file.lineAt(file.text.length - 1);
  }
}

export const itemsOf = oncePer((file: SourceFile): BuildItem[] => {
  const { variables, rest } = buildOf(file);
  const ownVariables = (use: Resolved): string[] =>
    use.variables.filter(([, from]) => from === file).map(([name]) => name);
  const uses = heirsOf(file)
    .flatMap((user) => buildOf(user).declared.map((declared) => resolve(declared, user)))
    .filter((use) => use.user === file || ownVariables(use).length > 0);
  const dependencies = [...groupBy(uses, ({ name }) => name)].map(([name, same]) => {
    const [variable] = same
      .flatMap(ownVariables)
      .slice(-1)
      .map((each) => variables.get(each));
    const line = variable?.line ?? (same[0] as Resolved).line;
    const decided = same.map((use) => `${use.version} ${use.user === file ? `${use.role} ${use.terms}` : ''}`);
    return new BuildItem(file, name, line, String(unique(decided).sort()), same);
  });
  const versionVariables = new Set(uses.flatMap(ownVariables));
  const isUsedElsewhere = (name: string): boolean =>
    heirsOf(file).some((heir) =>
      new RegExp(`(?<![\\w.-])${name.replace(/\W/g, '.')}(?![\\w.-])`).test(buildOf(heir).rest),
    );
  const settings = [...variables].filter(([name]) => !versionVariables.has(name) || isUsedElsewhere(name));
  const fingerprint = [rest, ...settings.map(([name, { value }]) => `${name}=${value}`).sort()].join('\n');
  return [...dependencies, new BuildItem(file, file.baseName, 1, fingerprint)];
});

export function versionOf(item: BuildItem): string | undefined {
  return unique(item.uses.map(({ version }) => version || undefined).filter(isDefined)).join(', ') || undefined;
}
