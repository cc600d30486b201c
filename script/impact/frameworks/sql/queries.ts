// What a query does with tables and columns.
import { looseName, nameAt, sqlWords, unquoted } from './tokens.ts';

const BEFORE_TABLE = /^(from|join|straight_join|into|update|insert|table|truncate|using)$/;
const AFTER_TABLE_LIST = /^(where|set|group|order|having|limit|union|select|values|returning|;)$/;
const TABLE_MODIFIER = /^(only|ignore|low_priority|lateral)$/;

/** In lower case and without their schema. */
export function tablesIn(sql: string): Set<string> {
  const words = sqlWords(sql).filter((word) => !TABLE_MODIFIER.test(word));
  const tables = new Set<string>();
  // For each open bracket, whether a comma there starts another table.
  const listsTables = [false];
  for (const [at, word] of words.entries()) {
    const isColumnUpdate = word === 'update' && /^(key|for|do|on)$/.test(words[at - 1] ?? '');
    if (word === '(') listsTables.push(false);
    else if (word === ')') listsTables.pop();
    else if (word === 'from' || (word === 'update' && !isColumnUpdate)) listsTables.splice(-1, 1, true);
    else if (AFTER_TABLE_LIST.test(word) && !/^(from|join|update|,)$/.test(words[at - 1] ?? '')) {
      listsTables.splice(-1, 1, false);
    }
    if ((BEFORE_TABLE.test(word) && !isColumnUpdate) || (word === ',' && listsTables.at(-1))) {
      tables.add(nameAt(words, at + 1));
    }
  }
  return tables;
}

export function namesColumn(sql: string, column: string): boolean {
  return sqlWords(sql).some((word) => looseName(unquoted(word).replaceAll("'", '')) === looseName(column));
}

export function selectsEveryColumn(sql: string): boolean {
  return sqlWords(sql).some((word, at, words) => word === '*' && /^(select|distinct|[.,])$/.test(words[at - 1] ?? ''));
}

/** False for a plain insert, to which the rows already there make no difference. */
export function readsRows(sql: string): boolean {
  const words = sqlWords(sql);
  return words[0] !== 'insert' || words.includes('select');
}
