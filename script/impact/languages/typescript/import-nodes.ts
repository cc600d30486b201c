// Imports are a fifth of many files, and regular enough to be read without the parser.
import { SyntaxNode } from '../../syntax.ts';
import type { Span } from './skim.ts';

const CLAUSE = /^import\s+(?:type\s+(?!from\b))?(([\w$]+)?[\s,]*(?:(\*\s*as\s+([\w$]+))|(\{.*\}))?)\s+from\s*['"]/ds;
const SPECIFIER = /(?:type\s+(?!as\s+[\w$]))?([\w$]+)(?:\s+as\s+([\w$]+))?/dg;

type Range = [start: number, end: number];

/** The nodes that the grammar would give for an import that `skim` has found. */
export function importStatement(root: SyntaxNode, { start, end }: Span): SyntaxNode {
  const add = (parent: SyntaxNode, type: string, [from, to]: Range, role?: string, origin = start): SyntaxNode => {
    const node = new SyntaxNode(root.file, type, origin + from, origin + to, parent, role);
    parent.parsedChildren = [...parent.parsedChildren, node];
    return node;
  };
  const statement = new SyntaxNode(root.file, 'import_statement', start, end, root);
  const { text } = statement;
  const [, whole, main, namespace, namespaceName, braces] = CLAUSE.exec(text)?.indices ?? [];
  if (whole) {
    const clause = add(statement, 'import_clause', whole);
    if (main) add(clause, 'identifier', main);
    if (namespace) add(add(clause, 'namespace_import', namespace), 'identifier', namespaceName as Range);
    const list = braces && add(clause, 'named_imports', braces);
    for (const { indices } of list?.text.matchAll(SPECIFIER) ?? []) {
      const [all, name, alias] = indices as [Range, Range, Range?];
      const specifier = add(list as SyntaxNode, 'import_specifier', all, undefined, list?.start);
      add(specifier, 'identifier', name, 'name', list?.start);
      if (alias) add(specifier, 'identifier', alias, 'alias', list?.start);
    }
  }
  const [opening, closing] = [text.search(/['"]/), text.length - (text.endsWith(';') ? 2 : 1)];
  add(add(statement, 'string', [opening, closing + 1], 'source'), 'string_fragment', [opening + 1, closing]);
  return statement;
}
