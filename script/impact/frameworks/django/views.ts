// Which verbs a view answers, and with which method.
import { unique } from '../../../base/collections.ts';
import { libraryBasesOf, lineageOf, membersNamed } from '../../languages/python/classes.ts';
import { PYTHON_FILES } from '../../languages/python/module.ts';
import { argumentOf, argumentsOf, decoratorsOf, lastName } from '../../languages/python/nodes.ts';
import { listedIn, textOf } from '../../languages/python/origins.ts';
import { handoversOf } from '../../languages/python/uses.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { handlerIn, VERBS } from '../routing/python-views.ts';

export interface Endpoint {
  handler: Definition;
  view?: Definition;
  verb: string;
  /** What a router adds to the path. */
  suffix?: string;
  /** Declared with `@action`. */
  isExtra?: boolean;
}

/** The REST framework's actions, each with what names the library classes that bring it along. */
const ACTIONS = [
  { name: 'list', verb: 'get', from: /\.List|ModelViewSet$/ },
  { name: 'create', verb: 'post', from: /Create|\.ModelViewSet$/ },
  { name: 'retrieve', verb: 'get', from: /Retrieve|ModelViewSet$/, isDetail: true },
  { name: 'update', verb: 'put', from: /Update|\.ModelViewSet$/, isDetail: true },
  { name: 'partial_update', verb: 'patch', from: /Update|\.ModelViewSet$/, isDetail: true },
  { name: 'destroy', verb: 'delete', from: /Destroy|\.ModelViewSet$/, isDetail: true },
];
const SHOWS_PAGE = /^django\..*\w(?<!\.)View$/;
const TAKES_FORM = /^django\..*(Form|Create|Update|Delete|Log(in|out)|Password\w+)View$/;

/** False for a function that no URL can lead to, which spares reading the URLs. */
export function mayServe(definition: Definition): boolean {
  const { file, kind, name, node } = definition;
  if (kind === 'type') return true;
  const isKnown = [...VERBS, ...ACTIONS.map((action) => action.name), 'dispatch', '__call__'].includes(name);
  const isDecorated = (): boolean => decoratorsOf(node).some(({ text }) => /\b(action|mapping)\b/.test(text));
  // `as_view({'get': 'search'})` names a method in a string.
  const isSpelt = (): boolean =>
    file.codebase.search(PYTHON_FILES, name).some(({ text }) => new RegExp(`['"]${name}['"]`).test(text));
  if (kind === 'method' && (isKnown || isDecorated() || isSpelt())) return true;
  return handoversOf(definition).length > 0;
}

function verbsIn(list: SyntaxNode | undefined): string[] {
  return listedIn(list).flatMap((verb) => textOf(verb)?.toLowerCase() ?? []);
}

function settingOf(view: Definition, name: string): SyntaxNode | undefined {
  return membersNamed(name, view).at(-1)?.nameNode;
}

/** Where the library's own method answers, the class stands for the handler. */
function endpoint(view: Definition, verb: string, ...methods: string[]): Endpoint[] {
  const allowed = verbsIn(settingOf(view, 'http_method_names'));
  if (allowed.length > 0 && !allowed.includes(verb)) return [];
  const names = methods.includes('partial_update') ? [...methods, 'update'] : methods;
  return [{ view, verb: verb.toUpperCase(), handler: handlerIn(view, ...names) ?? view.variant(names.join()) }];
}

function inheritedActions(view: Definition): typeof ACTIONS {
  const bases = libraryBasesOf(view).filter((name) => name.startsWith('rest_framework'));
  return ACTIONS.filter(({ from }) => bases.some((name) => from.test(name)));
}

