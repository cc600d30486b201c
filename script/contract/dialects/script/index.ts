import { isBuiltin } from 'node:module';
import globals from 'globals';
import { SCRIPT_GLOBAL_TYPES } from '../../../../constants/contract.ts';
import type { Codebase } from '../../../impact/codebase.ts';
import {
  exportsOf,
  followImports,
  importAt,
  moduleLoadedBy,
  specifierOf,
} from '../../../impact/languages/typescript/exports.ts';
import { resolveModule } from '../../../impact/languages/typescript/modules.ts';
import { argumentsOf, isFunction, lastName, partOf } from '../../../impact/languages/typescript/nodes.ts';
import { dependenciesOf, manifestsAbove } from '../../../impact/languages/typescript/projects.ts';
import { declaredBy, lookUp, meantBy, namesIn } from '../../../impact/languages/typescript/scopes.ts';
import { OWN_SCRIPT, parsed, rootOf, SCRIPT } from '../../../impact/languages/typescript/tree.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';
import {
  type Dialect,
  type Import,
  isLiteral,
  type Kind,
  literalsOf,
  type Reference,
  SLASH_COMMENTS,
} from '../dialect.ts';
import { originsOf, referencesIn } from './names.ts';
import { accepts, offersOf } from './offers.ts';

const GLOBALS = [globals.builtin, globals.browser, globals.node, globals.worker];
const TEST_GLOBALS = [globals.jest, globals.vitest, globals.mocha];
const PACKAGE = /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/;

function importsIn(file: SourceFile): Import[] {
  return rootOf(file)
    .descendants()
    .flatMap((node) => {
      const module = /^(import_statement|export_statement|call_expression)$/.test(node.type)
        ? specifierOf(node)
        : undefined;
      const names = node.type === 'call_expression' ? namesIn(node.parent?.field('name')) : declaredBy(node);
      return module === undefined ? [] : [{ node, module, names: names.map(({ text }) => text) }];
    });
}

function newLibrary({ node: { file }, module }: Import, known: Codebase): string | undefined {
  const name = PACKAGE.exec(module)?.[0];
  if (!name || isBuiltin(module) || resolveModule(file, module)) return undefined;
  const manifests = manifestsAbove(file).flatMap(({ path }) => known.file(path) ?? []);
  if (manifests.some((manifest) => [name, `@types/${name}`].some((each) => each in dependenciesOf(manifest))))
    return undefined;
  const users = [...known.read(OWN_SCRIPT), ...known.read(OWN_SCRIPT, 'test')].filter(({ text }) =>
    text.includes(name),
  );
  return users.flatMap(importsIn).some((each) => PACKAGE.exec(each.module)?.[0] === name) ? undefined : name;
}

function kindOf(name: SyntaxNode): Kind | undefined {
  const { file, text, parent } = name;
  if (name.type.endsWith('property_identifier') && name.type !== 'shorthand_property_identifier')
    return memberKind(name);
  if (parent?.type === 'nested_type_identifier' && name.role === 'name') return 'unknown';
  const bindings = lookUp(name);
  if (bindings.length === 0) {
    const isGlobal = [...GLOBALS, ...(file.isTest ? TEST_GLOBALS : [])].some((names) => Object.hasOwn(names, text));
    return isGlobal || SCRIPT_GLOBAL_TYPES.has(text) || isAmbient(name) ? 'unknown' : undefined;
  }
  const [definition, other] = meantBy(
    name,
    bindings.flatMap((binding) => followImports(binding)),
  );
  if (!definition || other) return 'unknown';
  const statement = importAt(definition)?.statement;
  if (statement) return mayGive(statement, importAt(definition)?.imported) ? 'unknown' : undefined;
  const declaration = definition.parent as SyntaxNode;
  if (/^(interface|type_alias)_declaration$/.test(declaration.type)) return 'type';
  const isSameRun = definition.file === file && definition.above(isFunction) === name.above(isFunction);
  const isEarly = declaration.parent?.type === 'lexical_declaration' && name.start < definition.start;
  if (isEarly && isSameRun && !name.above(({ type }) => /^(class_body|export_clause|type_query)$/.test(type)))
    return undefined;
  const value = partOf(declaration, 'value');
  if (isFunction(declaration) && definition.role === 'name') return 'function';
  return declaration.parent?.text.startsWith('const') && isLiteral(value) ? 'constant' : 'unknown';
}

/** Only a member of `this`, in a class that inherits nothing, is known to be missing. */
function memberKind(name: SyntaxNode): Kind | undefined {
  const body =
    name.parent?.field('object')?.type === 'this' ? name.above(({ type }) => type === 'class_body') : undefined;
  if (!body || body.parent?.child('class_heritage')) return 'unknown';
  const defines = (node: SyntaxNode): boolean => node.role !== 'property' || node.parent?.role === 'left';
  return body.descendants().some((node) => node.text === name.text && defines(node)) ? 'unknown' : undefined;
}

/** Declared for the whole project, by a declaration file or by a script that is no module. */
function isAmbient({ file, text }: SyntaxNode): boolean {
  return file.codebase.search(OWN_SCRIPT, text).some((other) => {
    const isModule = /\b(import|export|exports|require)\b/.test(other.text);
    if (other === file || (isModule && !/\bdeclare\s+global\b/.test(other.text))) return false;
    const statements = isModule ? rootOf(other).descendants() : rootOf(other).children;
    return statements.flatMap(declaredBy).some((declared) => declared.text === text);
  });
}

/** For an import that leads to no definition: whether its module could still have the name. */
function mayGive(statement: SyntaxNode, imported: string | undefined): boolean {
  const [module, target] = [specifierOf(statement) as string, moduleLoadedBy(statement)];
  if (target) return !imported || exportsOf(target).stars.length > 0 || /\bexports\b|export\s*=/.test(target.text);
  if (module.startsWith('.')) return /\.\w+(\?.*)?$/.test(module) && !SCRIPT.test(module);
  return true;
}

function avoidsAwait({ node, call }: Reference): boolean {
  const method = node.type === 'member_expression' && call ? lastName(node) : '';
  if (method === 'then') return true;
  const isAwaited = call?.parent?.type === 'await_expression';
  return /^(catch|finally)$/.test(method) && !isAwaited && !isLiteral(argumentsOf(call)[0]);
}

export const script: Dialect = {
  files: SCRIPT,
  literals: literalsOf(SLASH_COMMENTS, /`(?:\\[\s\S]|[^`\\])*`/),
  comments: SLASH_COMMENTS,
  parse: parsed,
  referencesIn,
  prints: ({ node }) => originsOf(node).includes('console.log'),
  avoidsAwait,
  importsIn,
  newLibrary,
  kindOf,
  offersOf,
  accepts,
};
