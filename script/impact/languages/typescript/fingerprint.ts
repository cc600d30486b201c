import type { SyntaxNode } from '../../syntax.ts';
import { fingerprintOf, type Spelling } from '../shared/fingerprint.ts';
import { operatorOf } from './nodes.ts';
import { markupOf } from './single-file.ts';

const SPELLING: Spelling = {
  layout: /\/\/.*|\/\*[\s\S]*?\*\/|\b(?:readonly|override)\s|[\s;,()'"]/g,
  verbatim(node: SyntaxNode): string | undefined {
    switch (node.type) {
      case 'string_fragment':
      case 'escape_sequence':
      case 'regex_pattern':
        return JSON.stringify(node.text.replaceAll('\r', ''));
      case 'jsx_text':
        return node.text.replace(/\s+/g, '');
      case 'array_pattern':
        // A hole moves what follows it.
        return /[[,]\s*,/.test(node.text) ? node.text.replace(/\s+/g, '') : undefined;
      case 'formal_parameters':
        return /^\(\s*[\w$]+\s*\)$/.test(node.text) ? `(${node.children[0]?.text})` : undefined;
      case 'jsx_expression':
        return node.children.length === 0 || /^\{['"] ['"]\}$/.test(node.text) ? '' : undefined;
      case 'binary_expression':
        return printOfLongChain(node);
      case 'import_statement':
        return node.child('import_clause') ? '' : undefined;
      default:
        return undefined;
    }
  },
};

/** Generated code joins thousands of strings with `+`, which nests deeper than the stack allows. */
function printOfLongChain(chain: SyntaxNode): string | undefined {
  if (chain.end - chain.start < 2000) return undefined;
  let [print, node] = ['', chain];
  for (; node.type === 'binary_expression'; node = node.children[0] as SyntaxNode) {
    print = `${operatorOf(node)}${printOf(node.children.at(-1) as SyntaxNode)}${print}`;
  }
  return `(${printOf(node)}${print})`;
}

/** The tokens and structure of a node, without comments, layout, quoting and the `nested` parts. */
export function printOf(node: SyntaxNode, nested?: Set<SyntaxNode>): string {
  if (node.parent) return fingerprintOf(node, SPELLING, nested);
  const scripts = node.children.map((statement) => fingerprintOf(statement, SPELLING, nested));
  return scripts.join('') + markupOf(node.file).replace(/\s+/g, '');
}
