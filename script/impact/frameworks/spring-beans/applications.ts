// Which modules end up in one application.
import { oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import { BUILD_FILE, classPathOf, moduleOf } from '../../languages/java/modules.ts';
import type { SourceFile } from '../../source-file.ts';

export const BOOT_SETTINGS = /(^|\/)(application|bootstrap)(-[^/]+)?\.(ya?ml|properties)$/;
const LAUNCHERS = ['SpringBootApplication', 'SpringCloudApplication', 'EnableAutoConfiguration'];

/** The modules that can be started or deployed. */
const launchable = oncePer((codebase: Codebase): Set<SourceFile | undefined> => {
  const launchers = LAUNCHERS.flatMap((word) => filesMentioning(codebase, word));
  return new Set([...launchers, ...codebase.list(/\/WEB-INF\/web\.xml$/)].map(moduleOf));
});

/** Such a module keeps a context of its own even where an all-in-one module packs it with others. */
const isStandalone = oncePer(
  (module: SourceFile): boolean =>
    module.codebase.list(BOOT_SETTINGS).some((file) => moduleOf(file) === module) &&
    launchable(module.codebase).has(module),
);

/** The module, and those that have it on their class path. */
const hostsOf = oncePer((module: SourceFile): SourceFile[] =>
  module.codebase.read(BUILD_FILE).filter((host) => classPathOf(host).has(module)),
);

/** Whether beans and settings of the one file can meet those of the other. */
export function shareContext(one: SourceFile, other: SourceFile): boolean {
  const [mine, theirs] = [moduleOf(one), moduleOf(other)];
  if (!mine || !theirs || mine === theirs) return one.repo === other.repo;
  if (classPathOf(mine).has(theirs) || classPathOf(theirs).has(mine)) return true;
  return !isStandalone(mine) && !isStandalone(theirs) && hostsOf(mine).some((host) => classPathOf(host).has(theirs));
}

/** A module that no application includes may be a plug-in, and so may run anywhere. */
export function neverShareProcess(one: SourceFile, other: SourceFile): boolean {
  const [mine, theirs] = [moduleOf(one), moduleOf(other)];
  if (!mine || !theirs || mine === theirs || one.codebase !== other.codebase) return false;
  if (classPathOf(mine).has(theirs) || hostsOf(mine).some((host) => classPathOf(host).has(theirs))) return false;
  return [mine, theirs].every((module) => hostsOf(module).some((host) => launchable(host.codebase).has(host)));
}

/** Whether the file is there wherever `user` runs. */
export function isOnClassPath(file: SourceFile, user: SourceFile): boolean {
  const [module, host] = [moduleOf(file), moduleOf(user)];
  return module === host || (!!module && !!host && classPathOf(host).has(module));
}