export function endpointsOfView(view: Definition, asView?: SyntaxNode): Endpoint[] {
  if (view.kind !== 'type') return verbsOfFunction(view).map((verb) => ({ handler: view, verb: verb.toUpperCase() }));
  const mapping = asView && argumentsOf(asView)[0]?.children.filter(({ type }) => type === 'pair');
  if (mapping?.length) {
    return mapping.flatMap((pair) => {
      const method = textOf(pair.field('value')) ?? '';
      const mayInherit =
        ACTIONS.some(({ name }) => name === method) ||
        libraryBasesOf(view).some((base) => !base.startsWith('rest_framework'));
      return mayInherit || membersNamed(method, view).length > 0
        ? endpoint(view, textOf(pair.field('key')) ?? '', method)
        : [];
    });
  }
  const bases = libraryBasesOf(view);
  const endpoints = VERBS.flatMap((verb) => {
    const actions = inheritedActions(view).filter((action) => action.verb === verb);
    const inheritedFrom = verb === 'get' ? SHOWS_PAGE : verb === 'post' ? TAKES_FORM : undefined;
    const answers = handlerIn(view, verb) || actions.length > 0 || bases.some((name) => inheritedFrom?.test(name));
    return answers ? endpoint(view, verb, verb, ...actions.map(({ name }) => name)) : [];
  });
  return endpoints.length > 0 ? endpoints : endpoint(view, 'any', 'dispatch', '__call__');
}

function verbsOfFunction({ node }: Definition): string[] {
  for (const decorator of decoratorsOf(node)) {
    const name = lastName(decorator);
    if (name === 'require_POST') return ['post'];
    if (name === 'require_GET' || name === 'require_safe') return ['get'];
    if (name !== 'api_view' && name !== 'require_http_methods') continue;
    const verbs = verbsIn(argumentOf(decorator, 'http_method_names', 0));
    return verbs.length > 0 ? verbs : ['get'];
  }
  return ['any'];
}

export function endpointsOfViewSet(view: Definition, slash: string): Endpoint[] {
  const key = textOf(settingOf(view, 'lookup_url_kwarg')) ?? textOf(settingOf(view, 'lookup_field')) ?? 'pk';
  const at = (endpoints: Endpoint[], isDetail = false, tail = ''): Endpoint[] =>
    endpoints.map((each) => ({ ...each, suffix: `${isDetail ? `/<${key}>` : ''}${tail}${slash}` }));
  const inherited = inheritedActions(view);
  const standard = ACTIONS.filter((action) => inherited.includes(action) || handlerIn(view, action.name)).flatMap(
    ({ name, verb, isDetail }) => at(endpoint(view, verb, name), isDetail),
  );
  const names = unique(lineageOf(view).flatMap(({ inner }) => inner.map(({ name }) => name)));
  const decoratorsOn = (name: string): SyntaxNode[] =>
    membersNamed(name, view).flatMap(({ node }) => decoratorsOf(node));
  const extra = names.flatMap((name) => {
    // `@cancel.mapping.delete` serves another verb at the path of the action `cancel`.
    const [, owner = name, mapped] =
      decoratorsOn(name)
        .map(({ text }) => /^(\w+)\.mapping\.(\w+)$/.exec(text))
        .find(Boolean) ?? [];
    const action = decoratorsOn(owner).find((decorator) => lastName(decorator) === 'action');
    if (!action) return [];
    const verbs = mapped ? [mapped] : verbsIn(argumentOf(action, 'methods', 0));
    const endpoints = (verbs.length > 0 ? verbs : ['get']).flatMap((verb) => endpoint(view, verb, name));
    const tail = plainPath(textOf(argumentOf(action, 'url_path')) ?? owner);
    return at(endpoints, argumentOf(action, 'detail', 1)?.text === 'True', `/${tail}`);
  });
  return [...standard, ...extra.map((each) => ({ ...each, isExtra: true }))];
}

/** `^orders/(?P<id>\d+)$` as `orders/<id>`. */
export function plainPath(pattern: string): string {
  const group = /\((?:\?P<(\w+)>|(?!\?))(?:[^()]|\([^()]*\))*\)/g;
  return pattern.replace(group, (_, name) => `<${name ?? 'arg'}>`).replace(/^\^|\$$|\\Z$|(?<=\/)\?|\\(?=\W)/g, '');
}
