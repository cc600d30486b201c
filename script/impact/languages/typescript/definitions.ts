import { oncePer } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { autoImported } from './auto-imports.ts';
import { decorationAt } from './decorations.ts';
import { valuesOf } from './evaluate.ts';
import { DEFAULT, exported, followImports, importAt, moduleLoadedBy, specifierOf, WHOLE } from './exports.ts';
import { valuesOfAccess, valuesOfMember } from './members.ts';
import { isClass, isFunction, isParameter, isSignature, nameText, partOf } from './nodes.ts';
import { valuesOfParameter } from './parameters.ts';
import { isModuleLevel, lookUp, meantBy } from './scopes.ts';
import { assignmentsIn, rootOf } from './tree.ts';
import { valuesOfType } from './types.ts';
import { declaredOrActual, type Frame, givenIn, itemAt, itemsOf, orElse, type Value } from './value.ts';

/** What an identifier refers to, through any imports. */
export const definitionsOf = oncePer((name: SyntaxNode): SyntaxNode[] => {
  if (importAt(name)) return followImports(name);
  const bindings = lookUp(name);
  if (bindings.length === 0) return autoImported(name);
  return meantBy(
    name,
    bindings.flatMap((binding) => followImports(binding)),
  );
});

export function valuesOfModule(file: SourceFile): Value[] {
  const whole = exported(file, WHOLE).flatMap((definition) => valuesOfDefinition(definition));
  return [...whole, { kind: 'module', file }];
}

export function valuesOfDefinition(definition: SyntaxNode, outerFrame?: Frame): Value[] {
  const frame = outerFrame && isModuleLevel(definition) ? undefined : outerFrame;
  const source = importAt(definition);
  if (source) return valuesOfImport(source.statement, source.imported);
  const holder = definition.parent;
  if (!holder) return [{ kind: 'object', node: definition }];
  if (definition.type === 'export_statement') return valuesOf(definition.children.at(-1));
  if (holder.type === 'arguments') return valuesOf(decorationAt(definition)?.value);
  if (definition.type === 'assignment_expression') return valuesOf(definition);
  if (definition.type === 'shorthand_property_identifier') return valuesOf(definition, frame);
  if (definition.role === 'name' && (isFunction(holder) || isSignature(holder))) {
    return [{ kind: 'function', node: holder, frame }];
  }
  if (isClass(holder) || /^(enum_declaration|internal_module)$/.test(holder.type)) {
    return [{ kind: 'class', node: holder, frame }];
  }
  if (holder.type === 'member_expression') return valuesOf(holder.parent?.field('right'), frame);
  return valuesBoundTo(definition, frame);
}

function valuesOfImport(statement: SyntaxNode, imported?: string): Value[] {
  const file = moduleLoadedBy(statement);
  const all: Value[] = file ? valuesOfModule(file) : [{ kind: 'library', path: specifierOf(statement) ?? '' }];
  return !imported || imported === DEFAULT || imported === WHOLE ? all : valuesOfMember(all, imported);
}

/** The values of a name or a pattern, from what stands around it. */
export function valuesBoundTo(target: SyntaxNode, frame?: Frame): Value[] {
  const holder = target.parent as SyntaxNode;
  switch (holder.type) {
    case 'object_pattern':
      return valuesOfAccess(valuesBoundTo(holder, frame), (target.field('left') ?? target).text, target);
    case 'pair_pattern':
      return valuesOfMember(valuesBoundTo(holder.parent as SyntaxNode, frame), nameText(holder.children[0] ?? target));
    case 'assignment_pattern':
    case 'object_assignment_pattern':
      return orElse(valuesBoundTo(holder, frame), () => valuesOf(holder.field('right'), frame));
    case 'rest_pattern':
      return valuesBoundTo(holder.parent?.type.endsWith('_pattern') ? holder.parent : holder, frame);
    case 'array_pattern': {
      const hasHoles = /[[,]\s*,/.test(holder.text);
      const lists = valuesBoundTo(holder, frame);
      return hasHoles ? itemsOf(lists) : itemAt(lists, holder.children.indexOf(target));
    }
    case 'for_in_statement':
      return givenIn(frame, holder) ?? itemsOf(valuesOf(holder.field('right'), frame));
    case 'arrow_function':
      return valuesOfParameter(target, frame);
    default:
      return isParameter(holder) ? valuesOfParameter(holder, frame) : valuesOfVariable(target, holder, frame);
  }
}

function valuesOfVariable(name: SyntaxNode, holder: SyntaxNode, frame?: Frame): Value[] {
  const initial = partOf(holder, 'value');
  if (initial && (initial.type === 'object' || isFunction(initial)) && initial.children.length > 0) {
    return valuesOf(initial, frame);
  }
  return declaredOrActual(valuesOfType(holder.field('type'), frame), () =>
    [holder.field('value'), ...laterValues(name, holder)].flatMap((value) => valuesOf(value, frame)),
  );
}

/** The right sides of `name = x` for a variable, and of `this.name = x` for a field. */
function laterValues(name: SyntaxNode, holder: SyntaxNode): (SyntaxNode | undefined)[] {
  const isField = holder.type === 'public_field_definition';
  const isMutable = holder.type === 'variable_declarator' && !name.file.text.startsWith('const', holder.parent?.start);
  if (!name.type.endsWith('identifier') || !(isField || isMutable)) return [];
  const scope = name.above(isField ? isClass : isFunction) ?? rootOf(name.file);
  return assignmentsIn(scope, name.text).flatMap((use) => {
    const target = isField ? use.parent : use;
    if (target?.role !== 'left' || target.parent?.type !== 'assignment_expression') return [];
    const isSame = isField
      ? target.field('object')?.type === 'this' && use.above(isClass) === name.above(isClass)
      : lookUp(use).includes(name);
    return isSame ? target.parent.field('right') : [];
  });
}
