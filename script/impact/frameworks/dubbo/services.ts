// What Dubbo exports and refers to. Both sides go by the interface's qualified name, since its jar may be absent.
import { oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { type Annotated, type Annotation, annotationsCalled } from '../../languages/java/annotations.ts';
import type { Call } from '../../languages/java/calls.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { classesMentioning, classNamed, filesMentioning } from '../../languages/java/class-search.ts';
import { hierarchyOf, subclassesOf } from '../../languages/java/members.ts';
import { meaningOf } from '../../languages/java/names.ts';
import { enclosingClass } from '../../languages/java/places.ts';
import { typeFrom } from '../../languages/java/type-names.ts';
import { directSupertypes, type JavaType } from '../../languages/java/types.ts';
import { simpleName } from '../../languages/java/unit.ts';
import type { SourceFile } from '../../source-file.ts';
import { isOneOf } from '../services/library-types.ts';
import { refersTo, type Tag, tagFinder } from '../services/spring-xml.ts';
import { shareContext } from '../spring-beans/applications.ts';
import { resolvePlaceholders } from '../spring-settings/values.ts';

/** One interface as a provider exports it, or as a consumer asks for it. */
export interface Contract {
  name: string;
  /** The values that each may have; none if it is not set. */
  group: string[];
  version: string[];
}

export const usesDubbo = oncePer(
  (codebase: Codebase): boolean =>
    ['dubbo', 'DubboService', 'DubboReference'].some((word) => filesMentioning(codebase, word).length > 0) ||
    dubboTags(codebase).length > 0,
);

const dubboTags = tagFinder(
  'dubbo',
  ({ name, attributes }) => /(^|:)(service|reference)$/.test(name) && !!attributes.interface,
);

function contract(name: string, file: SourceFile, read: (attribute: string) => string[]): Contract {
  const values = (attribute: string): string[] => read(attribute).flatMap((text) => resolvePlaceholders(text, file));
  return { name, group: values('group'), version: values('version') };
}

function contractOfTag({ attributes, file }: Tag): Contract {
  return contract(attributes.interface ?? '', file, (attribute) => [attributes[attribute] ?? []].flat());
}

function dubboAnnotation(annotated: Annotated, name: 'Service' | 'Reference'): Annotation | undefined {
  return annotationsCalled(annotated, `Dubbo${name}`, name).find(
    ({ name: written, type, node }) =>
      written !== name ||
      (node.file.text.includes('dubbo') && isOneOf(type, { from: /dubbo/, names: [name] }, node.file)),
  );
}

function interfacesOf(cls: JavaClass): JavaType[] {
  return hierarchyOf(cls)
    .filter(({ isInterface }) => !isInterface)
    .flatMap((each) => directSupertypes(each).slice(each.node.field('superclass') ? 1 : 0));
}

/** `service.setRef(new Impl())`, or a `@Bean` method that is marked as a service. */
function isExportedInCode({ name, file }: JavaClass): boolean {
  const exports = new RegExp(`(\\b(setRef|ref)\\(|@DubboService\\b[^}]*\\breturn)\\s*new ${name}\\b`);
  return filesMentioning(file.codebase, name).some((other) => exports.test(other.text) && shareContext(other, file));
}

export const exportsOf = oncePer((cls: JavaClass): Contract[] => {
  const [first] = cls.isAbstract ? [] : interfacesOf(cls);
  if (!first) return [];
  const annotation = hierarchyOf(cls).flatMap((each) => dubboAnnotation(each, 'Service') ?? [])[0];
  if (annotation) {
    const literal = annotation.values('interfaceClass')[0]?.children[0];
    const name = literal ? typeFrom(literal).name : (annotation.strings('interfaceName')[0] ?? first.name);
    return [contract(name, cls.file, (attribute) => annotation.strings(attribute))];
  }
  const names = [
    ...interfacesOf(cls).map(({ name }) => name),
    ...hierarchyOf(cls).map(({ qualifiedName }) => qualifiedName),
  ];
  const tags = dubboTags(cls.file.codebase).filter(
    (tag) =>
      names.includes(tag.attributes.interface ?? '') &&
      shareContext(tag.file, cls.file) &&
      refersTo(tag, tag.attributes.ref ?? tag.attributes.class, cls),
  );
  if (tags.length > 0) return tags.map(contractOfTag);
  return isExportedInCode(cls) ? [{ name: first.name, group: ['*'], version: ['*'] }] : [];
});

/** The classes that may export the interface. */
export function providersOf(type: JavaType, from: SourceFile): JavaClass[] {
  const named = classesMentioning(from.codebase, simpleName(type.name));
  const declared = classNamed(type.name, from);
  return [...named, ...(declared ? subclassesOf(declared) : [])].filter((cls) =>
    exportsOf(cls).some(({ name }) => name === type.name),
  );
}

/** What the call's receiver asks Dubbo for. Empty if it is a local object. */
export const referencesOf = oncePer(({ node, receiver }: Call): Contract[] => {
  const { file } = node;
  if (receiver.cls && (!receiver.cls.isInterface || receiver.cls.isLibrary)) return [];
  const object = node.field('object') ?? node.children[0];
  const { field } = object ? meaningOf(object) : {};
  const setters =
    (field?.cls ?? enclosingClass(node))?.writtenMethods.filter(
      (method) => method.parameters[0]?.type.name === receiver.name,
    ) ?? [];
  const annotation = [...(field ? [field] : []), ...setters].flatMap(
    (each) => dubboAnnotation(each, 'Reference') ?? [],
  )[0];
  if (annotation) return [contract(receiver.name, file, (attribute) => annotation.strings(attribute))];
  const tags = dubboTags(file.codebase).filter(
    (tag) =>
      tag.name.endsWith('reference') && tag.attributes.interface === receiver.name && shareContext(tag.file, file),
  );
  const named = tags.filter(({ attributes }) => attributes.id === field?.name);
  if (tags.length > 0) return (named.length > 0 ? named : tags).map(contractOfTag);
  const name = simpleName(receiver.name);
  const isMadeInCode =
    file.text.includes('dubbo') &&
    new RegExp(`Reference\\w*\\.?<${name}>|[iI]nterface(Class)?\\(${name}\\.class`).test(file.text) &&
    /Reference(Config|Builder)/.test(file.text);
  return isMadeInCode ? [{ name: receiver.name, group: ['*'], version: ['*'] }] : [];
});
