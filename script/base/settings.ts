import { isDeepStrictEqual } from 'node:util';
import { unique } from './collections.ts';
import type { ChangeSummary, Language, Severity } from './results.ts';
import type { SettingsValues } from './settings-schema.ts';

export const SETTINGS_FILE = '.ripplegate.yaml';

/** Settings files by their path from the repository's root. */
export type SettingsFiles = Map<string, SettingsValues>;

/** These can change a verdict, so the change under review has no say in them. */
const TRUSTED_KEYS = ['encoding', 'exclude', 'include', 'entryPoints', 'protected', 'dismissed', 'failOn'] as const;

type ListKey = 'exclude' | 'include' | 'entryPoints' | 'protected' | 'dismissed';

export class Settings {
  readonly language: Language;

  /** `trusted` comes from the tip of the base branch, `local` from the change itself. */
  constructor(
    private readonly trusted: SettingsFiles,
    private readonly local: SettingsFiles,
    language?: Language,
  ) {
    this.language = language ?? this.preference('language') ?? 'en';
  }

  preference<Key extends 'language' | 'askAboveTokens'>(key: Key): SettingsValues[Key] {
    return this.local.get(SETTINGS_FILE)?.[key] ?? this.trusted.get(SETTINGS_FILE)?.[key];
  }

  get failOn(): Severity {
    return this.trusted.get(SETTINGS_FILE)?.failOn ?? 'high';
  }

  /** A change can add a repository, but cannot take one away. */
  get otherRepositories(): string[] {
    return unique([...this.trusted.values(), ...this.local.values()].flatMap((values) => values.with ?? []));
  }

  encodingOf(path: string): string {
    return this.above(path).findLast((values) => values.encoding)?.encoding ?? 'utf-8';
  }

  /** The entries of every settings file above `path`; without a path, of all settings files. */
  list<Key extends ListKey>(key: Key, path?: string): NonNullable<SettingsValues[Key]> {
    const files = path === undefined ? [...this.trusted.values()] : this.above(path);
    return files.flatMap((values): unknown[] => values[key] ?? []) as NonNullable<SettingsValues[Key]>;
  }

  /** The edits that the change makes to trusted settings. `before` holds the files at the merge base. */
  pendingSince(before: SettingsFiles): ChangeSummary['pendingSettings'] {
    return unique([...before.keys(), ...this.local.keys()]).flatMap((file) => {
      const differs = (other: SettingsFiles, key: keyof SettingsValues): boolean =>
        !isDeepStrictEqual(this.local.get(file)?.[key], other.get(file)?.[key]);
      const keys = TRUSTED_KEYS.filter((key) => differs(before, key) && differs(this.trusted, key));
      return keys.length > 0 ? [{ file, keys }] : [];
    });
  }

  /** Outermost first. */
  private above(path: string): SettingsValues[] {
    return [...this.trusted]
      .filter(([file]) => path.startsWith(file.slice(0, -SETTINGS_FILE.length)))
      .sort(([one], [other]) => one.length - other.length)
      .map(([, values]) => values);
  }
}
