// The route records of React Router, Vue Router, TanStack Router and Angular, as objects or as `<Route>` elements.
import { oncePer } from '../../../base/collections.ts';
import { unitNamedBy } from '../../languages/typescript/aliases.ts';
import { textsOf } from '../../languages/typescript/evaluate.ts';
import { DEFAULT, exported, moduleLoadedBy } from '../../languages/typescript/exports.ts';
import { nextHolders } from '../../languages/typescript/holders.ts';
import { joinPaths } from '../../languages/typescript/labels.ts';
import {
  argumentsOf,
  calledName,
  calleeOf,
  callTaking,
  isFunction,
  isJsxTag,
  lastName,
  outermost,
  partOf,
  propertyIn,
  receiverOf,
  returnedBy,
  unwrap,
} from '../../languages/typescript/nodes.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import { unitAt } from '../../languages/typescript/units.ts';
import type { SyntaxNode } from '../../syntax.ts';

const VIEW_KEYS = ['component', 'Component', 'element', 'render', 'loadComponent', 'lazy', 'components'];

function tagOf(element: SyntaxNode): SyntaxNode | undefined {
  return isJsxTag(element) ? element : element.field('open_tag');
}

function settingOf(record: SyntaxNode, key: string): SyntaxNode | undefined {
  const attribute = tagOf(record)?.children.find(
    (child) => child.type === 'jsx_attribute' && child.children[0]?.text === key,
  );
  return attribute ? unwrap(attribute.children.at(-1) as SyntaxNode) : propertyIn(record, key);
}

/** The `/orders` of `createFileRoute('/orders')({ component })`. */
function fileRoutePath(record: SyntaxNode): SyntaxNode | undefined {
  const call = callTaking(record);
  const factory = call && calleeOf(call);
  return factory && /^create(Lazy)?FileRoute$/.test(calledName(factory)) ? argumentsOf(factory)[0] : undefined;
}

export const isRecord = oncePer((node: SyntaxNode): boolean => {
  if (node.type !== 'object')
    return (
      /Route$/.test(lastName(tagOf(node)?.field('name'))) && (node.text.includes('path') || node.text.includes('index'))
    );
  if (fileRoutePath(node)) return true;
  if (!propertyIn(node, 'path') && !propertyIn(node, 'index') && !propertyIn(node, 'children')) return false;
  const view = VIEW_KEYS.map((key) => propertyIn(node, key)).find(Boolean);
  if (view) return view.type !== 'string' && /rout/i.test(node.file.path + node.file.text);
  return !!propertyIn(node, 'path') && (propertyIn(node, 'children')?.children.some(isRecord) ?? false);
});

function ownPath(record: SyntaxNode): string {
  const filePath = fileRoutePath(record);
  const path = filePath ?? settingOf(record, 'path');
  const [text = ''] = path ? textsOf(path) : [];
  return filePath ? text.replace(/\/_[^/]*/g, '').replaceAll('$', ':') : text;
}

export function pathOf(record: SyntaxNode): string {
  const own = ownPath(record);
  const parent = own.startsWith('/') ? undefined : record.above(isRecord);
  return /^https?:/.test(own) ? own : joinPaths(parent ? pathOf(parent) : '', own);
}

/** The records that take a list of routes by name, as in `children: orderRoutes`. */
function adoptersOf(outermostRecord: SyntaxNode): SyntaxNode[] {
  const holders = new Set([outermostRecord]);
  const adopters: SyntaxNode[] = [];
  for (const node of holders) {
    const { parent } = outermost(node);
    const object = node.above(({ type }) => type === 'object');
    if (parent && /^(array|spread_element)$/.test(parent.type)) holders.add(parent);
    else if (object && propertyIn(object, 'children') === node) adopters.push(object);
    else for (const next of nextHolders(node) ?? []) holders.add(next);
  }
  return adopters;
}

/** With the paths of parents that are written elsewhere. */
export function fullPathsOf(record: SyntaxNode, below: SyntaxNode[] = []): string[] {
  const own = ownPath(record);
  if (/^(\/|https?:)/.test(own) || below.includes(record)) return [pathOf(record)];
  const around = record.above(isRecord);
  const prefixes = (around ? [around] : adoptersOf(record)).flatMap((parent) =>
    fullPathsOf(parent, [...below, record]),
  );
  return (prefixes.length > 0 ? prefixes : ['']).map((prefix) => joinPaths(prefix, own));
}

export function recordsIn(record: SyntaxNode): SyntaxNode[] {
  return record
    .descendants()
    .filter((node) => /^(object|jsx_element|jsx_self_closing_element)$/.test(node.type) && isRecord(node));
}

/** The component of `() => import('./Orders')` and of `import('./orders').then((m) => m.Orders)`. */
function loadedBy(view: SyntaxNode): Unit[] {
  return view.descendants().flatMap((load) => {
    const file = load.type === 'call_expression' ? moduleLoadedBy(load) : undefined;
    if (!file) return [];
    const then = load.parent?.parent;
    const picker = then && receiverOf(then) === load ? argumentsOf(then)[0] : undefined;
    const picked = picker?.descendants().findLast(({ role }) => role === 'property')?.text;
    const definitions = [picked ?? DEFAULT, 'Component'].flatMap((name) => exported(file, name));
    return definitions.slice(0, 1).flatMap((definition) => unitAt(definition) ?? []);
  });
}

function componentsOf(view: SyntaxNode): Unit[] {
  const loaded = loadedBy(view);
  if (loaded.length > 0) return loaded;
  if (isFunction(view)) return returnedBy(view).flatMap((result) => componentsOf(unwrap(result)));
  // In `<RequireLogin><Orders /></RequireLogin>` the page is the innermost element.
  const inner = view.children.filter(({ type }) => type === 'jsx_element' || type === 'jsx_self_closing_element');
  const pages = [...inner, ...argumentsOf(view)].flatMap(componentsOf);
  if (pages.length > 0) return pages;
  const unit = unitNamedBy(tagOf(view)?.field('name') ?? view);
  const value = unit && partOf(unit.node, 'value');
  const lazy = value && value.end - value.start < 200 ? loadedBy(value) : [];
  return lazy.length > 0 ? lazy : unit ? [unit] : [];
}

/** The components that a record shows as a page. One that only frames other records shows none. */
export const pagesOf = oncePer((record: SyntaxNode): Unit[] => {
  if (recordsIn(record).length > 0) return [];
  const view = VIEW_KEYS.map((key) => settingOf(record, key)).find(Boolean);
  const children = record.type === 'jsx_element' ? record.children.filter((child) => tagOf(child) && !child.role) : [];
  return (view ? [view] : children).flatMap(componentsOf);
});
