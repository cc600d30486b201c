// Spring's XML files as declarations: each bean, each of its properties, and each other top-level element.
import { oncePer } from '../../../base/collections.ts';
import type { Declaration } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { classNamed } from '../../languages/java/class-search.ts';
import type { SourceFile } from '../../source-file.ts';
import { childrenOf, elementsIn, type XmlElement, xmlOf } from '../../xml.ts';

const CONTEXT_FILE = /(^|\/)(resources|WEB-INF|conf|config|src)\/.*\.xml$/;

export function localName({ name }: XmlElement): string {
  return name.slice(name.indexOf(':') + 1);
}

function contentOf(part: XmlElement | string): string {
  if (typeof part === 'string') return part.replace(/\s+/g, ' ').trim();
  const inside = localName(part) === 'description' ? '' : part.content.map(contentOf).join('');
  return `<${part.name} ${JSON.stringify(Object.entries(part.attributes).sort())}>${inside}</>`;
}

export class XmlDefinition implements Declaration {
  readonly name: string;
  readonly owner?: string;
  readonly line: number;
  readonly startLine: number;
  readonly endLine: number;
  readonly fingerprint: string;

  constructor(
    readonly file: SourceFile,
    /** A bean's element is given without its properties. */
    readonly element: XmlElement,
    readonly key: string,
    /** Set for a property. */
    readonly bean?: XmlDefinition,
  ) {
    this.name = nameOf(element);
    this.owner = bean?.name;
    this.line = file.lineAt(element.start);
    this.startLine = this.line;
    this.endLine = file.lineAt(element.end - 1);
    this.fingerprint = contentOf(element);
  }

  get isBean(): boolean {
    return localName(this.element) === 'bean';
  }

  get cls(): JavaClass | undefined {
    return classNamed(this.element.attributes.class ?? '', this.file);
  }

  get beanNames(): string[] {
    const { id = '', name = '' } = this.element.attributes;
    return this.bean ? [] : (`${id} ${name}`.match(/[^\s,;]+/g) ?? []);
  }

  /** The names of the beans that it refers to. */
  get references(): string[] {
    return elementsIn(this.element).flatMap(({ attributes }) =>
      Object.entries(attributes).flatMap(([name, value]) => (/(^|-)(ref|bean|parent)$/.test(name) ? value : [])),
    );
  }
}

function nameOf({ name, attributes }: XmlElement): string {
  return attributes.id ?? attributes.name ?? attributes.class ?? name;
}

export function isContextFile(file: SourceFile): boolean {
  return file.path.endsWith('.xml') && /<(\w+:)?beans[\s>]/.test(file.text) && file.text.includes('springframework');
}

/** `<property>` elements, and `p:name="value"` attributes in that form. */
function propertiesOf(bean: XmlElement): XmlElement[] {
  const short = Object.entries(bean.attributes).flatMap(([attribute, value]) => {
    const [, name, isReference] = attribute.match(/^p:(.+?)(-ref)?$/) ?? [];
    const attributes = { name: name ?? '', [isReference ? 'ref' : 'value']: value };
    return name ? { ...bean, name: 'property', attributes, content: [] } : [];
  });
  return [...short, ...childrenOf(bean).filter((child) => localName(child) === 'property')];
}

export const definitionsIn = oncePer((file: SourceFile): XmlDefinition[] => {
  const counts = new Map<string, number>();
  const define = (element: XmlElement, profile: string): XmlDefinition[] => {
    if (localName(element) === 'beans') {
      return childrenOf(element).flatMap((child) => define(child, element.attributes.profile ?? profile));
    }
    const name = `${profile}:${nameOf(element)}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    const key = `${name}#${counts.get(name)}`;
    if (localName(element) !== 'bean') return [new XmlDefinition(file, element, key)];
    const properties = propertiesOf(element);
    const attributes = Object.fromEntries(
      Object.entries(element.attributes).filter(([each]) => !each.startsWith('p:')),
    );
    const content = childrenOf(element).filter((child) => !properties.includes(child));
    const bean = new XmlDefinition(file, { ...element, attributes, content }, key);
    return [bean, ...properties.map((each) => new XmlDefinition(file, each, `${key}.${nameOf(each)}`, bean))];
  };
  const { root } = xmlOf(file);
  return root ? define(root, '') : [];
});

export const xmlDefinitionsOf = oncePer((codebase: Codebase): XmlDefinition[] =>
  codebase.search(CONTEXT_FILE, 'beans').filter(isContextFile).flatMap(definitionsIn),
);
