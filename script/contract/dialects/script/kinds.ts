import globals from 'globals';
import { SCRIPT_GLOBAL_TYPES } from '../../../../constants/contract.ts';
import {
  exportsOf,
  followImports,
  importAt,
  moduleLoadedBy,
  specifierOf,
} from '../../../impact/languages/typescript/exports.ts';
import { isFunction, partOf } from '../../../impact/languages/typescript/nodes.ts';
import { declaredBy, lookUp, meantBy } from '../../../impact/languages/typescript/scopes.ts';
import { OWN_SCRIPT, rootOf, SCRIPT } from '../../../impact/languages/typescript/tree.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';
import { isLiteral, type Kind } from '../dialect.ts';

const GLOBALS = [globals.vue, globals.builtin, globals.browser, globals.node, globals.worker];
const TEST_GLOBALS = [globals.jest, globals.vitest, globals.mocha];

export function kindOf(name: SyntaxNode): Kind | undefined {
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
