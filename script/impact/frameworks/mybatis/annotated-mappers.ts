// `@Select`, `@Results` and their kin, read into the shape of mapper XML.

import { oncePer } from '../../../base/collections.ts';
import { Annotation, annotationsCalled } from '../../languages/java/annotations.ts';
import { constantOf } from '../../languages/java/constants.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { argumentsOf } from '../../languages/java/nodes.ts';
import { classesIn } from '../../languages/java/places.ts';
import { typeFrom } from '../../languages/java/type-names.ts';
import { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { type XmlElement, xmlOf } from '../../xml.ts';
import type { Mapping } from './mapping.ts';

const VERBS = ['Select', 'Insert', 'Update', 'Delete'];
export const PROVIDERS = VERBS.map((verb) => `${verb}Provider`);

export const annotatedMappingsOf = oncePer((method: JavaMethod): Mapping[] => {
  if (!method.isAbstract || !method.file.text.includes('ibatis')) return [];
  const [statement] = annotationsCalled(method, ...VERBS, ...PROVIDERS);
  if (!statement) return [];
  const [results] = annotationsCalled(method, 'Results');
  const rows = annotationsCalled(method, 'Result', 'ConstructorArgs', 'Arg', 'TypeDiscriminator');
  const shared = { declaration: method, namespace: method.cls.qualifiedName };
  const resultMap: Mapping = {
    ...shared,
    id: results?.strings('id')[0] ?? `${method.name}-results`,
    element: {
      ...toElement(method.node),
      name: 'resultMap',
      content: [results ?? [], rows].flat().map(({ node }) => toElement(node)),
    },
  };
  const hasResults = resultMap.element.content.length > 0;
  const references = annotationsCalled(method, 'ResultMap').flatMap((annotation) => annotation.strings('value'));
  const keys = annotationsCalled(method, 'Options', 'SelectKey').flatMap((each) => each.strings('keyProperty'));
  const element: XmlElement = {
    ...toElement(method.node),
    name: statement.name.replace('Provider', '').toLowerCase(),
    attributes: { resultMap: String(hasResults ? resultMap.id : references), keyProperty: String(keys) },
    content: VERBS.includes(statement.name) ? contentOf(statement) : [],
  };
  return [{ ...shared, id: method.name, element }, ...(hasResults ? [resultMap] : [])];
});

export function annotatedMappingsIn(file: SourceFile): Mapping[] {
  if (!file.holds(/@(Select|Insert|Update|Delete)/)) return [];
  return classesIn(file).flatMap((cls) => cls.writtenMethods.flatMap(annotatedMappingsOf));
}

function contentOf(statement: Annotation): XmlElement['content'] {
  const sql = statement.strings('value').join(' ').trim();
  if (!sql.startsWith('<script>')) return [sql];
  const { codebase, path } = statement.node.file;
  return xmlOf(new SourceFile(codebase, path, { text: () => sql, bytes: () => undefined })).root?.content ?? [];
}

/** An annotation's plain values become attributes, and the annotations inside it become children. */
function toElement(node: SyntaxNode): XmlElement {
  const element: XmlElement = { name: 'result', attributes: {}, content: [], start: node.start, end: node.end };
  for (const given of argumentsOf(node)) {
    const attribute = given.field('key')?.text ?? 'value';
    for (const value of new Annotation(node).values(attribute)) {
      const text = value.type === 'class_literal' ? typeFrom(value.children[0]).name : constantOf(value);
      if (value.type === 'annotation') element.content.push(toElement(value));
      else element.attributes[attribute] = text ?? value.text;
    }
  }
  return element;
}
