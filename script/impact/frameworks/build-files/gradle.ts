// Gradle's scripts are programs. Only the usual ways to write a dependency or a version are read; the rest is compared as text.
import { isDefined } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import { parseProperties } from '../spring-settings/formats.ts';
import type { Build, Declared } from './build.ts';
import { CATALOGUE_PATH, catalogueEntry } from './version-catalogue.ts';

export const GRADLE_SCRIPT = /\.gradle(\.kts)?$/;
export const GRADLE_PROPERTIES = /(^|\/)gradle\.properties$/;

const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|\/\/[^\n]*|\/\*[\s\S]*?\*\//g;
const CONFIGURATION =
  /\b(\w*(?:[iI]mplementation|[aA]pi|[cC]ompile|[rR]untime|Only|[aA]nnotationProcessor)|kapt|dependency|mavenBom)\b/;
const COORDINATES = /['"](?<group>[\w.-]+):(?<artifact>[\w.-]+)(?::(?<version>(?:\$\{[^}]*\}|[^'"\n])*))?['"]/;
const NAMED_PARTS =
  /group\s*[:=]\s*['"](?<group>[^'"]+)['"]\s*,\s*name\s*[:=]\s*['"](?<artifact>[^'"]+)['"](?:\s*,\s*version\s*[:=]\s*(?:['"](?<version>[^'"]+)['"]|(?<variable>[\w.]+)))?/;
const DEPENDENCIES = [COORDINATES, NAMED_PARTS, /libs\.(?<alias>[\w.]+)/].map(
  ({ source }) =>
    new RegExp(
      `${CONFIGURATION.source}\\s*(\\(\\s*)?(?<platform>\\w*[pP]latform\\s*\\(\\s*)?${source}(?:\\s*\\)){0,2}`,
      'g',
    ),
);
const BOOT_PLUGIN =
  /id\s*\(?\s*['"](?<group>org\.springframework\.boot)['"]\s*\)?\s*version\s*\(?['"](?<version>[^'"]+)['"]\)?/g;
const ASSIGNMENT =
  /(?:\b(?:def|va[lr])\s+|\b(?:project\.)?ext\.)?(?:(?<![\w.])(\w+)\s*[=:]|\bset\(\s*['"]([\w.-]+)['"]\s*,|\bext(?:ra)?\[['"]([\w.-]+)['"]\]\s*=)\s*['"](\d[^'"\n]*)['"]\)?/g;

/** `$a`, `${rootProject.ext.a}`, `${versions.a}` and `${property("a")}` all become `${a}`. */
function withPlainVariables(version: string): string {
  return version.replace(
    /\$\{[^}]*['"]([\w.-]+)['"][^}]*\}|\$\{(?:\w+\.)*(\w+)\}|\$(?:\w+\.(?=[a-z]))*(\w+)/gi,
    (_, ...names) => `\${${names.find(isDefined)}}`,
  );
}

function parentsOf(file: SourceFile): SourceFile[] {
  const folders = file.folder.split('/').map((_, at, parts) =>
    parts
      .slice(0, at)
      .map((part) => `${part}/`)
      .join(''),
  );
  const names = ['gradle.properties', 'build.gradle', 'build.gradle.kts', CATALOGUE_PATH];
  const applied = [...file.text.matchAll(/apply\W+from\W[^\n]*?([\w.-]+\.gradle(?:\.kts)?)/g)].flatMap(([, name]) =>
    file.codebase.list(GRADLE_SCRIPT).filter((other) => other.baseName === name && !other.repo),
  );
  const above = folders.toReversed().flatMap((folder) => names.map((name) => file.codebase.file(folder + name)));
  return [...applied, ...above.filter(isDefined)].filter((other) => other !== file);
}

export function readGradleScript(file: SourceFile): Build {
  const blank = (text: string): string => text.replace(/[^\n]/g, ' ');
  let rest = file.text.replace(STRING_OR_COMMENT, (whole, text) => text ?? blank(whole));
  const take = (pattern: RegExp, read: (match: RegExpExecArray, line: number) => boolean): void => {
    for (const match of rest.matchAll(pattern)) {
      if (!read(match, file.lineAt(match.index))) continue;
      rest = rest.slice(0, match.index) + blank(match[0]) + rest.slice(match.index + match[0].length);
    }
  };
  const build: Build = { declared: [], variables: new Map(), parents: parentsOf(file), rest: '' };
  for (const pattern of [...DEPENDENCIES, BOOT_PLUGIN]) {
    take(pattern, ({ 1: configuration = '', groups = {} }, line) => {
      const { group, artifact = 'spring-boot-gradle-plugin', alias, variable, platform } = groups;
      const name = alias ? catalogueEntry(build.parents, alias) : `${group}:${artifact}`;
      const written = variable ? `$${variable}` : groups.version;
      const isPlatform = platform || pattern === BOOT_PLUGIN || configuration === 'mavenBom';
      const role: Declared['role'] = /^test/.test(configuration)
        ? 'test'
        : isPlatform
          ? 'platform'
          : configuration === 'dependency'
            ? 'managed'
            : 'used';
      if (name)
        build.declared.push({
          name,
          version: written && withPlainVariables(written),
          terms: configuration,
          line,
          role,
        });
      return !!name;
    });
  }
  take(ASSIGNMENT, (match, line) => {
    const name = match.slice(1, 4).find(isDefined) as string;
    if (build.variables.has(name)) return false;
    build.variables.set(name, { value: match[4] as string, line });
    return true;
  });
  // An empty `dependencies` block says nothing.
  const tokens = rest
    .replace(/\b(dependencies|ext)\s*\{[\s;]*\}/g, '')
    .replaceAll('"', "'")
    .match(/'[^'\n]*'|\w+|[^\s;]/g);
  return { ...build, rest: tokens?.join(' ') ?? '' };
}

export function readGradleProperties(file: SourceFile): Build {
  const entries = parseProperties(file.text).documents.flat();
  const variables = new Map(entries.map(({ name, value, start }) => [name, { value, line: file.lineAt(start) }]));
  return { declared: [], variables, parents: [], rest: '' };
}
