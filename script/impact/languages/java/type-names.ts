// From a type as written to the type that it means there.
import { oncePer, remember } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { JavaClass } from './class.ts';
import { classNamed, secondaryClass, topLevelClass } from './class-search.ts';
import { isLibraryFile, libraryClassCalled } from './libraries.ts';
import { memberClass } from './members.ts';
import { classAt, isClassNode, topLevelClasses } from './places.ts';
import { type JavaType, namedType, rawType, UNKNOWN, variableType } from './types.ts';
import { unitOf } from './unit.ts';

export function typeFrom(node: SyntaxNode | undefined): JavaType {
  return node ? writtenType(node) : UNKNOWN;
}

const writtenType = oncePer((node: SyntaxNode): JavaType => {
  const [first, last] = [node.children[0], node.children.at(-1)];
  switch (node.type) {
    case 'type_identifier':
    case 'identifier':
      return typeCalled(node.text, node) ?? namedType(node.text);
    case 'scoped_type_identifier':
    case 'scoped_identifier':
      return typeInside(typeFrom(first), last?.text ?? '', node.file);
    case 'generic_type':
      return { ...typeFrom(first), args: last?.children.map(typeFrom) ?? [] };
    case 'array_type':
      return withDimensions(typeFrom(first), last);
    case 'annotated_type':
      return typeFrom(last);
    // Both `? extends T` and `? super T` offer T's members, to a result and to a lambda.
    case 'wildcard':
      return last && !last.type.endsWith('annotation') ? typeFrom(last) : UNKNOWN;
    default:
      return namedType(node.text);
  }
});

function withDimensions(type: JavaType, brackets: SyntaxNode | undefined, more = 0): JavaType {
  const added = more + (brackets?.text.match(/\[/g)?.length ?? 0);
  return added > 0 ? { ...type, dimensions: type.dimensions + added } : type;
}

/** The written type of a variable, given the node that holds its name. */
export function declaredType(declarator: SyntaxNode): JavaType {
  const declaration = (declarator.type === 'variable_declarator' ? declarator.parent : declarator) as SyntaxNode;
  const written = declaration.field('type') ?? declaration.children.find((child) => child.type !== 'modifiers');
  return withDimensions(
    typeFrom(written),
    declarator.field('dimensions'),
    Number(declaration.type === 'spread_parameter'),
  );
}

/** `outer.name`, where `outer` is a type, or a package that was taken for a library type. */
export function typeInside(outer: JavaType, name: string, from: SourceFile): JavaType {
  const cls = outer.cls ? memberClass(outer.cls, name) : topLevelClass(outer.name, name, from);
  return cls ? rawType(cls) : namedType(`${outer.name}.${name}`);
}

/** What a simple name means as a type at this place, or nothing if no scope or import declares it. */
export function typeCalled(name: string, place: SyntaxNode): JavaType | undefined {
  for (let inner = place, scope = place.parent; scope; inner = scope, scope = scope.parent) {
    const declaresTypes = scope.type.endsWith('_declaration');
    const variable =
      declaresTypes && scope.field('type_parameters')?.children.find((node) => variableName(node) === name);
    if (variable) return variableType(variable, name);
    let cls: JavaClass | undefined;
    if (isClassNode(scope)) {
      // A class's inherited members are not in scope in its own header, which also keeps this from looping.
      const isInside = inner.role === 'body' || scope.type === 'class_body';
      cls = isInside
        ? memberClass(classAt(scope), name)
        : classAt(scope).nested.find((each) => each.name === name && inner.role === 'parameters');
    } else if (scope.type === 'block' || scope.type === 'constructor_body') {
      const local = scope.children.find((node) => isClassNode(node) && node.field('name')?.text === name);
      cls = local && classAt(local);
    }
    if (cls) return rawType(cls);
  }
  return typeInFile(name, place.file);
}

function variableName(typeParameter: SyntaxNode): string | undefined {
  return typeParameter.child('type_identifier')?.text;
}

const fileScopes = oncePer((_: SourceFile) => new Map<string, JavaType | undefined>());

export function typeInFile(name: string, file: SourceFile): JavaType | undefined {
  return remember(fileScopes(file), name, () => {
    const own = topLevelClasses(file).find((cls) => cls.name === name);
    if (own) return rawType(own);
    const imported = unitOf(file).imports.get(name);
    const cls = imported ? classNamed(imported, file) : implicitlyImported(name, file);
    return cls ? rawType(cls) : imported ? namedType(imported) : undefined;
  });
}

function implicitlyImported(name: string, file: SourceFile): JavaClass | undefined {
  const { packageName, wildcardImports, staticImports } = unitOf(file);
  if (isLibraryFile(file)) return libraryClassCalled(file.codebase, name);
  const staticOwners = staticImports
    .filter(({ member }) => member === name || member === '*')
    .map(({ owner }) => owner);
  let cls = topLevelClass(packageName, name, file);
  for (const prefix of [...wildcardImports, ...staticOwners]) cls ??= classNamed(`${prefix}.${name}`, file);
  return (
    cls ?? topLevelClass('java.lang', name, file) ?? (/^[a-z]/.test(name) ? undefined : secondaryClass(name, file))
  );
}
