// The compiler accepts a mapper method without a statement. It fails only when it is called.

import type { Seed } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import type { DanglingUse } from '../../gate-facts.ts';
import { classNamed, JAVA_FILE } from '../../languages/java/class-search.ts';
import { overriddenBy, subclassesOf } from '../../languages/java/members.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { libraryAncestors } from '../../languages/java/types.ts';
import { simpleName } from '../../languages/java/unit.ts';
import { callersOf } from '../../languages/java/uses.ts';
import type { Sides } from '../../sides.ts';
import { elementsIn } from '../../xml.ts';
import { annotatedMappingsOf } from './annotated-mappers.ts';
import { expanded, mappingsMentioning } from './catalogue.ts';
import { isStatement, kindOf, type Mapping, referenceIn } from './mapping.ts';
import { chosenName, valuesIn } from './parameters.ts';
import { errorLineOf, XML_FILE, XmlMapping } from './xml-mappers.ts';

export function danglingUses(seeds: Seed[], { head }: Sides): DanglingUse[] {
  return seeds.flatMap(({ declaration, status }) => {
    const isInHead = declaration.file.codebase === head;
    if (declaration instanceof XmlMapping && !isInHead) return usesOfLost(declaration, head);
    if (!(declaration instanceof JavaMethod)) return [];
    if (!isInHead) return usesOfLostParameters(declaration, head);
    return status === 'added' ? unbound(declaration) : [];
  });
}

/** The statements that still read a `@Param` which the method has dropped or renamed. */
function usesOfLostParameters(was: JavaMethod, head: Codebase): DanglingUse[] {
  const names = was.parameters.flatMap((parameter) => chosenName(parameter) ?? []);
  const file = names.length > 0 ? head.file(was.file.path) : undefined;
  const [method, overload] = (file && classNamed(was.cls.qualifiedName, file)?.methodsNamed(was.name)) ?? [];
  if (!method || overload) return [];
  const { parameters, cls } = method;
  // A lone parameter without a name answers to any.
  if (parameters.length === 1 && !parameters.some(chosenName)) return [];
  const lost = names.filter((name) => parameters.every((each) => (chosenName(each) ?? each.name) !== name));
  const inXml = mappingsMentioning(head, cls.name, method.name).filter(
    (mapping) => mapping.namespace === cls.qualifiedName && mapping.id === method.name,
  );
  return [...inXml, ...annotatedMappingsOf(method)]
    .filter((mapping) => isStatement(mapping) && lost.some((name) => reads(mapping, name)))
    .map(({ declaration: { file, line } }) => ({ declaration: was, cause: 'signature', file, line }));
}

function reads(statement: Mapping, name: string): boolean {
  const isBoundInside = elementsIn(expanded(statement)).some(({ attributes }) =>
    [attributes.item, attributes.index, attributes.name].includes(name),
  );
  return !isBoundInside && valuesIn(statement).some(({ path }) => path.split(/[.[]/)[0] === name);
}

function usesOfLost(lost: XmlMapping, head: Codebase): DanglingUse[] {
  const { namespace, id } = lost;
  const candidates = mappingsMentioning(head, simpleName(namespace), id);
  const isSame = (other: Mapping): boolean =>
    other.namespace === namespace && other.id === id && kindOf(other) === kindOf(lost);
  const anyFile = head.file(lost.file.path) ?? head.list(JAVA_FILE)[0];
  // A file that does not parse is reported as such.
  if (!anyFile || candidates.some(isSame) || (XML_FILE.test(anyFile.path) && errorLineOf(anyFile))) return [];
  const shared = { declaration: lost, cause: 'deleted' as const };
  const references = candidates.flatMap((from) => {
    const [reference, { file }] = [referenceIn(from, lost), from.declaration];
    return reference
      ? [{ ...shared, file, line: from instanceof XmlMapping ? file.lineAt(reference.start) : from.declaration.line }]
      : [];
  });
  const mapper = isStatement(lost) ? classNamed(namespace, anyFile) : undefined;
  const methods = mapper?.methodsNamed(id).filter(needsXml) ?? [];
  return [...references, ...methods.map((method) => ({ ...shared, ...placeOf(method) }))];
}

function unbound(method: JavaMethod): DanglingUse[] {
  const { cls, name, file } = method;
  if (!cls.isInterface || !needsXml(method)) return [];
  const statements = mappingsMentioning(file.codebase, cls.name).filter(
    (mapping) => mapping instanceof XmlMapping && mapping.namespace === cls.qualifiedName,
  );
  const isUnbound = statements.length > 0 && statements.every(({ id }) => id !== name);
  const isSettled = statements.every(({ declaration }) => !errorLineOf(declaration.file));
  return isUnbound && isSettled ? [{ declaration: method, cause: 'unimplemented', ...placeOf(method) }] : [];
}

function needsXml(method: JavaMethod): boolean {
  const isImplemented = subclassesOf(method.cls).some((cls) => !cls.isInterface);
  return (
    method.isAbstract && !isImplemented && annotatedMappingsOf(method).length === 0 && overriddenBy(method).length === 0
  );
}

/** A library's base mapper, or the XML of a mapper further down, may supply the statement. */
function placeOf(method: JavaMethod): Pick<DanglingUse, 'file' | 'line' | 'confidence'> {
  const isCalled = callersOf(method).some((use) => use.confidence !== 'possible');
  const mayBeSupplied = libraryAncestors(method.cls).length > 0 || subclassesOf(method.cls).length > 0;
  return {
    file: method.file,
    line: method.line,
    confidence: !isCalled ? 'possible' : mayBeSupplied ? 'likely' : 'certain',
  };
}
