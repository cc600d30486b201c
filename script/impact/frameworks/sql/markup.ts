import type { XmlElement } from '../../xml.ts';
import { sqlFingerprint } from './tokens.ts';

/** The content with neighbouring texts joined, which entities, CDATA and comments had split. */
export function partsOf(element: XmlElement): (XmlElement | string)[] {
  const parts: (XmlElement | string)[] = [];
  for (const part of element.content) {
    parts.push(typeof part === 'string' && typeof parts.at(-1) === 'string' ? parts.pop() + part : part);
  }
  return parts;
}

/** Of XML that holds SQL. Comments, layout, quoting and the order of attributes do not count. */
export function markupFingerprint(element: XmlElement, ignoredAttribute?: RegExp): string {
  const attributes = Object.entries(element.attributes)
    .filter(([name]) => !ignoredAttribute?.test(name))
    .map(([name, value]) => `${name}=${value.match(/'[^']*'|"[^"]*"|\w+|\S/g)?.join(' ') ?? ''}`);
  const content = partsOf(element).map((part) =>
    typeof part === 'string' ? sqlFingerprint(part) : markupFingerprint(part, ignoredAttribute),
  );
  return `<${element.name} ${attributes.sort()}>${content.filter(Boolean).join(' ')}</>`;
}
