// Flask, and the extensions that add resources to it: Flask-RESTful, Flask-RESTX and flask-smorest.
import { argumentOf, argumentsOf, lastName, receiverOf } from '../../languages/python/nodes.ts';
import type { Wiring } from '../../languages/shared/uses.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Mount } from '../routing/python-routers.ts';
import { decoratorRoutes } from '../routing/python-routes.ts';
import { linksToSettingReaders } from '../routing/python-settings.ts';
import { pythonRouting } from '../routing/python-views.ts';

const PER_REQUEST = ['before_request', 'after_request', 'teardown_request', 'url_value_preprocessor'];
const PER_APPLICATION = ['before_app_request', 'after_app_request', 'teardown_app_request'];

function creation(call: SyntaxNode): Mount {
  const name = lastName(call);
  const layers = [argumentOf(call, 'decorators')].filter((node) => node !== undefined);
  if (/namespace$/i.test(name)) {
    return { parent: receiverOf(call), prefix: argumentOf(call, 'path') ?? argumentOf(call, 'name', 0), layers };
  }
  if (/Api$/.test(name)) return { parent: argumentOf(call, 'app', 0), prefix: argumentOf(call, 'prefix'), layers };
  return { prefix: argumentOf(call, 'url_prefix') };
}

function mounted(call: SyntaxNode, prefix: SyntaxNode | undefined): Mount {
  return { parent: receiverOf(call), child: argumentsOf(call)[0], prefix, replacesPrefix: true };
}

const table = decoratorRoutes({
  library: 'flask',
  routers: /^\w*flask\w*\..*(Flask|Blueprint|Api|[nN]amespace)\(\)$/,
  applications: /Flask\(\)$/,
  creations: /(Flask|Blueprint|Api|[nN]amespace)\(/,
  decorators: ['route'],
  pathsOf: (call) => (argumentsOf(call).length > 0 ? argumentsOf(call) : [argumentOf(call, 'rule')]),
  creation,
  mounts: {
    register_blueprint: (call) => mounted(call, argumentOf(call, 'url_prefix')),
    add_namespace: (call) => mounted(call, argumentOf(call, 'path', 1)),
    init_app: (call) => ({ parent: argumentsOf(call)[0], child: receiverOf(call) }),
  },
  hooks: {
    ...Object.fromEntries(PER_REQUEST.map((name) => [name, {}])),
    ...Object.fromEntries(PER_APPLICATION.map((name) => [name, { isGlobal: true }])),
    errorhandler: { onlyOnError: true },
    register_error_handler: { onlyOnError: true },
    app_errorhandler: { onlyOnError: true, isGlobal: true },
  },
  registrations: {
    add_url_rule: (call) => ({ paths: [argumentOf(call, 'rule', 0)], view: argumentOf(call, 'view_func', 2) }),
    add_resource: (call) => ({ paths: argumentsOf(call).slice(1), view: argumentsOf(call)[0] }),
  },
});

const routes = pythonRouting(table);

export const flask: Wiring = {
  ...routes,
  linksFrom: (declaration, seed) =>
    table.owns(declaration)
      ? [
          ...(routes.linksFrom?.(declaration, seed) ?? []),
          ...linksToSettingReaders(declaration, /\bconfig(\[|\.get\()\s*['"]$/),
        ]
      : [],
};
