// What a simple name means as a variable: a local, a parameter or a field.
import { groupBy, oncePer } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { JavaClass } from './class.ts';
import { classNamed } from './class-search.ts';
import type { JavaField } from './field.ts';
import { fieldOf } from './members.ts';
import { classAt, isClassNode } from './places.ts';
import { unitOf } from './unit.ts';

export interface Variable {
  /** For a local or a parameter, its name where it is declared. */
  local?: SyntaxNode;
  field?: JavaField;
  /** The class through which the field is seen. */
  owner?: JavaClass;
}

const STATEMENT_SCOPE = /^(block|constructor_body|switch_block|switch_rule|for_statement|lambda_expression)$/;

/** The code in which the name is in scope, if the identifier declares a local. */
function scopeOf(name: SyntaxNode): SyntaxNode | undefined {
  const parent = name.parent as SyntaxNode;
  const isName = name.role === 'name';
  const statementScope = (): SyntaxNode | undefined => name.above((node) => STATEMENT_SCOPE.test(node.type));
  switch (parent.type) {
    case 'variable_declarator':
      if (isName && parent.parent?.type === 'spread_parameter') return parent.parent.parent?.parent;
      return isName && parent.parent?.type === 'local_variable_declaration' ? statementScope() : undefined;
    case 'formal_parameter':
    case 'resource':
      return isName ? parent.parent?.parent : undefined;
    case 'catch_formal_parameter':
    case 'inferred_parameters':
      return parent.parent;
    case 'lambda_expression':
      return name.role === 'parameters' ? parent : undefined;
    case 'enhanced_for_statement':
      return isName ? parent.field('body') : undefined;
    // A pattern's scope follows the flow of control, which never leads beyond the enclosing block.
    case 'instanceof_expression':
      return isName ? (statementScope() ?? parent.parent) : undefined;
    case 'type_pattern':
    case 'record_pattern_component':
      return statementScope() ?? parent.parent;
    default:
      return undefined;
  }
}

const localsOf = oncePer((member: SyntaxNode) => {
  const names = member.descendants((node) => !isClassNode(node)).filter((node) => node.type === 'identifier');
  const locals = names.map((name) => ({ name, scope: scopeOf(name) })).filter(({ scope }) => scope);
  return groupBy(locals, ({ name }) => name.text);
});

export function variableAt(identifier: SyntaxNode): Variable | undefined {
  const { text: name, start } = identifier;
  for (let member = identifier, body = member.parent; body; member = body, body = body.parent) {
    if (!/^(class|interface|enum|annotation_type)_body/.test(body.type)) continue;
    const local = localsOf(member)
      .get(name)
      ?.findLast(
        (each) => each.scope && each.name.start <= start && each.scope.start <= start && start < each.scope.end,
      );
    if (local) return { local: local.name };
    const owner = classAt(isClassNode(body) ? body : (body.above(isClassNode) as SyntaxNode));
    const field = fieldOf(owner, name);
    if (field) return { field, owner };
  }
  // An annotation on a class may name the class's own constants only with their owner, so imports come next.
  for (const owner of staticallyImported(name, identifier)) {
    const field = fieldOf(owner, name);
    if (field) return { field, owner };
  }
  return undefined;
}

/** The classes from which static imports may bring the name, single imports first. */
export function staticallyImported(name: string, place: SyntaxNode): JavaClass[] {
  return [name, '*']
    .flatMap((wanted) => unitOf(place.file).staticImports.filter(({ member }) => member === wanted))
    .flatMap(({ owner }) => classNamed(owner, place.file) ?? []);
}
