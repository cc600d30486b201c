// Java's declarations are views of syntax nodes. Each is made once, so they compare by identity.
import { oncePer } from '../../../base/collections.ts';
import type { Declaration } from '../../analyser.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { NodeDeclaration } from '../shared/node-declaration.ts';
import type { JavaClass } from './class.ts';
import { DOCUMENTATION_PACKAGE, withoutDocumentation } from './documentation.ts';
import { tokensOf } from './skim.ts';

/** These never reach the class file, and add no more to it than a logger. */
const SOURCE_ONLY_ANNOTATION = /@ (?:(?:Override|Slf4j|Log4j2?|CommonsLog)(?= )|SuppressWarnings \( [^)]*\)) ?/g;

export abstract class JavaDeclaration extends NodeDeclaration implements Declaration {
  abstract readonly key: string;
  abstract readonly cls: JavaClass | undefined;

  get owner(): string | undefined {
    return this.cls?.nestedName;
  }

  get fingerprint(): string {
    return fingerprintOf(this.node.text);
  }

  /** Also where only the API's documentation differs. */
  readsAs(other: Declaration): boolean {
    if (![this, other].some(({ file }) => DOCUMENTATION_PACKAGE.test(file.text))) return false;
    const [mine, theirs] = [this.fingerprint, other.fingerprint];
    return mine === theirs || withoutDocumentation(mine, this.file) === withoutDocumentation(theirs, other.file);
  }

  has(modifier: string): boolean {
    return modifiersOf(this.node).includes(modifier);
  }
}

export function fingerprintOf(code: string): string {
  return tokensOf(code).join(' ').replace(SOURCE_ONLY_ANNOTATION, '');
}

const modifiersOf = oncePer((node: SyntaxNode): string[] => {
  const modifiers = node.child('modifiers');
  if (!modifiers) return [];
  // The keywords are whatever lies between the annotations.
  const edges = [modifiers.start, ...modifiers.children.flatMap(({ start, end }) => [start, end]), modifiers.end];
  return edges.flatMap((edge, at) => (at % 2 ? [] : tokensOf(node.file.text.slice(edge, edges[at + 1]))));
});
