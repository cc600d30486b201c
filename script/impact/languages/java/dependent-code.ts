// Which statements of a body can act differently when one of its lines does.
import type { SyntaxNode } from '../../syntax.ts';
import { variableAt } from './variables.ts';

const HOLDS_STATEMENTS =
  /^(block|constructor_body|switch_block|switch_block_statement_group|catch_clause|finally_clause)$/;
const BRANCHES = /^(if|for|enhanced_for|while|do|try|try_with_resources|synchronized|labeled)_statement$/;

const isCompound = ({ type }: SyntaxNode): boolean => HOLDS_STATEMENTS.test(type) || BRANCHES.test(type);

interface Part {
  /** A simple statement, or the condition of a compound one. */
  code: SyntaxNode;
  /** All that runs differently if `code` does. */
  governs: SyntaxNode;
}

function partsOf(node: SyntaxNode): Part[] {
  return node.children.flatMap((child) => {
    if (isCompound(child)) return partsOf(child);
    const isStatement = /_statement$|_declaration$|^(switch_expression|explicit_\w+)$/.test(child.type);
    return { code: child, governs: isStatement ? child : node };
  });
}

function localsIn(code: SyntaxNode): SyntaxNode[] {
  return [code, ...code.descendants()].flatMap((node) => (node.type === 'identifier' && variableAt(node)?.local) || []);
}

/** The statements on the line, those that it is the condition of, and those that use a local which these touch. */
export function codeDependingOn(line: number, body: SyntaxNode): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  const touched = new Set<SyntaxNode>();
  let mayHaveLeft = false;
  for (const { code, governs } of partsOf(body)) {
    if (found.some(({ end }) => code.start < end)) continue;
    const isOnLine = code.line <= line && line <= code.endLine;
    if (!isOnLine && !mayHaveLeft && !localsIn(code).some((local) => touched.has(local))) continue;
    found.push(governs);
    for (const local of localsIn(governs)) touched.add(local);
    const inside = governs.descendants(({ type }) => type !== 'lambda_expression' && type !== 'class_body');
    mayHaveLeft ||= inside.some(({ type }) => /^(return|break|continue)_statement$/.test(type));
  }
  return found;
}
