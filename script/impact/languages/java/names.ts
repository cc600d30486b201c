// What a name, simple or dotted, stands for: a variable, a type or a package.
import type { SyntaxNode } from '../../syntax.ts';
import { oncePerNode } from './cycles.ts';
import { typeOf } from './expressions.ts';
import type { JavaField } from './field.ts';
import { lambdaParameterType } from './lambdas.ts';
import { jdkType } from './libraries.ts';
import { fieldOf, seenThrough } from './members.ts';
import { enclosingClass } from './places.ts';
import { declaredType, typeCalled, typeFrom, typeInside } from './type-names.ts';
import {
  asSupertype,
  foreignType,
  isForeign,
  isUnknown,
  type JavaType,
  libraryAncestors,
  namedType,
  superclassOf,
  typeOfClass,
  UNKNOWN,
  upperBounds,
} from './types.ts';
import { variableAt } from './variables.ts';

export interface Meaning {
  type: JavaType;
  /** A type's or a package's name rather than a value. A name that nothing declares counts as one. */
  isTypeName?: boolean;
  field?: JavaField;
}

export const meaningOf = oncePerNode<Meaning>(
  (node) => {
    if (node.type === 'identifier') return simpleMeaning(node);
    if (node.type === 'field_access') return qualifiedMeaning(node);
    return /type(_identifier)?$/.test(node.type) ? { type: typeFrom(node), isTypeName: true } : { type: typeOf(node) };
  },
  () => ({ type: UNKNOWN }),
);

function simpleMeaning(node: SyntaxNode): Meaning {
  const { local, field, owner } = variableAt(node) ?? {};
  if (local) return { type: typeOfLocal(local) };
  if (field && owner) return { type: seenThrough(typeOfClass(owner), field.cls, field.type), field };
  const type = typeCalled(node.text, node);
  if (type) return { type, isTypeName: true };
  const cls = enclosingClass(node);
  const mayBeInherited = cls && /^[a-z]/.test(node.text) && node.parent?.type !== 'field_access';
  return mayBeInherited
    ? { type: foreignType(libraryAncestors(cls)) }
    : { type: namedType(node.text), isTypeName: true };
}

function qualifiedMeaning(node: SyntaxNode): Meaning {
  const [object, name] = [node.field('object'), node.field('field')];
  if (!object || !name) return { type: UNKNOWN };
  const { type, isTypeName } = meaningOf(object);
  if (name.type === 'this') return { type: type.cls ? typeOfClass(type.cls) : type };
  if (type.dimensions > 0) return { type: namedType('int') };
  for (const owner of isForeign(type) ? type.args : upperBounds(type)) {
    const field = owner.cls && fieldOf(owner.cls, name.text);
    if (field) return { type: seenThrough(owner, field.cls, field.type), field };
  }
  if (isTypeName) return { type: typeInside(type, name.text, node.file), isTypeName };
  return {
    type: isUnknown(type) ? UNKNOWN : foreignType([...type.args, ...(type.cls ? libraryAncestors(type.cls) : [])]),
  };
}

/** The type that `super` has at this place. */
export function superTypeAt(node: SyntaxNode): JavaType {
  const cls = enclosingClass(node);
  return (cls && superclassOf(cls)) ?? jdkType(node.file, 'java.lang.Object');
}

function typeOfLocal(name: SyntaxNode): JavaType {
  const declarator = name.parent as SyntaxNode;
  switch (declarator.type) {
    case 'lambda_expression':
      return lambdaParameterType(declarator, 0);
    case 'inferred_parameters':
      return lambdaParameterType(declarator.parent as SyntaxNode, declarator.children.indexOf(name));
    case 'instanceof_expression':
      return typeFrom(declarator.field('right'));
    case 'catch_formal_parameter':
      return caughtType(declarator.child('catch_type')?.children.map(typeFrom) ?? []);
  }
  const written = declaredType(declarator);
  return /^(var|(lombok\.)?va[lr])$/.test(written.name) ? inferredType(declarator) : written;
}

function caughtType([first = UNKNOWN, ...others]: JavaType[]): JavaType {
  let common: JavaType | undefined = first;
  while (common && !others.every((other) => asSupertype(other, common as JavaType))) {
    common = common.cls && superclassOf(common.cls);
  }
  return common ?? foreignType([]);
}

function inferredType(declarator: SyntaxNode): JavaType {
  const value = declarator.field('value');
  const list = declarator.parent as SyntaxNode;
  if (declarator.type === 'formal_parameter') {
    return lambdaParameterType(list.parent as SyntaxNode, list.children.indexOf(declarator));
  }
  if (declarator.type === 'record_pattern_component') {
    const record = typeFrom(list.parent?.children[0]);
    return record.cls?.fields[list.children.indexOf(declarator)]?.type ?? UNKNOWN;
  }
  const type = value ? typeOf(value) : UNKNOWN;
  if (declarator.type !== 'enhanced_for_statement' || isUnknown(type)) return type;
  if (type.dimensions > 0) return { ...type, dimensions: type.dimensions - 1 };
  return asSupertype(type, jdkType(declarator.file, 'java.lang.Iterable'))?.args[0] ?? foreignType([type]);
}
