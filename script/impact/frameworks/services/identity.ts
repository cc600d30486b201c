// Which service a file belongs to, and the names under which others call it.
import { oncePer } from '../../../base/collections.ts';
import { artifactOf, moduleOf } from '../../languages/java/modules.ts';
import type { SourceFile } from '../../source-file.ts';
import { definitionsOf, resolvePlaceholders, settingValues } from '../spring-settings/values.ts';

const CONTEXT_PATH_KEYS = ['server.servlet.context-path', 'server.context-path', 'spring.webflux.base-path'];

export interface Service {
  /** The same for all files of one module. */
  id: string;
  /** From `spring.application.name`. */
  names: string[];
  /** Its folder, artifact and repository, which often serve as its host name. */
  nicknames: string[];
  ports: string[];
  contextPaths: string[];
}

function rootOf(file: SourceFile): string {
  const module = (): string | undefined => (/\.java$|resources\//.test(file.path) ? moduleOf(file)?.folder : undefined);
  return file.path.match(/^(.*?\/|)src\/main\//)?.[1] ?? module() ?? file.folder;
}

function ownSettings(key: string, file: SourceFile): string[] {
  const own = definitionsOf(key, file).filter((setting) => rootOf(setting.file) === rootOf(file));
  const values =
    own.length > 0 ? own.flatMap(({ value }) => resolvePlaceholders(value, file)) : settingValues(key, file);
  return values.filter((value) => !/[@{]/.test(value));
}

export const serviceOf = oncePer((file: SourceFile): Service => {
  const root = rootOf(file);
  const module = moduleOf(file);
  const artifact = module && artifactOf(module);
  const settings = (key: string): string[] => (file.path.endsWith('.java') ? ownSettings(key, file) : []);
  return {
    id: `${file.repo ?? ''}:${root}`,
    names: settings('spring.application.name').map((name) => name.toLowerCase()),
    nicknames: [...root.split('/'), artifact, file.repo].flatMap((name) => (name ? gistOf(name) : [])),
    ports: settings('server.port'),
    contextPaths: CONTEXT_PATH_KEYS.flatMap(settings),
  };
});

/** `Orders-Service` and `order` are commonly one service. */
export function gistOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[-_]?(service|server|svc|api|app|client)$/, '')
    .replace(/[-_]|s$/g, '');
}

/** Those whose modules lie nearest to the file's own. Modules side by side are equally near. */
export function nearestTo<Item>(from: SourceFile, items: Item[], fileOf: (item: Item) => SourceFile): Item[] {
  const parents = rootOf(from).split('/').slice(0, -2);
  const nearness = (file: SourceFile): number => {
    const folders = rootOf(file).split('/');
    // Nothing is known of how another repository relates to this one.
    const differsAt = file.repo === from.repo ? parents.findIndex((folder, at) => folder !== folders[at]) : -1;
    return differsAt < 0 ? parents.length : differsAt;
  };
  const best = Math.max(...items.map((item) => nearness(fileOf(item))));
  return items.filter((item) => nearness(fileOf(item)) === best);
}
