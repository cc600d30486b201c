import type { Hazard } from '../../gate-facts.ts';
import { nameAt, sqlWords } from './tokens.ts';

/** Conditions that hold for every row, or do so when a parameter is left out. */
const ALWAYS_TRUE =
  /(?<=^| )(?:(\d+|'\w*') = \1|true|1|\( (?:[:?] \w+|#\{[^}]*\}) is null or (?:[^()]|\([^()]*\))*\))(?= |$)/g;
const END_OF_CONDITION = / (order by|limit|returning) .*/;

/** The updates and deletes that no WHERE holds back. */
export function unboundedWrites(sql: string, line: number): Hazard[] {
  const statements = sqlWords(sql).join(' ').split(' ; ');
  return statements.flatMap((statement): Hazard[] => {
    const [, target] = statement.match(/^(?:update (?:ignore |only )?|delete (?:(?:[^ (]+ )*?from )?)(.+)/) ?? [];
    if (!target) return [];
    const words = target.split(' ');
    const outer = outerIndexes(words);
    const where = outer.find((at) => words[at] === 'where');
    if (where !== undefined && !isAlwaysTrue(words.slice(where + 1).join(' '))) return [];
    const has = (pattern: RegExp): boolean => outer.some((at) => at > 0 && pattern.test(words[at] as string));
    // Text that is spliced in at the end may be the condition, and a join or a limit bounds the rows in its own way.
    const endsOpen = /(?<![=,_]) \$\{[^}]*\}$/.test(target);
    const confidence = endsOpen ? 'possible' : has(/^(join|limit|top)$/) ? 'likely' : 'certain';
    return [{ rule: 'unbounded-write', subject: nameAt(words, 0), line, confidence }];
  });
}

/** The positions outside all brackets. */
function outerIndexes(words: string[]): number[] {
  let depth = 0;
  return words.flatMap((word, at) => {
    depth += word === '(' ? 1 : word === ')' ? -1 : 0;
    return depth === 0 ? [at] : [];
  });
}

function isAlwaysTrue(clause: string): boolean {
  const condition = clause.replace(END_OF_CONDITION, '').replace(/ ;$/, '').replace(ALWAYS_TRUE, '⊤');
  const alternatives = condition
    .replace(/\( ⊤ \)/g, '⊤')
    .replace(/\(.*\)/, '?')
    .split(' or ');
  return alternatives.some((alternative) => /^⊤( and ⊤)*$/.test(alternative));
}
