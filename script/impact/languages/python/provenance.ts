// Tells from imports and text alone where a name comes from, which spares parsing.
import { oncePer, remember } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { valuesOf } from './expressions.ts';
import { fileOf, findModule, type Import, type ModulePath, submodule } from './imports.ts';
import { moduleOf, PYTHON_FILES } from './module.ts';
import { lastName } from './nodes.ts';
import { isBoundInFile } from './scopes.ts';

const CONSTRUCTION = /^\w+(?:: *[\w.]+)? *= *(?:\w+\.)*([A-Z]\w*)\(/;

/** False if the file's `name`, or its `module.name`, surely is not defined in `home`. */
export function mayComeFrom(home: SourceFile, dotted: string, file: SourceFile): boolean {
  const [head, name, deeper] = dotted.split('.');
  if (name && holdsAsValue(home, file)) return true;
  const offers = (module: ModulePath | undefined, member: string): boolean => {
    const source = module && fileOf(module);
    return !!source && (source === home || importsNamed(member, source).length > 0);
  };
  return importsNamed(head, file).some((imported) => {
    const { member } = imported;
    const module = findModule(imported.module, file);
    if (!module || deeper || member === '*') return !!module;
    if (!name || !member) return offers(module, name ?? member ?? '');
    const text = fileOf(module)?.text ?? '';
    return text.includes(member) || text.includes('*') || offers(submodule(module, member), name);
  });
}

/** As in `store = s3 if remote else disk`, after which any expression may stand for the module. */
function holdsAsValue(home: SourceFile, file: SourceFile): boolean {
  const stem = home.path.match(/(\w+)(\/__init__)?\.py$/)?.[1];
  const source = moduleOf(file);
  return source.imports.some(
    ({ name, module, member = module.split('.').at(-1) }) =>
      member === stem &&
      source.offsetsOf(name).some((offset) => file.text[offset + name.length] !== '.' && !source.isImport(offset)),
  );
}

function importsNamed(bound: string | undefined, file: SourceFile): Import[] {
  return moduleOf(file).imports.filter(({ name }) => name === bound || name === '*');
}

/** The file that holds every origin of an imported name, if that module just sets it to a new object. */
export function fileThatMakes(node: SyntaxNode | undefined): SourceFile | undefined {
  const { module, name } = (node && importedAs(node)) ?? {};
  const file = module && fileOf(module);
  if (!file || !name) return undefined;
  const [first = 0, ...later] = moduleOf(file).offsetsOf(name);
  const [, callee] = (file.text[first - 1] === '\n' && file.text.slice(first).match(CONSTRUCTION)) || [];
  const isSetAgain = later.some((offset) => !/[.),]/.test(file.text.charAt(offset + name.length)));
  return callee && !isSetAgain && !isFunctionName(callee, file.codebase) ? file : undefined;
}

function importedAs(node: SyntaxNode): { module?: ModulePath; name?: string } | undefined {
  if (node.type === 'attribute') {
    const [module, other] = valuesOf(node.children[0]);
    return module?.kind === 'module' && !other ? { module, name: lastName(node) } : undefined;
  }
  const [imported, other] = moduleOf(node.file).imports.filter(({ name }) => name === node.text);
  if (!imported || other || isBoundInFile(node)) return undefined;
  return { module: findModule(imported.module, node.file), name: imported.member };
}

const functionNames = oncePer((_: Codebase) => new Map<string, boolean>());

/** A factory may be named like a class. */
function isFunctionName(name: string, codebase: Codebase): boolean {
  const definition = new RegExp(String.raw`\b(def|as)\s+${name}\b`);
  return remember(functionNames(codebase), name, () =>
    codebase.search(PYTHON_FILES, name).some(({ text }) => definition.test(text)),
  );
}
