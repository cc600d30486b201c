import { oncePer, unique } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { JavaClass } from './class.ts';
import { jdkType } from './libraries.ts';
import { typeFrom } from './type-names.ts';
import { simpleName } from './unit.ts';

export interface JavaType {
  /** Qualified, unless it is a library type that a wildcard imports. */
  name: string;
  /** Absent for primitives, and for library types of which only the name is known. */
  cls?: JavaClass;
  args: JavaType[];
  dimensions: number;
  /** For a type variable, the type parameter that declares it. */
  variable?: SyntaxNode;
}

/** Type arguments by the type parameter that they stand for. */
export type Bindings = Map<SyntaxNode, JavaType>;

export function namedType(name: string, args: JavaType[] = []): JavaType {
  return { name, args, dimensions: 0 };
}

export const UNKNOWN = namedType('<unknown>');
export const NULL = namedType('<null>');
export const VOID = namedType('void');
const FOREIGN = '<foreign>';

/**
 * What an undeclared library method returns. A library can only hand back a project's type that was handed to it,
 * so the type remembers, as its arguments, the project types among its inputs.
 */
export function foreignType(inputs: JavaType[]): JavaType {
  return namedType(
    FOREIGN,
    unique(inputs.flatMap(projectTypesIn), (type) => type.cls),
  );
}

export function isForeign(type: JavaType): boolean {
  return type.name === FOREIGN;
}

export function isUnknown(type: JavaType): boolean {
  return type.name === UNKNOWN.name;
}

export function isVague(type: JavaType): boolean {
  return isUnknown(type) || isForeign(type);
}

/** The type itself and its arguments at any depth, as far as the project declares them. */
export function projectTypesIn(type: JavaType): JavaType[] {
  const bound = type.variable ? upperBounds(type).map((each) => ({ ...each, args: [] })) : [type];
  const own = bound.filter((each) => each.cls && !each.cls.isLibrary).map((each) => ({ ...each, dimensions: 0 }));
  return [...own, ...type.args.flatMap(projectTypesIn)];
}

export function rawType(cls: JavaClass): JavaType {
  return { name: cls.qualifiedName, cls, args: [], dimensions: 0 };
}

export function variableType(variable: SyntaxNode, name = variable.text): JavaType {
  return { name, variable, args: [], dimensions: 0 };
}

/** The type of `this` in the class. */
export function typeOfClass(cls: JavaClass): JavaType {
  return { ...rawType(cls), args: cls.typeParameters.map((parameter) => variableType(parameter)) };
}

/** For a type variable its bounds, which may be none; for any other type, that type. */
export function upperBounds(type: JavaType, depth = 0): JavaType[] {
  if (!type.variable) return [type];
  // Only broken code has a cycle of bounds.
  const bounds = depth > 8 ? [] : (type.variable.child('type_bound')?.children ?? []).map(typeFrom);
  return bounds.flatMap((bound) => upperBounds({ ...bound, dimensions: type.dimensions }, depth + 1));
}

export function bindingsOf(type: JavaType): Bindings {
  const pairs = type.cls?.typeParameters.map((parameter, at) => [parameter, type.args[at] ?? UNKNOWN] as const);
  return new Map(pairs?.filter(([, argument]) => !isUnknown(argument)));
}

export function substitute(type: JavaType, bindings: Bindings): JavaType {
  const bound = type.variable && bindings.get(type.variable);
  if (bound) return type.dimensions ? { ...bound, dimensions: bound.dimensions + type.dimensions } : bound;
  return type.args.length > 0 ? { ...type, args: type.args.map((argument) => substitute(argument, bindings)) } : type;
}

const resolving = new Set<JavaClass>();

const writtenSupertypes = oncePer((cls: JavaClass): JavaType[] => {
  const { node } = cls;
  if (cls.generatedName) return [];
  if (!cls.name) {
    return [node.parent?.type === 'enum_constant' && cls.cls ? rawType(cls.cls) : typeFrom(node.parent?.field('type'))];
  }
  const clauses = node.children.filter((child) =>
    /^(superclass|super_interfaces|extends_interfaces)$/.test(child.type),
  );
  const written = clauses.flatMap((clause) => (clause.child('type_list') ?? clause).children).map(typeFrom);
  return cls.kind === 'enum' ? [jdkType(cls.file, 'java.lang.Enum', rawType(cls)), ...written] : written;
});

/** The superclass, if one is written, and then the interfaces. */
export function directSupertypes(cls: JavaClass): JavaType[] {
  // Resolving a supertype's name can ask for the members that this very class inherits.
  if (resolving.has(cls)) return [];
  resolving.add(cls);
  try {
    return writtenSupertypes(cls);
  } finally {
    resolving.delete(cls);
  }
}

export function superclassOf(cls: JavaClass): JavaType | undefined {
  return cls.node.field('superclass') || !cls.name || cls.kind === 'enum' ? directSupertypes(cls)[0] : undefined;
}

/** The class's own type and all its supertypes in terms of its type parameters: classes first, nearest first. */
export const ancestorsOf = oncePer((cls: JavaClass): JavaType[] => {
  const found = new Map<unknown, JavaType>([[cls, typeOfClass(cls)]]);
  for (const type of found.values()) {
    for (const parent of type.cls ? directSupertypes(type.cls) : []) {
      const key = parent.cls ?? parent.name;
      if (!found.has(key)) found.set(key, substitute(parent, bindingsOf(type)));
    }
  }
  const [own, ...inherited] = [...found.values()] as [JavaType, ...JavaType[]];
  return [
    own,
    ...inherited.filter((type) => !type.cls?.isInterface),
    ...inherited.filter((type) => type.cls?.isInterface),
  ];
});

export function isSameClass(one: JavaType, other: JavaType): boolean {
  if (one.cls && other.cls) return one.cls === other.cls;
  if (one.variable || other.variable) return one.variable === other.variable;
  const isQualified = one.name.includes('.') && other.name.includes('.');
  return (
    one.name === other.name ||
    (!isQualified && !one.cls && !other.cls && simpleName(one.name) === simpleName(other.name))
  );
}

/** The type seen as one of its supertypes, with the arguments that it gives that supertype. */
export function asSupertype(type: JavaType, target: JavaType): JavaType | undefined {
  if (isSameClass(type, target)) return type;
  for (const bound of upperBounds(type)) {
    if (isSameClass(bound, target)) return bound;
    const ancestor = bound.cls && ancestorsOf(bound.cls).find((each) => isSameClass(each, target));
    if (ancestor) return substitute(ancestor, bindingsOf(bound));
  }
  return undefined;
}

export function isSubclass(cls: JavaClass, ancestor: JavaClass): boolean {
  return ancestorsOf(cls).some((type) => type.cls === ancestor);
}

/** The ancestor with one of these simple names, such as a library's `BaseMapper<Order>`. */
export function ancestorCalled(cls: JavaClass, ...names: string[]): JavaType | undefined {
  return ancestorsOf(cls).find((type) => type.cls !== cls && names.includes(simpleName(type.name)));
}

/** The supertypes whose members are not all known. */
export function libraryAncestors(cls: JavaClass): JavaType[] {
  return ancestorsOf(cls).filter((type) => !type.cls || type.cls.isLibrary);
}

/** Whether the class may inherit members that no source or declared library shows. */
export function hasUnknownAncestor(cls: JavaClass): boolean {
  return ancestorsOf(cls).some((type) => !type.cls);
}
