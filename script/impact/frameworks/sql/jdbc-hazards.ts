// The hazards of SQL that a method hands to JDBC, JdbcTemplate or an EntityManager.
import type { Hazard } from '../../gate-facts.ts';
import { constantOf, operandsOf } from '../../languages/java/constants.ts';
import { typeOf } from '../../languages/java/expressions.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { argumentsOf, calledName } from '../../languages/java/nodes.ts';
import { simpleName } from '../../languages/java/unit.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { localAt, nodesIn } from '../spring-beans/code.ts';
import { unboundedWrites } from './bounds.ts';

const RUNS_SQL = /\b(update|batchUpdate|execute(Update|Query)?|query(For\w+)?|prepareStatement|create\w*Query|sql)\b/;
const STATEMENT = /^\s*(select\s|insert\s+into\s|update\s.*\sset\s|delete\s+from\s|from\s)/is;
/** Such as `name = '` or `name like '%`. */
const BEFORE_VALUE = /[\w.]+\s*(=|\slike)\s*('%?)?$/i;

export function jdbcHazards(method: JavaMethod): Hazard[] {
  if (!RUNS_SQL.test(method.body?.text ?? '')) return [];
  return nodesIn(method, 'method_invocation').flatMap((call) => {
    const [argument] = RUNS_SQL.test(calledName(call)) ? argumentsOf(call) : [];
    if (!argument) return [];
    const local = localAt(argument, method);
    const operands = operandsOf(local?.value ?? argument);
    // What is known only at run time is written as a splice, as in a mapper.
    const texts = operands.map((operand, at) => constantOf(operand) ?? `\${${at}}`);
    const sql = texts.join('');
    if (!STATEMENT.test(sql)) return [];
    const isExtended = local?.uses.some(({ role }) => role === 'left');
    return [
      ...operands.flatMap((operand, at) => splice(operand, texts[at - 1] ?? '', method)),
      ...(isExtended ? [] : unboundedWrites(sql, call.line)),
    ];
  });
}

function splice(operand: SyntaxNode, before: string, { parameters }: JavaMethod): Hazard[] {
  const [comparison] = before.match(BEFORE_VALUE) ?? [];
  if (!comparison || constantOf(operand) !== undefined || simpleName(typeOf(operand).name) !== 'String') return [];
  const isCallers = parameters.some(({ name }) => name === operand.text.split('.')[0]);
  // Named by its column, so that renaming the variable brings in no new hazard.
  const subject = `${comparison.replace(/\s+/g, ' ')}…`;
  return [{ rule: 'sql-injection', subject, line: operand.line, confidence: isCallers ? 'certain' : 'likely' }];
}
