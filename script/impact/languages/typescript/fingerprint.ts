import type { SyntaxNode } from '../../syntax.ts';
import { withoutComments } from './nodes.ts';
import { isSingleFileComponent, markupOf } from './single-file.ts';

const VERBATIM = /^(string_fragment|escape_sequence|regex_pattern|number)$|identifier$/;
/** What a formatter may add or remove. The brackets of the other nodes keep the structure. */
const UNBRACKETED = /^(parenthesized_(expression|type)|formal_parameters|required_parameter|empty_statement)$/;

/** The tokens and structure of a node, without comments, layout, quoting, and the parts that `skips` names. */
export function fingerprintOf(top: SyntaxNode, skips: (node: SyntaxNode) => boolean): string {
  const { file } = top;
  const tokens: string[] = [];
  const addGap = (holder: SyntaxNode, start: number, end: number): void => {
    // Between the scripts of a component lies its markup.
    if (!holder.parent || start >= end) return;
    const optional = holder.type === 'array_pattern' ? /\s/g : /[\s;,()'"]/g;
    tokens.push(withoutComments(file.text.slice(start, end)).replace(optional, ''));
  };
  const pending: (SyntaxNode | (() => void))[] = [top];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const node = next;
    if (typeof node === 'function') node();
    else if (VERBATIM.test(node.type) && node.children.length === 0) tokens.push(`‹${node.text.replaceAll('\r', '')}›`);
    else if (node.type === 'jsx_text') tokens.push(node.text.replace(/\s+/g, ''));
    else if (node === top || !(skips(node) || (node.type === 'jsx_expression' && node.children.length === 0))) {
      const isBracketed = !UNBRACKETED.test(node.type);
      if (isBracketed) {
        tokens.push('(');
        pending.push(() => tokens.push(')'));
      }
      let end = node.end;
      for (const child of node.children.toReversed()) {
        const gapEnd = end;
        pending.push(() => addGap(node, child.end, gapEnd), child);
        end = child.start;
      }
      addGap(node, node.start, end);
    }
  }
  if (!top.parent && isSingleFileComponent(file)) tokens.push(markupOf(file).replace(/\s+/g, ''));
  return tokens.join('');
}
