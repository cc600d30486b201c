import { LIMITS } from '../../../../constants/limits.ts';
import { oncePer } from '../../../base/collections.ts';
import type { Outline } from '../../analyser.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { mentions } from '../../word-search.ts';
import { exportsOf, importAt, moduleLoadedBy, specifierOf } from './exports.ts';
import { importsOf } from './modules.ts';
import { declaredBy } from './scopes.ts';
import { shapeOf, stemOf } from './shapes.ts';
import { isSingleFileComponent } from './single-file.ts';
import { occurrencesIn, parsed, rootOf, SCRIPT } from './tree.ts';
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

function importTargets(file: SourceFile): Map<string, string> {
  const names = rootOf(file).children.flatMap((node) => (node.type === 'import_statement' ? declaredBy(node) : []));
  return new Map(
    names.map((name) => {
      const { statement, imported } = importAt(name) ?? { statement: name };
      return [name.text, `${moduleLoadedBy(statement)?.path ?? specifierOf(statement)} ${imported}`];
    }),
  );
}

/** Those that use a name which is now imported from elsewhere. */
function reimported(file: SourceFile, before: SourceFile): Unit[] {
  const earlier = importTargets(before);
  const names = [...importTargets(file)].filter(([name, target]) => earlier.get(name) !== target);
  return names
    .flatMap(([name]) => occurrencesIn(file, name))
    .flatMap((node) => (node.role === 'property' ? [] : (unitAt(node) ?? [])));
}

/** Those that are exported no more, though an importer still names them. */
function withdrawn(file: SourceFile, before: SourceFile): Unit[] {
  const lost = [...exportsOf(before).named.keys()].filter((name) => !exportsOf(file).named.has(name));
  const isWanted = (name: string): boolean =>
    importsOf(file).some(({ importer }) => mentions([importer], name).length > 0);
  return unitsIn(file).filter(({ parent, name }) => !parent && lost.includes(name) && isWanted(name));
}

/** Registrations take effect in order, as middleware does. */
function reordered(file: SourceFile, before: SourceFile): Unit[] {
  const [current, earlier] = [file, before].map((each) =>
    unitsIn(each).filter(({ kind, node }) => kind === 'wiring' && node.type === 'call_expression'),
  ) as [Unit[], Unit[]];
  const sharedOf = (units: Unit[], others: Unit[]): Unit[] =>
    units.filter(({ key }) => others.some((other) => other.key === key));
  const order = sharedOf(earlier, current);
  return sharedOf(current, earlier).filter((unit, at) => order[at]?.key !== unit.key);
}

export function outline(file: SourceFile): Outline | undefined {
  if (!SCRIPT.test(file.path) || file.bytes.length > LIMITS.sourceBytes) return undefined;
  return {
    declarations: unitsIn(file),
    reboundSince: (before) =>
      SCRIPT.test(before.path)
        ? [...reimported(file, before), ...reordered(file, before), ...withdrawn(file, before)]
        : [],
    errorNear(lines): number | undefined {
      const { root, errorOffset } = parsed(file);
      if (errorOffset === undefined) return undefined;
      // An error that the parser kept within one declaration leaves the others sound.
      const holder = root.at(errorOffset).above(({ type }) => type === 'ERROR')
        ? undefined
        : unitAt(root.at(errorOffset));
      const isApart =
        holder &&
        holder.endLine < root.endLine &&
        lines.every((line) => line < holder.startLine || line > holder.endLine);
      return isApart ? undefined : file.lineAt(errorOffset);
    },
  };
}
