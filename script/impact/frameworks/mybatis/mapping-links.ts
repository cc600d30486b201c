// What a statement, fragment or result map affects.
import type { Confidence } from '../../../base/results.ts';
import type { Link } from '../../analyser.ts';
import { callAt } from '../../languages/java/calls.ts';
import { filesMentioning } from '../../languages/java/class-search.ts';
import { moduleOf } from '../../languages/java/modules.ts';
import { holderOf } from '../../languages/java/places.ts';
import { simpleName } from '../../languages/java/unit.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { linksToCallsOn, linksToMethodOf } from '../persistence/inherited-calls.ts';
import { stringsHolding, textOf } from '../sql/java-strings.ts';
import { mapperOf, mappingsIn, mappingsMentioning, methodsOf } from './catalogue.ts';
import { isStatement, type Mapping, referenceIn } from './mapping.ts';
import { XmlMapping } from './xml-mappers.ts';

const SESSION_METHOD = /^(select(One|List|Map|Cursor)?|insert|update|delete)$/;

export function linkTo({ declaration }: Mapping, confidence: Confidence = 'certain'): Link {
  return { to: declaration, link: 'sql', confidence };
}

export function mappingLinks(mapping: Mapping): Link[] {
  if (/^cache/.test(mapping.element.name)) {
    const selects = mappingsIn(mapping.declaration.file).filter(({ element }) => element.name === 'select');
    return selects.map((select) => linkTo(select));
  }
  if (!isStatement(mapping)) return referrerLinks(mapping);
  return [...referrerLinks(mapping), ...methodLinks(mapping), ...sessionLinks(mapping)];
}

function referrerLinks(target: Mapping): Link[] {
  const { file } = target.declaration;
  const candidates = mappingsMentioning(file.codebase, simpleName(target.namespace), target.id);
  const hasOwnCopy = (other: SourceFile): boolean =>
    candidates.some(
      ({ declaration, namespace, id }) =>
        namespace === target.namespace && id === target.id && moduleOf(declaration.file) === moduleOf(other),
    );
  return candidates.flatMap((from) => {
    const reference = referenceIn(from, target);
    const other = from.declaration.file;
    // Services of one repository can each hold a copy of the same namespace.
    if (!reference || (moduleOf(other) !== moduleOf(file) && hasOwnCopy(other))) return [];
    return [{ ...linkTo(from), line: from instanceof XmlMapping ? other.lineAt(reference.start) : undefined }];
  });
}

function methodLinks(statement: Mapping): Link[] {
  const mapper = statement instanceof XmlMapping ? mapperOf(statement) : undefined;
  if (!mapper) return [];
  const methods = methodsOf(statement);
  if (methods.length === 0) return linksToCallsOn(mapper, (name) => name === statement.id, 'sql');
  return methods.flatMap((method) => linksToMethodOf(mapper, method, 'sql'));
}

/** Calls such as `session.selectList("shop.OrderMapper.findOpen")`. */
function sessionLinks(statement: Mapping): Link[] {
  const { id, declaration } = statement;
  return filesMentioning(declaration.file.codebase, id)
    .filter((file) => file.text.includes(`${id}"`))
    .flatMap((file) => stringsHolding(file, id))
    .flatMap((sum): Link[] => {
      const [to, confidence] = [holderOf(sum), confidenceOfId(sum, statement)];
      return to && confidence ? [{ to, link: 'sql', confidence, line: sum.line }] : [];
    });
}

function confidenceOfId(sum: SyntaxNode, { namespace, id }: Mapping): Confidence | undefined {
  const text = textOf(sum);
  if (text === `${namespace}.${id}`) return 'certain';
  if (text.replace(/^[?.]+/, '') !== id) return undefined;
  const call = sum.above(
    (node) => node.type === 'method_invocation' && SESSION_METHOD.test(node.field('name')?.text ?? ''),
  );
  if (!call || !/SqlSession/.test(callAt(call).receiver.name + sum.file.text)) return undefined;
  // MyBatis takes a bare id if it is unique. With a computed namespace, the DAO is mostly named after it.
  const isBare = text === id && sum.parent?.parent === call;
  const subject = simpleName(namespace).replace(/(Mapper|Dao)$/i, '');
  return isBare || sum.file.baseName.startsWith(subject) ? 'likely' : 'possible';
}
