// The statements of an SQL script, and the table that each one changes.
import { lineFinder } from '../../../base/lines.ts';
import type { Edit } from './table-change.ts';
import { nameAt, placedTokens, type SqlToken, sqlFingerprint } from './tokens.ts';

const NAME = /(?:\S+ \. )*\S+/.source;
const EXISTS = '(?:if (?:not )?exists )?(?:only )?';
const DEFINES = '^(?:create|alter|drop) (?:(?!table |view |index |trigger |procedure |function )\\S+ ){0,14}?';

/** Matched against the tokens joined by spaces. Each group holds names. */
const FORMS: [Edit['aspect'], RegExp][] = (
  [
    ['index', `^alter table ${EXISTS}(${NAME}) add (?:index|key) [^()]*\\([^()]*\\)[^,]*$`],
    ['index', `^create (?:(?!unique )\\w+ )?index .*?\\bon (?:only )?(${NAME})`],
    ['structure', `${DEFINES}(?:index|trigger) .*?\\bon (?:only )?(${NAME})`],
    ['structure', `^drop (?:table|view) ${EXISTS}(${NAME}(?: , ${NAME})*)`],
    ['structure', `^alter table ${EXISTS}(${NAME}) rename (?:to|as) (${NAME})`],
    ['structure', `^rename table (${NAME} to ${NAME}(?: , ${NAME} to ${NAME})*)`],
    ['structure', `${DEFINES}(?:table|view) ${EXISTS}(${NAME})`],
    ['routine', `${DEFINES}(?:procedure|function|sequence) ${EXISTS}(${NAME})`],
    ['rows', `^(?:insert|replace|merge|delete|update|truncate) (?:(?:ignore|into|from|table|only) )*(${NAME})`],
  ] as const
).map(([aspect, form]) => [aspect, new RegExp(form, 'i')]);

const SESSION_SETTING = /set (?!@ ?(?!old_|saved_|@)|search_path|global)/.source;
const WITHOUT_EFFECT = new RegExp(
  `^(/\\*!\\d* *)?(${SESSION_SETTING}|begin$|(use|start transaction|commit|lock|unlock|comment on|create (database|schema))\\b)`,
  'i',
);
const REMARK = / comment (= )?'[^']*'( '[^']*')*| auto_increment = \d+/gi;
const HAS_BODY = new RegExp(`${DEFINES}(view|trigger|procedure|function) `, 'i');

export function editsInScript(sql: string, firstLine = 1): Edit[] {
  const lineAt = lineFinder(sql);
  return statementsIn(sql).flatMap((tokens): Edit[] => {
    const [first, last] = [tokens[0], tokens.at(-1)] as [SqlToken, SqlToken];
    const source = sql.slice(first.offset, last.offset + last.text.length);
    const fingerprint = sqlFingerprint(source).replace(REMARK, '');
    if (WITHOUT_EFFECT.test(fingerprint)) return [];
    const [startLine, endLine] = [first, last].map(({ offset }) => lineAt(offset) + firstLine - 1) as [number, number];
    const shared = { fingerprint, startLine, endLine, body: HAS_BODY.test(fingerprint) ? source : undefined };
    for (const [aspect, form] of FORMS) {
      const names = fingerprint.match(form)?.slice(1).join(' , ');
      if (names)
        return names.split(/ , | to /i).map((name) => ({ ...shared, aspect, table: nameAt(name.split(' '), 0) }));
    }
    return [{ ...shared, aspect: 'unknown', table: first.text }];
  });
}

/** Knows MySQL's `DELIMITER`, PostgreSQL's `$$` bodies, and the lines `GO` and `/`. */
function statementsIn(sql: string): SqlToken[][] {
  const statements: SqlToken[][] = [[]];
  let [delimiter, openQuote, resumeAt] = [';', '', 0];
  for (const token of placedTokens(sql)) {
    const { text, offset } = token;
    const current = statements.at(-1) as SqlToken[];
    if (offset < resumeAt) continue;
    if (current.length === 0 && /^delimiter$/i.test(text)) {
      const [whole = text, chosen = ';'] = sql.slice(offset, offset + 40).match(/^\w+\s+(\S+)/) ?? [];
      [delimiter, resumeAt] = [chosen, offset + whole.length];
    } else if (!openQuote && (sql.startsWith(delimiter, offset) || isBatchEnd(sql, token))) {
      statements.push([]);
      resumeAt = offset + delimiter.length;
    } else {
      if (/^\$\w*\$$/.test(text)) openQuote = openQuote === text ? '' : openQuote || text;
      current.push(token);
    }
  }
  return statements.filter((tokens) => tokens.length > 0);
}

function isBatchEnd(sql: string, { text, offset }: SqlToken): boolean {
  return /^(go|\/)$/i.test(text) && /^\n\S+[ \t\r]*(\n|$)/.test(sql.slice(offset - 1, offset + 40));
}
