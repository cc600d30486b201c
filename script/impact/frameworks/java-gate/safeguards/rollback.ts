// By default a transaction commits when a checked exception leaves it.
import { TRANSACTIONS } from '../../../../../constants/java-gate.ts';
import { unique } from '../../../../base/collections.ts';
import type { Failure, Safeguard } from '../../../gate-facts.ts';
import { type Annotation, hasAnnotation } from '../../../languages/java/annotations.ts';
import { filesMentioning } from '../../../languages/java/class-search.ts';
import type { JavaMethod } from '../../../languages/java/method.ts';
import { typeFrom } from '../../../languages/java/type-names.ts';
import { ancestorsOf, hasUnknownAncestor, type JavaType, namedType } from '../../../languages/java/types.ts';
import { simpleName } from '../../../languages/java/unit.ts';
import type { SyntaxNode } from '../../../syntax.ts';

const ROOTS = ['Exception', 'Throwable'];

export function rollbackOf(
  method: JavaMethod,
  annotation: Annotation,
): Pick<Safeguard, 'rollsBackFor' | 'commitsDespite'> {
  const listed = (...attributes: string[]): string[] =>
    attributes
      .flatMap((attribute) => annotation.values(attribute))
      .map(({ text }) => simpleName(text.replace(/"|\.class$/g, '')));
  // The other libraries' annotations roll back for everything.
  const rollsBackFor =
    annotation.name === 'Transactional' ? listed('rollbackFor', 'rollbackForClassName', 'rollbackOn') : ROOTS;
  const decided = [...rollsBackFor, ...listed('noRollbackFor', 'noRollbackForClassName', 'dontRollbackOn')];
  const surelyWrites = TRANSACTIONS.writingCall.test(method.body?.text ?? '');
  const commitsDespite = thrownBy(method).flatMap(({ type, isSure }): Failure[] => {
    const known = (type.cls ? ancestorsOf(type.cls) : [type]).map(({ name }) => simpleName(name));
    const names = unique([...known, ...ROOTS]);
    if (names.some((name) => TRANSACTIONS.unchecked.test(name) || decided.includes(name))) return [];
    if (filesMentioning(method.file.codebase, 'ALL_EXCEPTIONS').length > 0) return [];
    // A supertype that is not in the source may be unchecked, or be among those listed.
    const isKnown =
      (!!type.cls && !hasUnknownAncestor(type.cls)) ||
      (decided.length === 0 && known.some((name) => TRANSACTIONS.checked.test(name)));
    return [{ names, confidence: isSure && isKnown && surelyWrites ? 'certain' : 'likely' }];
  });
  return { rollsBackFor, commitsDespite };
}

/** `throws Exception` is often written out of habit, so it takes a `throw` to be sure. */
function thrownBy(method: JavaMethod): { type: JavaType; isSure: boolean }[] {
  const declared = method.node.child('throws')?.children.map(typeFrom) ?? [];
  if (hasAnnotation(method, 'SneakyThrows')) declared.push(namedType('Exception'));
  if (declared.length === 0) return [];
  const letsOut = ({ type }: SyntaxNode): boolean => !/^(try_|lambda_|class_body)/.test(type);
  const created = (method.body?.descendants(letsOut) ?? [])
    .filter(({ type, parent }) => type === 'object_creation_expression' && parent?.type === 'throw_statement')
    .map((node) => typeFrom(node.field('type')));
  const isBroad = ({ name }: JavaType): boolean => ROOTS.includes(simpleName(name));
  return [
    ...declared.map((type) => ({ type, isSure: !isBroad(type) })),
    ...(declared.some(isBroad) ? created : []).map((type) => ({ type, isSure: true })),
  ];
}
