// Spring's XML, in which services, jobs and listeners name their beans.

import { oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { capitalised } from '../../languages/java/bean-names.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { classesMentioning } from '../../languages/java/class-search.ts';
import { simpleName } from '../../languages/java/unit.ts';
import type { SourceFile } from '../../source-file.ts';
import { childrenOf, elementsIn, type XmlElement, xmlOf } from '../../xml.ts';
import { beansOf } from '../spring-beans/beans.ts';

const XML_FILE = /(?<!(^|\/)pom|Mapper)\.xml$/;

export interface Tag extends XmlElement {
  file: SourceFile;
}

const tagsIn = oncePer((file: SourceFile): Tag[] => {
  const { root } = xmlOf(file);
  return root ? elementsIn(root).map((element) => ({ ...element, file })) : [];
});

function contextsWith(codebase: Codebase, word: string): SourceFile[] {
  return codebase.search(XML_FILE, word).filter(({ text }) => /<([\w-]+:)?beans\b/.test(text));
}

/** Gives the elements of the XML files that hold the word, read once for each codebase. */
export function tagFinder(word: string, test: (tag: Tag) => boolean): (codebase: Codebase) => Tag[] {
  return oncePer((codebase: Codebase) => contextsWith(codebase, word).flatMap(tagsIn).filter(test));
}

/** What a `<bean>` sets the property to: a value, or the name of another bean. */
export function propertyOf(bean: XmlElement, name: string): string | undefined {
  const property = childrenOf(bean).find(({ attributes }) => attributes.name === name);
  const inner = property && childrenOf(property)[0];
  const given = [property?.attributes, inner?.attributes].flatMap((set) => [
    set?.value,
    set?.ref,
    set?.bean,
    set?.class,
  ]);
  const text = inner?.content.filter((part) => typeof part === 'string').join('');
  return [bean.attributes[`p:${name}`], bean.attributes[`p:${name}-ref`], ...given, text?.trim()].find(Boolean);
}

/** Whether `reference`, as the tag uses it, names a bean of this class. */
export function refersTo(tag: Tag, reference: string | undefined, cls: JavaClass): boolean {
  if (!reference || tag.file.repo !== cls.file.repo) return false;
  const isDeclared = ({ attributes }: Tag): boolean =>
    [attributes.id, attributes.name].includes(reference) &&
    attributes.class?.replaceAll('$', '.') === cls.qualifiedName;
  const names = beansOf(cls).flatMap((bean) => bean.names);
  if ([cls.qualifiedName, ...names].includes(reference)) return true;
  return contextsWith(cls.file.codebase, cls.name).flatMap(tagsIn).some(isDeclared);
}

export function classesReferredTo(tag: Tag, reference: string | undefined): JavaClass[] {
  if (!reference) return [];
  const { codebase } = tag.file;
  const beans = contextsWith(codebase, reference).flatMap(tagsIn);
  const declared = beans.flatMap(({ attributes }) => (attributes.id === reference && attributes.class) || []);
  const words = [...declared, reference].map((name) => capitalised(simpleName(name)));
  return classesMentioning(codebase, reference, ...words).filter((cls) => refersTo(tag, reference, cls));
}
