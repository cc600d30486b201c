import { NOT_IMPLEMENTED, UNFINISHED_COMMENT } from '../../../constants/delivery.ts';
import { splitLines, squeezed } from '../../base/lines.ts';
import type { Change } from '../../change/change.ts';
import type { SyntaxNode } from '../../impact/syntax.ts';
import { changedFunctions, type FunctionSyntax, type Versions, versionsIn } from './syntax.ts';

const NOTHING = /^(pass|\.\.\.|return(null|None|nil|undefined)?;?|null|undefined)$/;
const ABSTRACT = /@(\w+\.)?(abstractmethod|overload)\b/;

function statementsOf(body: SyntaxNode): SyntaxNode[] {
  if (!body.type.endsWith('block')) return [body];
  const isDocstring = (node: SyntaxNode): boolean =>
    node.type === 'expression_statement' && node.children[0]?.type === 'string';
  return (body.child('statement_list') ?? body).children.filter((node) => !isDocstring(node));
}

function isStub({ name, node, body }: FunctionSyntax): boolean {
  const bases = node.above((outer) => outer.type === 'class_definition')?.field('superclasses')?.text ?? '';
  const isAbstract =
    /\bProtocol\b/.test(bases) || (node.parent?.type === 'decorated_definition' && ABSTRACT.test(node.parent.text));
  const [only, ...rest] = statementsOf(body);
  if (!name || isAbstract || rest.length > 0) return false;
  return (
    !only ||
    NOTHING.test(squeezed(only.text)) ||
    (/^(throw|raise|panic)\b/.test(only.text) && NOT_IMPLEMENTED.test(only.text))
  );
}

/** What the change adds that looks unfinished. */
export function stubsOf(change: Change): { path: string; stub: string }[] {
  return versionsIn(change).flatMap((each) => stubsIn(each).map((stub) => ({ path: each.file.path, stub })));
}

function stubsIn(versions: Versions): string[] {
  const { file, before, after } = versions;
  if (!after || after.isTest || file.filtered || file.content !== 'text' || /\.(md|txt)$/.test(file.path)) return [];
  const known = new Set(splitLines(before?.text ?? '').map(squeezed));
  const notes = splitLines(after.text).flatMap((line, index) =>
    UNFINISHED_COMMENT.test(line) && !known.has(squeezed(line)) ? [`line ${index + 1} is marked as unfinished`] : [],
  );
  return [
    ...changedFunctions(versions)
      .filter(isStub)
      .map(({ name, node }) => `${name} at line ${node.line} does nothing`),
    ...notes,
  ];
}
