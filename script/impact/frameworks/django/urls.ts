// Reads `urlpatterns`, from the modules that no other includes downwards.

import { oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { valuesOf } from '../../languages/python/expressions.ts';
import { fileOf, findModule } from '../../languages/python/imports.ts';
import { moduleOf, PYTHON_FILES } from '../../languages/python/module.ts';
import { argumentOf, argumentsOf, assignedValue, callOf, lastName, receiverOf } from '../../languages/python/nodes.ts';
import { listedIn, originsOf, textOf } from '../../languages/python/origins.ts';
import { attributesNamed } from '../../languages/python/search.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { viewsIn } from '../routing/python-views.ts';
import { type Part, partsOf, type Route } from '../routing/routes.ts';
import { defaultsFor } from './defaults.ts';
import { type Endpoint, endpointsOfView, endpointsOfViewSet, plainPath } from './views.ts';

type DjangoRoute = Route & Endpoint;

/** `entered` holds the patterns above, which stops a cycle of includes. */
type Context = { path: string; parts: Part[]; entered: SyntaxNode[] };

export const djangoRoutes = oncePer((codebase: Codebase): DjangoRoute[] => {
  const parts = middlewareOf(codebase);
  const tables = codebase.search(PYTHON_FILES, 'urlpatterns').map((file) => ({
    file,
    routes: patternsIn(file).flatMap((node) => routesOf(node, { path: '/', parts, entered: [] })),
  }));
  const included = tables.flatMap(({ file, routes }) =>
    routes.flatMap((route) => route.parts).filter(({ node, role }) => role === 'site' && node.file !== file),
  );
  const isIncluded = (file: SourceFile): boolean => included.some(({ node }) => node.file === file);
  return tables.filter(({ file }) => !isIncluded(file)).flatMap(({ routes }) => routes);
});

/** What the module puts into a list: by `=`, `+=`, `append` or `extend`. */
function additionsTo(name: string, file: SourceFile): SyntaxNode[] {
  const module = moduleOf(file);
  return module.offsetsOf(name).flatMap((offset) => {
    const { role, parent } = module.root.at(offset);
    if (role === 'left' && parent) return assignedValue(parent) ?? [];
    const call = role === 'object' && parent && /^(append|extend|insert)$/.test(lastName(parent)) && callOf(parent);
    return call ? argumentsOf(call).slice(-1) : [];
  });
}

function patternsIn(file: SourceFile | undefined): SyntaxNode[] {
  const imported = file && moduleOf(file).imports.find(({ name }) => name === 'urlpatterns');
  const source = imported && findModule(imported.module, file);
  return [source && fileOf(source), file].flatMap((each) => (each ? additionsTo('urlpatterns', each) : []));
}

function middlewareOf(codebase: Codebase): Part[] {
  const lists = codebase.search(PYTHON_FILES, 'MIDDLEWARE').flatMap((file) => additionsTo('MIDDLEWARE', file));
  return partsOf('layer', ...new Set(lists.flatMap(listedIn)));
}

function routesOf(node: SyntaxNode | undefined, outer: Context): DjangoRoute[] {
  return listedIn(node).flatMap((item) => {
    if (outer.entered.includes(item)) return [];
    const context = { ...outer, entered: [...outer.entered, item] };
    const within = (nodes: (SyntaxNode | undefined)[]): DjangoRoute[] =>
      nodes.flatMap((each) => routesOf(each, context));
    if (item.type === 'call')
      return /^(path|re_path|url)$/.test(lastName(item)) ? routesOfPattern(item, context) : within(argumentsOf(item));
    const module =
      item.type === 'string'
        ? findModule(textOf(item) ?? '', item.file)
        : valuesOf(item).find((value) => value.kind === 'module');
    if (module) return within(patternsIn(fileOf(module)));
    if (item.type === 'attribute' && lastName(item) === 'urls') return routesOfRouter(item, context);
    return item === node ? [] : routesOf(item, outer);
  });
}

function routesOfPattern(call: SyntaxNode, { path, parts, entered }: Context): DjangoRoute[] {
  const [route, target] = [argumentOf(call, 'route', 0), argumentOf(call, 'view', 1)];
  const text = textOf(route) ?? '';
  const inner = {
    path: path + (lastName(call) === 'path' ? text : plainPath(text)),
    parts: [...parts, ...partsOf('site', call), ...partsOf('address', route)],
    entered,
  };
  const views = lastName(target) === 'include' ? [] : viewsIn(target);
  if (views.length === 0) return routesOf(target, inner);
  const endpoints = views.flatMap(({ view, asView }) => endpointsOfView(view, asView));
  const own = [
    ...partsOf('handler', target, argumentOf(call, 'kwargs', 2)),
    ...partsOf('layer', ...wrappersIn(target)),
  ];
  return placed(endpoints, inner.path, [...inner.parts, ...own]).map((each) => ({
    ...each,
    name: textOf(argumentOf(call, 'name')),
  }));
}

/** `login_required` of `login_required(view)`. */
function wrappersIn(target: SyntaxNode | undefined): (SyntaxNode | undefined)[] {
  const isWrapper = target?.type === 'call' && lastName(target) !== 'as_view';
  return isWrapper ? [target.field('function'), ...wrappersIn(argumentsOf(target)[0])] : [];
}

function placed(endpoints: Endpoint[], path: string, parts: Part[]): DjangoRoute[] {
  return endpoints.map((endpoint) => ({
    ...endpoint,
    path: path + (endpoint.suffix ?? ''),
    confidence: 'certain',
    parts: [...parts, ...defaultsFor(endpoint)],
  }));
}

/** `router.urls` of the REST framework. */
function routesOfRouter(urls: SyntaxNode, { path, parts }: Context): DjangoRoute[] {
  return originsOf(receiverOf(urls)).flatMap((router) => {
    const slash = argumentOf(router, 'trailing_slash')?.text === 'False' ? '' : '/';
    const calls = attributesNamed('register', urls.file.codebase)
      .filter((method) => originsOf(receiverOf(method)).includes(router))
      .flatMap((method) => callOf(method) ?? []);
    return calls.flatMap((call) => {
      const [prefix, viewSet] = [argumentOf(call, 'prefix', 0), argumentOf(call, 'viewset', 1)];
      const own = [
        ...partsOf('site', urls, router, call),
        ...partsOf('address', prefix),
        ...partsOf('handler', viewSet),
      ];
      const endpoints = viewsIn(viewSet).flatMap(({ view }) => endpointsOfViewSet(view, slash));
      const routes = placed(endpoints, path + plainPath(textOf(prefix) ?? ''), [...parts, ...own]);
      return routes.map((route) => ({ ...route, path: route.path.replaceAll('//', '/') }));
    });
  });
}
