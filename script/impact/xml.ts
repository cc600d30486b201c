import type { SyntaxNode as LezerNode } from '@lezer/common';
import { parser } from '@lezer/xml';
import { LIMITS } from '../../constants/limits.ts';
import { oncePer } from '../base/collections.ts';
import type { SourceFile } from './source-file.ts';

export interface XmlElement {
  /** As written, with any prefix. */
  name: string;
  attributes: Record<string, string>;
  /** Elements and text in order. Entities are decoded, CDATA is text, and comments are left out. */
  content: (XmlElement | string)[];
  start: number;
  end: number;
}

export interface XmlDocument {
  root?: XmlElement;
  errorLine?: number;
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

function decode(text: string): string {
  return text.replace(/&(?:#x([\da-f]{1,5})|#(\d{1,6})|(\w+));/gi, (whole, hex, decimal, name) =>
    name ? (ENTITIES[name] ?? whole) : String.fromCodePoint(hex ? Number.parseInt(hex, 16) : Number(decimal)),
  );
}

export const xmlOf = oncePer((file: Pick<SourceFile, 'text' | 'lineAt'>): XmlDocument => {
  const { text } = file;
  const tree = parser.parse(text);
  const sourceOf = (node: LezerNode | null): string => (node ? text.slice(node.from, node.to) : '');
  let errorLine: number | undefined;
  const toElement = (node: LezerNode, depth = 1): XmlElement => {
    const tag = node.firstChild as LezerNode;
    const attributes = tag
      .getChildren('Attribute')
      .map((pair) => [sourceOf(pair.firstChild), decode(sourceOf(pair.getChild('AttributeValue')).slice(1, -1))]);
    const content: XmlElement['content'] = [];
    for (let child = tag.nextSibling; child; child = child.nextSibling) {
      if (depth > LIMITS.xmlDepth) errorLine ??= file.lineAt(child.from);
      else if (child.name === 'Element') content.push(toElement(child, depth + 1));
      else if (child.name === 'Cdata') content.push(sourceOf(child).slice('<![CDATA['.length, -']]>'.length));
      else if (/^(Text|\w+Reference)$/.test(child.name)) content.push(decode(sourceOf(child)));
    }
    const name = sourceOf(tag.getChild('TagName'));
    return { name, attributes: Object.fromEntries(attributes), content, start: node.from, end: node.to };
  };
  tree.iterate({
    enter: ({ type, from }) => {
      if (type.isError || /^Mis\w+Tag$/.test(type.name)) errorLine ??= file.lineAt(from);
    },
  });
  const root = tree.topNode.getChild('Element');
  return { root: root ? toElement(root) : undefined, errorLine };
});

/** The elements at a path below `element`, such as `elementsAt(project, 'dependencies', 'dependency')`. */
export function elementsAt(element: XmlElement | undefined, ...path: string[]): XmlElement[] {
  return path.reduce(
    (parents, name) => parents.flatMap(childrenOf).filter((child) => child.name === name),
    element ? [element] : [],
  );
}

/** The element and all below it. */
export function elementsIn(element: XmlElement): XmlElement[] {
  return [element, ...childrenOf(element).flatMap(elementsIn)];
}

export function childrenOf(element: XmlElement): XmlElement[] {
  return element.content.filter((part) => typeof part !== 'string');
}

/** The trimmed text of the first element at the path, or nothing if there is none. */
export function textAt(element: XmlElement | undefined, ...path: string[]): string | undefined {
  return elementsAt(element, ...path)[0]
    ?.content.filter((part) => typeof part === 'string')
    .join('')
    .trim();
}
