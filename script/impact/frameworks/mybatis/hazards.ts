import type { Confidence } from '../../../base/results.ts';
import type { Hazard } from '../../gate-facts.ts';
import { childrenOf, elementsIn, type XmlElement } from '../../xml.ts';
import { unboundedWrites } from '../sql/bounds.ts';
import { partsOf } from '../sql/markup.ts';
import { sqlWords } from '../sql/tokens.ts';
import { expanded, mapperFiles, mappingsMentioning, sqlOf } from './catalogue.ts';
import { isStatement, type Mapping } from './mapping.ts';
import { valuesIn } from './parameters.ts';

const SPLICE = /\$\{\s*([^}]*?)\s*\}/g;
/** What MyBatis Generator's examples and MyBatis-Plus's wrappers put together in Java, from bound values. */
const GENERATED = /^(criterion\.condition|(example\.)?orderByClause|ew\.\w+|@[\w.$]+@\w+)$/;
const HARMLESS_TYPE =
  /(^|\.)(int|long|short|byte|double|float|boolean|Integer|Long|Short|Byte|Double|Float|Boolean|Big\w+)$/;

export function hazardsOf(mapping: Mapping): Hazard[] {
  return [...splices(mapping), ...(isStatement(mapping) ? writes(mapping) : [])];
}

/** Each is reported where it is written, so a fragment's are not repeated for the statements that include it. */
function splices(mapping: Mapping): Hazard[] {
  const { element, declaration } = mapping;
  const passed = elementsIn(element).flatMap(({ name, attributes }) => (name === 'property' ? attributes.value : []));
  const sql = [sqlOf(element), ...passed].join('\n');
  const source = declaration.file.text
    .slice(element.start, element.end)
    .replace(/<!--.*?-->/gs, (comment) => ' '.repeat(comment.length));
  return [...sql.matchAll(SPLICE)].flatMap(({ 0: written, 1: path = '', index }): Hazard[] => {
    if (isIncludeProperty(mapping, path)) return [];
    const at = source.indexOf(written);
    const line = at < 0 ? declaration.line : declaration.file.lineAt(element.start + at);
    const confidence = confidenceOfSplice(mapping, path, sql.slice(0, index), sql.slice(index + written.length));
    return [{ rule: 'sql-injection', subject: `\${${path}}`, line, confidence }];
  });
}

function isIncludeProperty(fragment: Mapping, name: string): boolean {
  if (isStatement(fragment)) return false;
  return mappingsMentioning(fragment.declaration.file.codebase, fragment.id, 'property')
    .flatMap(({ element }) => elementsIn(element))
    .some((element) => element.name === 'property' && element.attributes.name === name);
}

function confidenceOfSplice(mapping: Mapping, path: string, before: string, after: string): Confidence {
  if (GENERATED.test(path)) return 'possible';
  const types = isStatement(mapping) ? valuesIn(mapping).filter((value) => value.path === path) : [];
  const isHarmless =
    types.length > 0 && types.every(({ type }) => HARMLESS_TYPE.test(type.name) || type.cls?.kind === 'enum');
  if (isHarmless) return 'possible';
  // A table's name cannot be bound, and mostly comes from settings or from sharding.
  if (/\b(from|join|into|update|table)\s+[\w.`]*$/i.test(before) || after.startsWith('.')) return 'likely';
  // A whole clause that other mappers splice in as well is the project's own convention.
  const isClause = !/([=<>(,'"%]|\b(like|by|in|and|or|where|select|limit))\s*$/i.test(before);
  const { file } = mapping.declaration;
  const others = mapperFiles(file.codebase).filter((other) => other !== file && other.text.includes(`\${${path}}`));
  return isClause && others.length > 1 ? 'likely' : 'certain';
}

function writes(statement: Mapping): Hazard[] {
  const element = expanded(statement);
  const isBuiltElsewhere =
    [...sqlOf(element).matchAll(SPLICE)].some(([, path = '']) => GENERATED.test(path) && !path.startsWith('@')) ||
    elementsIn(element).some(({ name }) => name === 'include');
  return unboundedWrites(leastSqlOf(element, false), statement.declaration.line).map((hazard) =>
    isBuiltElsewhere ? { ...hazard, confidence: 'possible' } : hazard,
  );
}

/** The SQL when the parameters switch off all that they can. */
function leastSqlOf(element: XmlElement, isInWhere: boolean): string {
  const { name, attributes } = element;
  if (name === 'selectKey' || (name === 'foreach' && isInWhere)) return '';
  if (name === 'if' && attributes.test?.trim() !== 'true') return '';
  if (name === 'choose') return leastOf(childrenOf(element), isInWhere);
  const keyword = /^(where|set)$/.test(name) ? name : (attributes.prefix?.trim().toLowerCase() ?? '');
  const opensWhere = keyword.startsWith('where');
  const parts = partsOf(element).map((part) =>
    typeof part === 'string' ? part : leastSqlOf(part, isInWhere || opensWhere),
  );
  const inner = [...parts, ...complementsIn(element, isInWhere || opensWhere)].join('\n');
  if (opensWhere) return sqlWords(inner).length === 0 ? '' : `${keyword} ${inner.replace(/^\s*(and|or)\b/i, '')}`;
  return [keyword, attributes.open, inner, attributes.suffix ?? attributes.close].join('\n');
}

function leastOf(branches: XmlElement[], isInWhere: boolean): string {
  if (!branches.some(({ name }) => name === 'otherwise')) return '';
  const strength = (sql: string): number => Number(/\S/.test(sql)) + Number(/\bwhere\b/i.test(sql));
  return (
    branches.map((branch) => leastSqlOf(branch, isInWhere)).sort((one, other) => strength(one) - strength(other))[0] ??
    ''
  );
}

/** Of `<if test="id != null">` and `<if test="id == null">`, one always holds. */
function complementsIn(element: XmlElement, isInWhere: boolean): string[] {
  const conditions = childrenOf(element).filter(({ name }) => name === 'if');
  const testOf = ({ attributes }: XmlElement): string => attributes.test?.replace(/\s/g, '') ?? '';
  return conditions.flatMap((one) => {
    const opposite = testOf(one)
      .match(/^[\w.]+!=\w+$/)?.[0]
      .replace('!=', '==');
    const other = conditions.find((each) => testOf(each) === opposite);
    return other
      ? [
          leastOf(
            [one, other].map((each) => ({ ...each, name: 'otherwise' })),
            isInWhere,
          ),
        ]
      : [];
  });
}
