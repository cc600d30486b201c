import type { SyntaxNode } from '../../syntax.ts';
import { valuesBoundTo, valuesOfModule } from './definitions.ts';
import { valuesOf } from './evaluate.ts';
import { exported, importAt, moduleLoadedBy } from './exports.ts';
import type { Lazy } from './value.ts';

/** A place that takes a member from something: `a.name`, `a['name']`, `{ name } = a`. */
export interface Access {
  /** The whole expression, or for a pattern or an import the target that gets the member. */
  node: SyntaxNode;
  /** The `a`, if it is written right there. */
  receiver?: SyntaxNode;
  receivers: Lazy;
}

export function accessAt(name: SyntaxNode): Access | undefined {
  const key = name.type === 'string_fragment' ? (name.parent as SyntaxNode) : name;
  const holder = key.parent;
  if (!holder) return undefined;
  if (
    key.role === 'property' ||
    (key.role === 'index' && key !== name) ||
    (holder.type === 'nested_type_identifier' && key.role === 'name')
  ) {
    const receiver = holder.children[0];
    return { node: holder, receiver, receivers: () => valuesOf(receiver) };
  }
  const isPatternKey =
    key.type === 'shorthand_property_identifier_pattern' || (key.role === 'key' && holder.type === 'pair_pattern');
  if (isPatternKey) {
    const pattern = key.above(({ type }) => type === 'object_pattern') as SyntaxNode;
    const target = holder.type === 'pair_pattern' ? (holder.field('value') ?? key) : key;
    return { node: target.field('left') ?? target, receivers: () => valuesBoundTo(pattern) };
  }
  // A named import of what `module.exports = { name }` holds.
  const source = holder.type === 'import_specifier' && key.role === 'name' ? importAt(key) : undefined;
  const file = source && moduleLoadedBy(source.statement);
  if (!file?.text.includes('module.exports') || exported(file, key.text).length > 0) return undefined;
  return { node: holder.field('alias') ?? key, receivers: () => valuesOfModule(file) };
}

/** True for the target of a destructuring or an import, which only gives the member a new name. */
export function isNewName(node: SyntaxNode): boolean {
  const holder = node.parent?.type ?? '';
  const isTarget = holder.endsWith('_pattern') && node.role !== 'right' && /identifier/.test(node.type);
  return isTarget || (holder === 'import_specifier' && !node.file.path.endsWith('.vue'));
}
