// Django and its REST framework.
import { oncePer } from '../../../base/collections.ts';
import type { Declaration, EntryFact, Link } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { lineageOf } from '../../languages/python/classes.ts';
import { isPython, PYTHON_FILES } from '../../languages/python/module.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import type { Use, Wiring } from '../../languages/shared/uses.ts';
import { linksToSettingReaders } from '../routing/python-settings.ts';
import { pythonRouting } from '../routing/python-views.ts';
import { linkTo } from '../routing/routes.ts';
import { connectionAt, linksToSenders } from './signals.ts';
import { djangoRoutes } from './urls.ts';
import { mayServe } from './views.ts';

/** Methods that a generic view calls for some verbs only. */
const VERBS_OF_HOOK: Record<string, string[]> = {
  perform_create: ['POST'],
  perform_update: ['PUT', 'PATCH'],
  perform_destroy: ['DELETE'],
  form_valid: ['POST'],
  form_invalid: ['POST'],
  get_success_url: ['POST'],
};
const SETTING_READ = /\bsettings(\.|,\s*['"])$/;

const isInUse = oncePer((codebase: Codebase) => codebase.search(PYTHON_FILES, 'django').length > 0);

function owns(declaration: Declaration): declaration is Definition {
  return isPython(declaration) && isInUse(declaration.file.codebase);
}

const routes = pythonRouting({
  sources: PYTHON_FILES,
  owns,
  routes: djangoRoutes,
  routesNear: (definition) => (mayServe(definition) ? djangoRoutes(definition.file.codebase) : []),
  mayWire: ({ node }) =>
    /\b(path|re_path|url|register|\w*Router)\(|\b(urlpatterns|MIDDLEWARE|REST_FRAMEWORK)\b/.test(node.text),
});

function commandOf({ file, name, owner }: Definition): EntryFact[] {
  const [, command] = file.path.match(/management\/commands\/([a-z]\w*)\.py$/) ?? [];
  return command && owner === 'Command' && name === 'handle'
    ? [{ kind: 'command', labels: [`manage.py ${command}`] }]
    : [];
}

function linksOfHook({ node, to }: Use, hook: Definition): Link[] | undefined {
  const verbs = Object.hasOwn(VERBS_OF_HOOK, hook.name) && node === hook.nameNode && VERBS_OF_HOOK[hook.name];
  if (!verbs) return undefined;
  return djangoRoutes(hook.file.codebase)
    .filter(({ view, verb, isExtra }) => view && !isExtra && verbs.includes(verb) && lineageOf(view).includes(to))
    .map((route) => linkTo(route, 'override', 'likely'));
}

export const django: Wiring = {
  ...routes,
  entryPoints: (declaration) =>
    owns(declaration) ? [...(routes.entryPoints?.(declaration) ?? []), ...commandOf(declaration)] : [],

  linksFrom(declaration, seed): Link[] {
    if (!owns(declaration)) return [];
    const type = declaration.name === '__init__' ? declaration.parent : declaration;
    const commands = type?.kind === 'type' ? type.inner.filter((member) => commandOf(member).length > 0) : [];
    return [
      ...(routes.linksFrom?.(declaration, seed) ?? []),
      ...linksToSenders(declaration.original),
      ...linksToSettingReaders(declaration, SETTING_READ),
      ...commands.map((to): Link => ({ to, link: 'call', confidence: 'certain' })),
    ];
  },

  rewire(use, used): Link[] | undefined {
    if (!owns(used)) return undefined;
    return connectionAt(use.node) ? [] : (linksOfHook(use, used) ?? routes.rewire?.(use, used));
  },
};
