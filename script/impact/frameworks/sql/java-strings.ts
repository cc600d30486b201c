// SQL that Java code holds as text, as for JdbcTemplate, a query annotation or an SQL builder.
import { isDefined, oncePer, unique } from '../../../base/collections.ts';
import { constantOf, operandsOf } from '../../languages/java/constants.ts';
import type { JavaDeclaration } from '../../languages/java/declaration.ts';
import { JavaField } from '../../languages/java/field.ts';
import { holderOf } from '../../languages/java/places.ts';
import { unitOf } from '../../languages/java/unit.ts';
import { usesOfField } from '../../languages/java/uses.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { wordPattern } from '../../word-search.ts';

const STARTS_AS_SQL =
  /^[\s(]*(select\s|(insert|replace|merge)\s+(ignore\s+)?into\s|update\s+\S+(\s+\w+)?(\s+set\s|\s*$)|delete\s+(\w+\s+)?from\s|from\s|with\s+\w+\s+as|truncate\s|\{?\s*call\s|<script>)/i;
const BUILDER_CLAUSE = /^(FROM|UPDATE|INSERT_INTO|DELETE_FROM|\w*JOIN|with(Table|Procedure|Function)Name)$/;

/** The whole concatenation that a literal is part of. */
function sumAround(literal: SyntaxNode): SyntaxNode {
  let node = literal;
  while (node.parent?.type === 'binary_expression' && operandsOf(node.parent).length > 1) node = node.parent;
  return node;
}

/** A part that is known only at run time reads `?`. */
export function textOf(sum: SyntaxNode): string {
  return operandsOf(sum)
    .map((operand) => constantOf(operand) ?? '?')
    .join('');
}

/** The string expressions of a file in which a word is written, in any case. */
export function stringsHolding(file: SourceFile, word: string): SyntaxNode[] {
  const unit = unitOf(file);
  const pattern = new RegExp(wordPattern(word.replace(/[^\w$]/g, '.')), 'gi');
  const literals = [...file.text.matchAll(pattern)]
    .filter(({ index }) => !unit.isOutsideCode(index))
    .map(({ index }) => unit.root.at(index))
    .map((node) => (node.type === 'string_literal' ? node : node.above(({ type }) => type === 'string_literal')));
  return unique(literals.filter(isDefined).map(sumAround));
}

export function stringsIn({ node }: JavaDeclaration): SyntaxNode[] {
  const literals = node.descendants(({ type }) => type !== 'class_body' || node.type === 'method_declaration');
  return unique(literals.filter(({ type }) => type === 'string_literal').map(sumAround));
}

/** A member's strings as one text, since a query is often put together piece by piece. Empty if none starts as SQL. */
export const sqlIn = oncePer((member: JavaDeclaration): string => {
  const pieces = stringsIn(member).map((sum) => {
    const called = sum.parent?.type === 'argument_list' ? sum.parent.parent?.field('name')?.text : undefined;
    return BUILDER_CLAUSE.test(called ?? '') ? `from ${textOf(sum)}` : textOf(sum);
  });
  const isSql = (piece: string): boolean => STARTS_AS_SQL.test(piece) || /\sjoin\s.*\son\s/is.test(piece);
  const first = pieces.findIndex(isSql);
  return first < 0 ? '' : pieces.slice(first).join('\n');
});

/** The members whose SQL may hold the word, also by way of a constant. */
export function membersQuoting(files: SourceFile[], word: string): JavaDeclaration[] {
  const holders = unique(files.flatMap((file) => stringsHolding(file, word).map(holderOf)).filter(isDefined));
  const constants = holders.filter((holder): holder is JavaField => holder instanceof JavaField && !sqlIn(holder));
  return unique([...holders, ...constants.flatMap((field) => usesOfField(field).map((use) => use.holder))]);
}
