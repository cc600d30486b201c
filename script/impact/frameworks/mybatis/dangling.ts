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
import { annotatedMappingsOf } from './annotated-mappers.ts';
import { mappingsMentioning } from './catalogue.ts';
import { isStatement, kindOf, type Mapping, referenceIn } from './mapping.ts';
import { errorLineOf, XML_FILE, XmlMapping } from './xml-mappers.ts';

export function danglingUses(seeds: Seed[], { head }: Sides): DanglingUse[] {
  return seeds.flatMap(({ declaration, status }) => {
    const isInHead = declaration.file.codebase === head;
    if (declaration instanceof XmlMapping && !isInHead) return usesOfLost(declaration, head);
    return declaration instanceof JavaMethod && status === 'added' ? unbound(declaration) : [];
  });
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
