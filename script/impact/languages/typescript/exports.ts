// A definition is the node that names something. What has no name is defined by its `export default` or assignment.
import { oncePer, remember } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { resolveModule } from './modules.ts';
import { argumentsOf, calleeOf, nameText, unwrap } from './nodes.ts';
import { declaredBy, lookUp } from './scopes.ts';
import { isSingleFileComponent } from './single-file.ts';
import { occurrencesIn, rootOf } from './tree.ts';

export const DEFAULT = 'default';
/** The name under which `module.exports = x` and `export = x` are listed. */
export const WHOLE = 'module.exports';

interface Exports {
  /** Definitions, or names that lead to them. */
  named: Map<string, SyntaxNode[]>;
  /** The statements `export * from`. */
  stars: SyntaxNode[];
}

export const exportsOf = oncePer((file: SourceFile): Exports => {
  const { named, stars }: Exports = { named: new Map(), stars: [] };
  const add = (name: string, node: SyntaxNode): unknown => remember(named, name, () => []).push(node);
  const addValue = (name: string, holder: SyntaxNode, value: SyntaxNode): unknown =>
    add(name, unwrap(value).type === 'identifier' ? unwrap(value) : holder);
  for (const statement of rootOf(file).children.filter(({ type }) => type === 'export_statement')) {
    const last = statement.children.find(({ type }) => type !== 'decorator') as SyntaxNode;
    const keywords = file.text.slice(statement.start, last?.start);
    if (!last) continue;
    if (last.role === 'source') stars.push(statement);
    else if (last.type === 'namespace_export') add(last.children[0]?.text ?? DEFAULT, last);
    else if (last.type === 'export_clause') {
      for (const { children } of last.children) add(nameText(children.at(-1) ?? last), children[0] ?? last);
    } else if (last.role !== 'declaration') addValue(last.role === 'value' ? DEFAULT : WHOLE, statement, last);
    else for (const name of declaredBy(last)) add(/export\s+default\b/.test(keywords) ? DEFAULT : name.text, name);
  }
  for (const word of occurrencesIn(file, 'exports')) {
    const object = word.parent?.text === WHOLE ? word.parent : word.type === 'identifier' ? word : undefined;
    const target = object?.role === 'object' ? object.parent : object;
    const value =
      target?.role === 'left' && target.parent?.type === 'assignment_expression' && target.parent.field('right');
    if (!value) continue;
    const name = target.field('property');
    if (target !== object && name) add(name.text, name);
    else if (name) addValue(WHOLE, target.parent as SyntaxNode, value);
  }
  if (isSingleFileComponent(file)) named.set(DEFAULT, [rootOf(file)]);
  return { named, stars };
});

/** The specifier of an import or export statement, or of a call of `require` or `import`. */
export function specifierOf(node: SyntaxNode): string | undefined {
  const isLoad = node.type === 'call_expression' && /^(require|import)$/.test(calleeOf(node)?.text ?? '');
  const given = isLoad ? argumentsOf(node)[0] : (node.child('import_require_clause') ?? node).field('source');
  const source = given?.type === 'array' ? given.children[0] : given;
  const isFixed = source?.type === 'string' || (source?.type === 'template_string' && !source.text.includes('${'));
  return isFixed ? source.text.slice(1, -1) : undefined;
}

export function moduleLoadedBy(node: SyntaxNode): SourceFile | undefined {
  const specifier = specifierOf(node);
  return specifier === undefined ? undefined : resolveModule(node.file, specifier);
}

/** For a name in an import or a re-export: its statement, and the name in the other module unless it takes all. */
export function importAt(name: SyntaxNode): { statement: SyntaxNode; imported?: string } | undefined {
  const holder = name.type === 'namespace_export' ? name : name.parent;
  if (!holder || !/^(import_|namespace_|export_specifier)/.test(holder.type)) return undefined;
  const statement = holder.above(({ type }) => type.endsWith('_statement'));
  if (!statement || specifierOf(statement) === undefined) return undefined;
  if (holder.type.endsWith('_specifier')) return { statement, imported: nameText(holder.children[0] ?? name) };
  return { statement, imported: { import_clause: DEFAULT, import_require_clause: WHOLE }[holder.type] };
}

/** Follows imports and re-exports. A name that leads out of the project, or to a whole module, stands for itself. */
export function followImports(name: SyntaxNode, seen = new Set<SyntaxNode>()): SyntaxNode[] {
  if (seen.has(name)) return [];
  seen.add(name);
  const source = importAt(name);
  if (!source) {
    const bindings = name.type === 'identifier' ? lookUp(name) : [];
    const isBinding = bindings.length === 0 || bindings.includes(name);
    return isBinding ? [name] : bindings.flatMap((binding) => followImports(binding, seen));
  }
  const file = moduleLoadedBy(source.statement);
  const found = file && source.imported ? exported(file, source.imported, seen) : [];
  return found.length > 0 ? found : [name];
}

export function exported(file: SourceFile, name: string, seen = new Set<SyntaxNode>()): SyntaxNode[] {
  const { named, stars } = exportsOf(file);
  const own = named.get(name) ?? (name === DEFAULT ? named.get(WHOLE) : undefined);
  if (own || name === DEFAULT) return own?.flatMap((node) => followImports(node, seen)) ?? [];
  return stars.flatMap((star) => {
    const target = seen.has(star) ? undefined : moduleLoadedBy(star);
    seen.add(star);
    const mayHold = target && (target.text.includes(name) || /export\s*(type\s*)?\*/.test(target.text));
    return mayHold ? exported(target, name, seen) : [];
  });
}

/** True if the definitions' own file exports one of them. */
export function isExported(definitions: SyntaxNode[]): boolean {
  return definitions.some((definition) =>
    [...exportsOf(definition.file).named.values()].flat().some((name) => followImports(name).includes(definition)),
  );
}
