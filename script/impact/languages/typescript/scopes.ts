import { groupBy, oncePer } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { isClass, isFunction, isParameter, isSignature, parametersOf } from './nodes.ts';

const BLOCKS = new Set(['program', 'statement_block', 'switch_case', 'switch_default', 'for_statement']);
const OTHER_SCOPES = new Set(['for_in_statement', 'catch_clause', 'interface_declaration', 'type_alias_declaration']);
const ONLY_TYPES = new Set(['interface_declaration', 'type_alias_declaration', 'type_parameter']);

/** The names that a pattern binds. */
export function namesIn(pattern: SyntaxNode | undefined): SyntaxNode[] {
  if (!pattern) return [];
  if (pattern.type === 'identifier' || pattern.type === 'shorthand_property_identifier_pattern') return [pattern];
  if (isParameter(pattern)) return namesIn(pattern.field('pattern'));
  if (!pattern.type.endsWith('_pattern')) return [];
  const inner = pattern.field('left') ?? pattern.field('value');
  return inner ? namesIn(inner) : pattern.children.flatMap(namesIn);
}

/** The names that a statement declares. */
export function declaredBy(statement: SyntaxNode): SyntaxNode[] {
  switch (statement.type) {
    case 'lexical_declaration':
    case 'variable_declaration':
      return statement.children.flatMap((declarator) => namesIn(declarator.field('name')));
    case 'export_statement':
    case 'ambient_declaration':
    case 'expression_statement':
      return statement.children.flatMap(declaredBy);
    case 'import_statement':
      return statement.descendants().filter(isImportedName);
    default: {
      const name =
        /_declaration$|^(internal_module|function_signature)$/.test(statement.type) && statement.field('name');
      return name ? [name] : [];
    }
  }
}

function isImportedName(node: SyntaxNode): boolean {
  return node.type === 'identifier' && (node.parent?.field('alias') ?? node) === node;
}

function hoistedInto(block: SyntaxNode): SyntaxNode[] {
  if (!(block.type === 'program' || isFunction(block.parent)) || !block.text.includes('var ')) return [];
  const nested = block.descendants((node) => !isFunction(node) && node.type !== 'expression_statement');
  return nested.filter((node) => node.type === 'variable_declaration' && node.parent !== block).flatMap(declaredBy);
}

const bindingsOf = oncePer((scope: SyntaxNode): Map<string, SyntaxNode[]> => {
  const isSelfNamed = scope.type === 'function_expression' || scope.type === 'class';
  const names = BLOCKS.has(scope.type)
    ? [...scope.children.flatMap(declaredBy), ...hoistedInto(scope)]
    : [
        ...parametersOf(scope).flatMap(namesIn),
        ...namesIn(scope.field('left')),
        ...(scope.field('type_parameters')?.children.flatMap((parameter) => parameter.field('name') ?? []) ?? []),
        ...(isSelfNamed ? scope.children.filter((child) => child.role === 'name') : []),
      ];
  return groupBy(names, (name) => name.text);
});

function isScope(node: SyntaxNode): boolean {
  return BLOCKS.has(node.type) || OTHER_SCOPES.has(node.type) || isFunction(node) || isSignature(node) || isClass(node);
}

/** The nodes that bind a name as seen from `from`. A type and a value may share one name. */
export function lookUp(from: SyntaxNode, name: string = from.text): SyntaxNode[] {
  // A function's own name is bound outside it, whatever its parameters are called.
  const inner =
    from.role === 'name' && /function_(declaration|signature)$/.test(from.parent?.type ?? '')
      ? (from.parent as SyntaxNode)
      : from;
  for (let scope = inner.parent ?? inner; ; scope = scope.parent) {
    const found = isScope(scope) ? bindingsOf(scope).get(name) : undefined;
    if (found) return found;
    if (!scope.parent) return [];
  }
}

/** Of a type and a value with one name, keeps the one that the use means. */
export function meantBy(use: SyntaxNode, definitions: SyntaxNode[]): SyntaxNode[] {
  if (definitions.length < 2 || use.parent?.type.endsWith('_specifier')) return definitions;
  const isType = use.type === 'type_identifier';
  const meant = definitions.filter(({ parent }) => isClass(parent) || ONLY_TYPES.has(parent?.type ?? '') === isType);
  return meant.length > 0 ? meant : definitions;
}

/** True for what is evaluated once, when its module loads. */
export function isModuleLevel(node: SyntaxNode): boolean {
  const repeats = (outer: SyntaxNode): boolean => outer.type === 'class_body' || outer.type === 'for_in_statement';
  return !node.above((outer) => repeats(outer) || (isFunction(outer) && outer.field('name') !== node));
}
