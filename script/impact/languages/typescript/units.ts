// Units are made on demand, so that asking for one parses no more than the way down to it.
import { groupBy, oncePer, remember } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { decoratorsOf, isClass } from './nodes.ts';
import { shapeOf, stemOf } from './shapes.ts';
import { isSingleFileComponent } from './single-file.ts';
import { rootOf } from './tree.ts';
import { type Shape, Unit } from './unit.ts';

/** Most nodes are no unit, and are not worth remembering. */
const units = new WeakMap<SyntaxNode, Unit>();

function unitOf(node: SyntaxNode): Unit | undefined {
  const known = units.get(node);
  if (known) return known;
  const shape = node.parent ? shapeOf(node) : componentShape(node);
  return shape && remember(units, node, () => new Unit(node, shape));
}

function componentShape(root: SyntaxNode): Shape | undefined {
  return isSingleFileComponent(root.file) ? { kind: 'value', name: stemOf(root), definitions: [root] } : undefined;
}

/** A template can use all that its script declares, so only a component's named exports stand apart. */
function isPartOfComponent(node: SyntaxNode): boolean {
  if (!isSingleFileComponent(node.file)) return false;
  const statement = node.parent?.parent ? node.above((outer) => !outer.parent?.parent) : node;
  return statement?.type !== 'export_statement' || !statement.field('declaration');
}

/** The unit of a decorator that stands beside what it decorates. */
function unitDecoratedBy(node: SyntaxNode): Unit | undefined {
  const siblings = node.type === 'decorator' ? (node.parent?.children ?? []) : [];
  const next = siblings.find(({ type, start }) => start > node.start && type !== 'decorator');
  return next && decoratorsOf(next).includes(node) ? unitOf(next) : undefined;
}

/** The innermost declaration that holds the node. */
export function unitAt(node: SyntaxNode): Unit | undefined {
  if (isPartOfComponent(node)) return unitOf(rootOf(node.file));
  for (let each: SyntaxNode | undefined = node; each; each = each.parent) {
    const unit = unitOf(each) ?? unitDecoratedBy(each);
    if (unit) return unit;
  }
  return undefined;
}

export const unitAround = oncePer(({ node }: Unit): Unit | undefined => {
  const holder = node.above((outer) => !!outer.parent && !!unitOf(outer));
  return holder && unitOf(holder);
});

/** The units below a node, in source order. The inside of one that `enter` turns down is skipped. */
function unitsBelow(node: SyntaxNode, enter: (unit: Unit) => boolean): Unit[] {
  const found: Unit[] = [];
  const pending = node.children.filter((child) => !isPartOfComponent(child)).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const unit = unitOf(next);
    if (unit) found.push(unit);
    if (!unit || enter(unit)) for (const child of next.children.toReversed()) pending.push(child);
  }
  return found;
}

export const childrenOf = oncePer(({ node }: Unit): Unit[] => (node.parent ? unitsBelow(node, () => false) : []));

export const unitsIn = oncePer((file: SourceFile): Unit[] => {
  const root = rootOf(file);
  return [unitOf(root) ?? [], unitsBelow(root, () => true)].flat();
});

/** The methods of the file's classes, without a look into any of them. */
export function methodsIn(file: SourceFile): Unit[] {
  return unitsBelow(rootOf(file), ({ node }) => isClass(node)).filter((unit) => unit.isMethod);
}

/** Registrations are named apart from those that they are nested in. */
function scopeOf(unit: Unit): Unit | undefined {
  let scope = unit.parent;
  while (unit.kind === 'wiring' && scope?.kind === 'wiring') scope = scope.parent;
  return scope;
}

/** What is named after its file keeps its key when the file is renamed. */
function stemOfKey({ kind, name, definitions: [definition] }: Unit): string {
  return `${kind} ${definition && !/identifier|string|number/.test(definition.type) ? '' : name}`;
}

const namesakesIn = oncePer((node: SyntaxNode): Map<string, Unit[]> => {
  const scope = node.parent && unitOf(node);
  const inside = unitsBelow(node, ({ kind }) => kind === 'wiring').filter((unit) => scopeOf(unit) === scope);
  return groupBy(node.parent ? inside : [unitOf(node) ?? [], inside].flat(), stemOfKey);
});

export const keyOf = oncePer((unit: Unit): string => {
  const [scope, stem] = [scopeOf(unit), stemOfKey(unit)];
  const namesakes = namesakesIn(scope?.node ?? rootOf(unit.file)).get(stem) ?? [];
  return `${scope?.key ?? ''}/${stem}#${namesakes.indexOf(unit) + 1}`;
});
