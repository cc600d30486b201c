import { oncePer } from '../../../base/collections.ts';
import type { Declaration, Outline } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import { BOOT_SETTINGS } from '../spring-beans/applications.ts';
import { type Entry, parseProperties, parseYaml } from './formats.ts';
import { canonical } from './keys.ts';

const PROFILE_KEYS = ['spring.config.activate.onprofile', 'spring.profiles'];

/** One key of a YAML or properties file. */
export class Setting implements Declaration {
  readonly name: string;
  readonly value: string;
  readonly canonicalName: string;
  readonly key: string;
  readonly line: number;
  readonly startLine: number;
  readonly endLine: number;
  readonly fingerprint: string;

  constructor(
    readonly file: SourceFile,
    { name, value, start, end }: Entry,
    /** Absent if the key holds under every profile. */
    readonly profile?: string,
  ) {
    this.name = name;
    this.value = value;
    this.fingerprint = value;
    this.canonicalName = canonical(name);
    this.key = `${profile ?? ''}:${this.canonicalName}`;
    this.line = file.lineAt(start);
    this.startLine = this.line;
    this.endLine = file.lineAt(Math.max(start, end - 1));
  }

  isAlsoIn(otherSide: Codebase): boolean {
    const family = familyOf(this.file.path);
    if (!family) return false;
    const twins = otherSide
      .list(BOOT_SETTINGS)
      .filter(({ path }) => familyOf(path) === family)
      .flatMap(settingsIn)
      .filter(({ key }) => key === this.key);
    return twins.length > 0 && twins.every(({ value }) => value === this.value);
  }
}

/** What `application.yml`, `application.properties` and `application-dev.yml` of one folder share. */
function familyOf(path: string): string | undefined {
  return BOOT_SETTINGS.test(path) ? path.replace(/[-.][^/]*$/, '') : undefined;
}

export const settingsOutline = oncePer((file: SourceFile): Outline & { declarations: Setting[] } => {
  // Java ends a line at a lone carriage return too.
  const text = file.text.replace(/\r(?!\n)/g, '\n');
  const { documents, errorOffset } = (file.path.endsWith('.properties') ? parseProperties : parseYaml)(text);
  const fileProfile = file.path.match(BOOT_SETTINGS)?.[3]?.slice(1);
  const settings = documents.flatMap((entries) => {
    const profile = entries.find(({ name }) => PROFILE_KEYS.includes(canonical(name)))?.value ?? fileProfile;
    return entries.map((entry) => new Setting(file, entry, profile));
  });
  return {
    // Of a repeated key, the last one counts.
    declarations: [...new Map(settings.map((setting) => [setting.key, setting])).values()],
    errorNear: () => (errorOffset === undefined ? undefined : file.lineAt(errorOffset)),
  };
});

export function settingsIn(file: SourceFile): Setting[] {
  return settingsOutline(file).declarations;
}
