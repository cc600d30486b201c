// What an expression stands for, through imports, variables and destructuring.
import { squeezed } from '../../../base/lines.ts';
import { followImports, importAt, specifierOf } from '../../../impact/languages/typescript/exports.ts';
import { calleeOf, callOf, nameText, partOf, unwrap } from '../../../impact/languages/typescript/nodes.ts';
import { lookUp } from '../../../impact/languages/typescript/scopes.ts';
import { occurrencesIn, rootOf } from '../../../impact/languages/typescript/tree.ts';
import type { SourceFile } from '../../../impact/source-file.ts';
import type { SyntaxNode } from '../../../impact/syntax.ts';
import type { Reference } from '../dialect.ts';

const GLOBAL_OBJECT = /^(globalThis|window|global|self)\./;
const withoutScheme = (module: string): string => module.replace(/^node:/, '');

function memberOf(owners: string[], member: string): string[] {
  const isSame = /^(bind|call|apply|default)$/.test(member);
  return owners.map((owner) => (isSame ? owner : `${owner}.${member}`.replace(GLOBAL_OBJECT, '')));
}

/** Only what comes from a global or from a module has such a name. */
export function originsOf(expression: SyntaxNode | undefined, seen: SyntaxNode[] = []): string[] {
  if (!expression || seen.includes(expression)) return [];
  const node = unwrap(expression);
  const from = (inner?: SyntaxNode): string[] => originsOf(inner, [...seen, expression]);
  switch (node.type) {
    case 'identifier':
    case 'shorthand_property_identifier': {
      const bindings = lookUp(node);
      return bindings.length > 0 ? bindings.flatMap((binding) => boundTo(binding, from)) : [node.text];
    }
    case 'member_expression':
    case 'subscript_expression': {
      const [object, key] = [node.field('object'), node.field('property') ?? node.field('index')];
      const spelt = key?.type === 'identifier' ? initialValue(key) : key;
      if (!spelt || (spelt !== key && spelt.type !== 'string')) return [];
      const member = spelt.text.replace(/['"`]/g, '');
      const holder = object?.type === 'identifier' ? initialValue(object) : undefined;
      return holder?.type === 'object' ? from(propertyOf(holder, member)) : memberOf(from(object), member);
    }
    case 'call_expression': {
      const module = specifierOf(node);
      if (module !== undefined) return [withoutScheme(module)];
      return calleeOf(node)?.field('property')?.text === 'bind' ? from(calleeOf(node)) : [];
    }
    case 'ternary_expression':
    case 'binary_expression':
    case 'sequence_expression':
      return node.children.filter(({ role }) => role !== 'condition').flatMap(from);
    default:
      return [];
  }
}

function initialValue(name: SyntaxNode): SyntaxNode | undefined {
  const declaration = lookUp(name)[0]?.parent;
  const value = declaration?.type === 'variable_declarator' ? declaration.field('value') : undefined;
  return value && unwrap(value);
}

function propertyOf(object: SyntaxNode, name: string): SyntaxNode | undefined {
  const property = object.children.find((each) => nameText(each.field('key') ?? each) === name);
  return property?.field('value') ?? property;
}

function boundTo(binding: SyntaxNode, from: (node?: SyntaxNode) => string[]): string[] {
  const imported = importAt(binding);
  if (imported) {
    const module = withoutScheme(specifierOf(imported.statement) as string);
    const member = imported.imported?.replace('module.exports', 'default');
    const definitions = followImports(binding).filter(
      (each) => each.parent?.type === 'variable_declarator' || each.parent?.type === 'object_pattern',
    );
    const aliased = definitions.flatMap((each) => givenTo(each, from));
    return [...(member && member !== 'default' ? [`${module}.${member}`, member] : [module]), ...aliased];
  }
  const assigned = occurrencesIn(binding.file, binding.text).filter(
    (use) =>
      use !== binding &&
      (use.role === 'left' || use.parent?.type.endsWith('_pattern')) &&
      lookUp(use).includes(binding),
  );
  return [binding, ...assigned].flatMap((target) => givenTo(target, from));
}

function givenTo(target: SyntaxNode, from: (node?: SyntaxNode) => string[]): string[] {
  const parent = target.parent as SyntaxNode;
  if (parent.type === 'rest_pattern' && parent.parent?.type === 'object_pattern') return givenTo(parent.parent, from);
  if (parent.type === 'object_pattern') {
    const key = target.field('key') ?? target.field('left') ?? target;
    return memberOf(givenTo(parent, from), nameText(key));
  }
  if (/^(pair|object_assignment|assignment)_pattern$/.test(parent.type)) return givenTo(parent, from);
  if (parent.type.endsWith('assignment_expression')) return from(parent.field('right'));
  return /^(variable_declarator|\w+_parameter)$/.test(parent.type) ? from(parent.field('value')) : [];
}

function isReference(node: SyntaxNode): boolean {
  if (!/^(identifier|shorthand_property_identifier|member_expression|subscript_expression)$/.test(node.type))
    return false;
  const isTarget = node.role === 'left' && node.parent?.type === 'assignment_expression';
  return node.role !== 'object' && !isTarget && !(node.type === 'identifier' && lookUp(node).includes(node));
}

/** The dotted name of an expression without its casts, and that of the member that a variable was given. */
function spellingsOf(expression: SyntaxNode, seen: SyntaxNode[] = []): string[] {
  const node = unwrap(expression);
  const [object, key] = [node.field('object'), node.field('property') ?? node.field('index')];
  if (object && key) return spellingsOf(object, seen).map((owner) => `${owner}.${nameText(key)}`);
  const [binding] = node.type === 'identifier' && !seen.includes(node) ? lookUp(node) : [];
  const pattern = binding?.parent?.type === 'pair_pattern' ? binding.parent : binding;
  const isPart = pattern?.parent?.type === 'object_pattern';
  const value = binding && partOf(isPart ? pattern.parent?.parent : binding.parent, 'value');
  const isName = /^(identifier|this|member_expression)$/.test(value?.type ?? '');
  const member = isPart ? `.${nameText(pattern.field('key') ?? pattern)}` : '';
  const given = value && isName ? spellingsOf(value, [...seen, node]).map((name) => name + member) : [];
  return [squeezed(node.text).replaceAll('?.', '.'), ...given];
}

/** `(0, f)()` calls `f`. */
function callThrough(node: SyntaxNode): SyntaxNode | undefined {
  const { parent } = node;
  return callOf(parent?.type === 'sequence_expression' && parent.children.at(-1) === node ? parent : node);
}

export function referencesIn(file: SourceFile): Reference[] {
  const nodes = rootOf(file).descendants(({ type }) => type !== 'import_statement' && type !== 'type_annotation');
  return nodes.filter(isReference).map((node) => ({
    node,
    names: [...spellingsOf(node), ...originsOf(node)],
    call: callThrough(node),
  }));
}
