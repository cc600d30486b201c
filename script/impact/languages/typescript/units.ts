import { oncePer } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { shapeOf, stemOf } from './shapes.ts';
import { isSingleFileComponent } from './single-file.ts';
import { rootOf } from './tree.ts';
import { type Shape, Unit } from './unit.ts';

const tableOf = oncePer((file: SourceFile): Map<SyntaxNode, Unit> => {
  const table = new Map<SyntaxNode, Unit>();
  const counts = new Map<string, number>();
  const add = (node: SyntaxNode, shape: Shape, parent?: Unit): Unit => {
    let scope = parent;
    while (shape.kind === 'wiring' && scope?.kind === 'wiring') scope = scope.parent;
    // What is named after its file keeps its key when the file is renamed.
    const isUnnamed = shape.definitions[0] && !/identifier|string|number/.test(shape.definitions[0].type);
    const key = `${scope?.key ?? ''}/${shape.kind} ${isUnnamed ? '' : shape.name}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    const unit = new Unit(node, shape, `${key}#${counts.get(key)}`, parent);
    parent?.children.push(unit);
    for (const part of unit.parts) table.set(part, unit);
    return unit;
  };
  const root = rootOf(file);
  const component = isSingleFileComponent(file)
    ? add(root, { kind: 'value', name: stemOf(root), definitions: [root] })
    : undefined;
  // A template can use all that its script declares, so only a component's named exports stand apart.
  const statements = root.children.filter((statement) => !component || statement.field('declaration'));
  const pending = statements.map((node): [SyntaxNode, Unit?] => [node]).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, parent] = next;
    const shape = shapeOf(node);
    const unit = shape ? add(node, shape, parent) : parent;
    for (const child of node.children.toReversed()) pending.push([child, unit]);
  }
  return table;
});

export function unitsIn(file: SourceFile): Unit[] {
  return [...new Set(tableOf(file).values())];
}

/** The innermost declaration that holds the node. */
export function unitAt(node: SyntaxNode): Unit | undefined {
  const table = tableOf(node.file);
  return table.get(table.has(node) ? node : (node.above((outer) => table.has(outer)) as SyntaxNode));
}
