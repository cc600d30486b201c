import { parse, TomlError } from 'smol-toml';
import { oncePer } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import type { Build } from './build.ts';

export const CATALOGUE = /\.versions\.toml$/;
export const CATALOGUE_PATH = 'gradle/libs.versions.toml';

type Version = string | { ref?: string; [constraint: string]: unknown };
type Library = string | { module?: string; group?: string; name?: string; version?: Version };
interface Catalogue {
  versions?: Record<string, Version>;
  libraries?: Record<string, Library>;
}

function textOf(version: Version | undefined): string | undefined {
  if (typeof version !== 'object') return version;
  return version.ref ? `\${${version.ref}}` : Object.values(version).join(' ');
}

export const readCatalogue = oncePer((file: SourceFile): Build => {
  const lineOf = (key: string, table: string): number => {
    const start = Math.max(file.text.indexOf(`[${table}]`), 0);
    const at = file.text.slice(start).search(new RegExp(`^[ \\t"']*${key.replace(/\W/g, '.')}["']?\\s*[=.]`, 'm'));
    return file.lineAt(start + Math.max(at, 0));
  };
  try {
    const { versions = {}, libraries = {}, ...others } = parse(file.text) as Catalogue;
    const declared = Object.entries(libraries).map(([alias, library]) => {
      const [group, artifact, version] =
        typeof library === 'string'
          ? library.split(':')
          : [...(library.module?.split(':') ?? [library.group, library.name]), textOf(library.version)];
      return {
        alias,
        name: `${group}:${artifact}`,
        version,
        terms: '',
        line: lineOf(alias, 'libraries'),
        role: 'managed' as const,
      };
    });
    const variables = Object.entries(versions).map(
      ([name, version]) => [name, { value: textOf(version) ?? '', line: lineOf(name, 'versions') }] as const,
    );
    const rest = JSON.stringify(others, (key, value) => (key === 'ref' ? `\${${value}}` : value));
    return { declared, variables: new Map(variables), parents: [], rest };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return { declared: [], variables: new Map(), parents: [], rest: file.text, errorLine: error.line };
  }
});

/** The `group:artifact` that `libs.<accessor>` stands for. */
export function catalogueEntry(files: SourceFile[], accessor: string): string | undefined {
  return files
    .filter((file) => CATALOGUE.test(file.path))
    .flatMap((file) => readCatalogue(file).declared)
    .find(({ alias }) => alias?.replace(/[-_]/g, '.') === accessor)?.name;
}
