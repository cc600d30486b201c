// Liquibase change logs. XML, YAML and JSON say the same, so YAML and JSON are read into the shape of XML.
import { type Document, isAlias, isMap, isScalar, isSeq, Pair, parseDocument } from 'yaml';
import { unique } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import { childrenOf, elementsAt, textAt, type XmlElement, xmlOf } from '../../xml.ts';
import { markupFingerprint } from './markup.ts';
import { editsInScript } from './scripts.ts';
import type { Edit } from './table-change.ts';

const TABLE_ATTRIBUTE = /^((old|new|base)?(table|view)Name|(procedure|sequence)Name)$/i;
const MAX_ALIAS_USES = 10_000;
const WITHOUT_EFFECT = /^(comment|rollback|validCheckSum|tagDatabase|set(Table|Column)Remarks|empty|output)$/;

export function isChangeLog(file: SourceFile): boolean {
  return (
    /\.(xml|ya?ml|json)$/.test(file.path) && /<databaseChangeLog\b|^[\s{"]*databaseChangeLog"?\s*:/m.test(file.text)
  );
}

export function readChangeLog(file: SourceFile): { edits: Edit[]; errorLine?: number } {
  const { root, errorLine } = file.path.endsWith('.xml') ? xmlOf(file) : yamlAsXml(file);
  const edits = (root ? childrenOf(root) : []).flatMap((element) => {
    if (element.name !== 'changeSet') return isIncludeOfKnownFile(element, file) ? [] : editsOf(element, file);
    // `dbms` and `context` decide whether the changes run.
    const { dbms, context } = element.attributes;
    return childrenOf(element)
      .flatMap((change) => editsOf(change, file))
      .map((edit) => ({ ...edit, fingerprint: `${dbms} ${context} ${edit.fingerprint}` }));
  });
  return { edits, errorLine };
}

/** The included file is analysed where it is added or changed. */
function isIncludeOfKnownFile({ name, attributes }: XmlElement, from: SourceFile): boolean {
  const included = name === 'include' ? attributes.file?.split(/[/:]/).at(-1) : undefined;
  return !!included && from.codebase.list(/\.(xml|ya?ml|json|sql)$/).some((file) => file.baseName === included);
}

function editsOf(change: XmlElement, file: SourceFile): Edit[] {
  const { name, attributes } = change;
  if (WITHOUT_EFFECT.test(name) || name === 'preConditions') return [];
  const [startLine, endLine] = [file.lineAt(change.start), file.lineAt(change.end - 1)];
  if (name === 'sql') return editsInScript(attributes.sql ?? textAt(change) ?? '', startLine);
  const shared = { fingerprint: markupFingerprint(change, /^remarks$/), startLine, endLine };
  const tables = Object.entries(attributes).filter(([key]) => TABLE_ATTRIBUTE.test(key));
  if (tables.length === 0) return [{ ...shared, aspect: 'unknown', table: name }];
  return tables.map(([, table]) => ({ ...shared, aspect: aspectOf(change), table }));
}

function aspectOf({ name, attributes }: XmlElement): Edit['aspect'] {
  if (/^(insert|update|delete|load\w*Data)$/.test(name)) return 'rows';
  if (/Procedure|Sequence/.test(name)) return 'routine';
  return name === 'createIndex' && attributes.unique !== 'true' ? 'index' : 'structure';
}

function yamlAsXml(file: SourceFile): { root?: XmlElement; errorLine?: number } {
  const document = parseDocument(file.text);
  try {
    // Throws on an alias that has no anchor, holds itself, or multiplies the text without measure.
    JSON.stringify(document.toJS({ maxAliasCount: MAX_ALIAS_USES }));
  } catch {
    return { errorLine: 1 };
  }
  const { contents, errors } = document;
  const log = pairsIn(contents, document).find(({ key }) => String(key) === 'databaseChangeLog');
  const root = log && toElement(log, document);
  for (const changeSet of elementsAt(root, 'changeSet')) {
    changeSet.content = childrenOf(changeSet).flatMap((child) => (child.name === 'changes' ? child.content : child));
  }
  return { root, errorLine: errors[0] && file.lineAt(errors[0].pos[0]) };
}

/** With aliases resolved, and with the pairs that `<<` merges in. */
function pairsIn(written: unknown, document: Document): Pair[] {
  const resolved = (each: unknown): unknown => (isAlias(each) ? each.resolve(document) : each);
  const node = resolved(written);
  if (!isMap(node)) return isSeq(node) ? node.items.flatMap((item) => pairsIn(item, document)) : [];
  const pairs = node.items.map(({ key, value }) => new Pair(key, resolved(value)));
  const merges = pairs.filter(({ key }) => String(key) === '<<');
  const own = pairs.filter((pair) => !merges.includes(pair));
  return unique([...own, ...merges.flatMap(({ value }) => pairsIn(value, document))], ({ key }) => String(key));
}

function toElement({ key, value }: Pair, document: Document): XmlElement {
  const pairs = pairsIn(value, document);
  // In a list, `- sql: …` is a change of its own and not an attribute.
  const attributes = isMap(value) ? pairs.filter((pair) => isScalar(pair.value)) : [];
  const start = isScalar(key) ? (key.range?.[0] ?? 0) : 0;
  return {
    name: String(key),
    attributes: Object.fromEntries(attributes.map((pair) => [String(pair.key), String(pair.value)])),
    content: isScalar(value)
      ? [String(value)]
      : pairs.filter((pair) => !attributes.includes(pair)).map((pair) => toElement(pair, document)),
    start,
    end: (isMap(value) || isSeq(value) || isScalar(value) ? value.range?.[1] : undefined) ?? start + 1,
  };
}
