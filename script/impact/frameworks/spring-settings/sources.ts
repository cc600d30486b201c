// Which files hold settings, and whose settings they are.
import { oncePer, unique } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import { moduleOf } from '../../languages/java/modules.ts';
import type { SourceFile } from '../../source-file.ts';
import { BOOT_SETTINGS, shareContext } from '../spring-beans/applications.ts';
import { type Setting, settingsIn } from './setting.ts';

const CANDIDATE = /(^|\/)(resources|conf|config|WEB-INF)\/.*\.(ya?ml|properties)$/;
const TRANSLATIONS = /(^|\/)(i18n\/.*|(Validation)?[mM]essages[^/]*|[^/]*_[a-z]{2}(_[A-Z]{2})?)\.properties$/;

const applicationNames = oncePer((codebase: Codebase): Setting[] =>
  codebase
    .read(BOOT_SETTINGS)
    .flatMap(settingsIn)
    .filter(({ canonicalName }) => canonicalName === 'spring.application.name'),
);

/** A configuration server keeps a file such as `orders-dev.yml` for the application named `orders`. */
const servedApplication = oncePer((file: SourceFile): SourceFile | undefined => {
  const stem = file.baseName.replace(/\.\w+$/, '');
  const names = BOOT_SETTINGS.test(file.path) ? [] : applicationNames(file.codebase);
  const fitting = names.filter(({ value }) => `${stem}-`.startsWith(`${value}-`));
  return fitting.sort((one, other) => other.value.length - one.value.length)[0]?.file;
});

export const isSettingsFile = oncePer((file: SourceFile): boolean => {
  const { path, codebase, baseName } = file;
  if (BOOT_SETTINGS.test(path)) return !!moduleOf(file) || path.includes('resources/') || !path.endsWith('ml');
  if (!CANDIDATE.test(path) || TRANSLATIONS.test(path)) return false;
  if (path.endsWith('.properties') || servedApplication(file)) return true;
  const imports = codebase.read(BOOT_SETTINGS).flatMap(settingsIn);
  return (
    filesMentioning(codebase, 'PropertySource').some(({ text }) => text.includes(baseName)) ||
    imports.some(({ canonicalName, value }) => canonicalName === 'spring.config.import' && value.includes(baseName))
  );
});

/** Files that may hold settings. `isSettingsFile` tells, at a higher cost. */
export const settingsCandidatesOf = oncePer((codebase: Codebase): SourceFile[] =>
  unique([...codebase.read(BOOT_SETTINGS), ...codebase.read(CANDIDATE)]),
);

/** A file in the module whose settings these are. Nothing if they lie outside all code, and so may be anyone's. */
export const homeOf = oncePer((settingsFile: SourceFile): SourceFile | undefined => {
  const served = servedApplication(settingsFile);
  if (served) return served;
  const module = moduleOf(settingsFile);
  const isPackaged = /(^|\/)(src|resources)\//.test(settingsFile.path);
  const isBesideCode = settingsFile.codebase
    .list(/(^|\/)src\/.*\.java$/)
    .some(({ path }) => path.startsWith(`${module?.folder}src/`));
  return isPackaged || isBesideCode ? settingsFile : undefined;
});

export function appliesTo(settingsFile: SourceFile, reader: SourceFile): boolean {
  const home = homeOf(settingsFile);
  return home ? shareContext(home, reader) : settingsFile.repo === reader.repo;
}
