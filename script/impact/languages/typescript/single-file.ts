// A .vue file: its scripts are parsed, and its template is searched as text.
import { oncePer } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import { SyntaxNode } from '../../syntax.ts';

const COMMENT_OR_SCRIPT = /<!--.*?-->|(<script\b(?:"[^"]*"|'[^']*'|[^>"'])*(?<!\/)>)(.*?)<\/script\s*>/gs;

export function isSingleFileComponent(file: SourceFile): boolean {
  return file.path.endsWith('.vue');
}

/** The scripts at their own offsets, with blanks between them. */
export function scriptsOnly(file: SourceFile): string {
  let text = '';
  for (const { 1: tag, 2: script, index } of file.text.matchAll(COMMENT_OR_SCRIPT)) {
    if (tag) text = `${text.padEnd(index + tag.length - 1)}\n${script}\n`;
  }
  return text;
}

/** The template and the styles at their own offsets. */
export const markupOf = oncePer((file: SourceFile): string =>
  file.text.replace(COMMENT_OR_SCRIPT, (part) => ' '.repeat(part.length)),
);

/** Builds the nodes of `store.user.load` in a template, and gives that of the word at the offset. */
export function templateReference(root: SyntaxNode, offset: number, word: string): SyntaxNode | undefined {
  const { file } = root;
  if (!isSingleFileComponent(file) || !markupOf(file).startsWith(word, offset)) return undefined;
  const before = /(?:[\w$]+[?!]?\.)*$/.exec(file.text.slice(Math.max(0, offset - 120), offset))?.[0] ?? '';
  const after = /^(?:[?!]?\.[\w$]+)*/.exec(file.text.slice(offset + word.length, offset + 120))?.[0] ?? '';
  const start = offset - before.length;
  let chain: SyntaxNode | undefined;
  for (const { 0: name, index } of `${before}${word}${after}`.matchAll(/[\w$]+/g)) {
    const [from, to] = [start + index, start + index + name.length];
    const link = new SyntaxNode(file, chain ? 'member_expression' : 'identifier', start, to, root, 'object');
    if (chain) {
      chain.parent = link;
      link.parsedChildren = [chain, new SyntaxNode(file, 'property_identifier', from, to, link, 'property')];
    }
    chain = link;
  }
  return chain?.at(offset);
}
