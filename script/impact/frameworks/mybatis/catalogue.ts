// Finds mappings by the words that their files hold.
import { oncePer, unique } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { classNamed, filesMentioning } from '../../languages/java/class-search.ts';
import { visibleMethods } from '../../languages/java/members.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { simpleName } from '../../languages/java/unit.ts';
import type { SourceFile } from '../../source-file.ts';
import { mentions } from '../../word-search.ts';
import type { XmlElement } from '../../xml.ts';
import { partsOf } from '../sql/markup.ts';
import { annotatedMappingsIn } from './annotated-mappers.ts';
import { type Mapping, means } from './mapping.ts';
import { XML_FILE, xmlMappingsIn } from './xml-mappers.ts';

/** The files that may declare mappings. */
export const mapperFiles = oncePer((codebase: Codebase): SourceFile[] => [
  ...codebase.search(XML_FILE, 'mapper'),
  ...filesMentioning(codebase, 'ibatis'),
]);

export function mappingsIn(file: SourceFile): Mapping[] {
  return XML_FILE.test(file.path) ? xmlMappingsIn(file) : annotatedMappingsIn(file);
}

/** The mappings of the files that hold all of the words. */
export function mappingsMentioning(codebase: Codebase, ...words: string[]): Mapping[] {
  return words.reduce(mentions, mapperFiles(codebase)).flatMap(mappingsIn);
}

export function mapperOf({ declaration, namespace }: Mapping): JavaClass | undefined {
  return declaration instanceof JavaMethod ? declaration.cls : classNamed(namespace, declaration.file);
}

/** The interface methods that run the statement. */
export function methodsOf(mapping: Mapping): JavaMethod[] {
  if (mapping.declaration instanceof JavaMethod) return [mapping.declaration];
  const mapper = mapperOf(mapping);
  return mapper ? visibleMethods(mapper, mapping.id).filter((method) => method.isAbstract) : [];
}

function fragmentCalled(reference: string, from: Mapping): Mapping | undefined {
  const { file } = from.declaration;
  const isIt = (other: Mapping): boolean => other.element.name === 'sql' && means(reference, from.namespace, other);
  const namespace = reference.includes('.') ? reference.slice(0, reference.lastIndexOf('.')) : from.namespace;
  return (
    mappingsIn(file).find(isIt) ??
    mappingsMentioning(file.codebase, simpleName(namespace), simpleName(reference)).find(isIt)
  );
}

/** The element with each `<include>` replaced by its fragment, and the include's properties filled in. */
export const expanded = oncePer((mapping: Mapping): XmlElement => {
  const expand = (element: XmlElement, path: Mapping[], values: Map<string, string>): XmlElement => {
    const fill = (text: string): string =>
      text.replace(/\$\{\s*(\w+)\s*\}/g, (whole, name) => values.get(name) ?? whole);
    const content = partsOf(element).flatMap((part): XmlElement['content'] => {
      if (typeof part === 'string') return [fill(part)];
      if (part.name !== 'include') return [expand(part, path, values)];
      const reference = fill(part.attributes.refid ?? '').trim();
      const fragment = unique([path.at(-1) as Mapping, mapping])
        .map((from) => fragmentCalled(reference, from))
        .find((found) => found && !path.includes(found));
      if (!fragment) return [part];
      const passed = partsOf(part).flatMap((property): [string, string][] =>
        typeof property === 'string' ? [] : [[property.attributes.name ?? '', fill(property.attributes.value ?? '')]],
      );
      return [' ', ...expand(fragment.element, [...path, fragment], new Map([...values, ...passed])).content, ' '];
    });
    return { ...element, content };
  };
  return expand(mapping.element, [mapping], new Map());
});

/** The SQL with every condition taken as true. */
export function sqlOf(element: XmlElement): string {
  const keyword = /^(where|set)$/.test(element.name) ? element.name : (element.attributes.prefix ?? '');
  const parts = partsOf(element).map((part) => (typeof part === 'string' ? part : sqlOf(part)));
  return [keyword, ...parts].join('\n');
}
