import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import { oncePer } from '../../../base/collections.ts';
import { type Analyser, isOldVersion, type Link, type Outline } from '../../analyser.ts';
import { JAVA_FILE } from '../../languages/java/class-search.ts';
import { JavaMethod } from '../../languages/java/method.ts';
import { ancestorCalled } from '../../languages/java/types.ts';
import { outlineOf } from '../../sides.ts';
import type { SourceFile } from '../../source-file.ts';
import { membersQuoting, sqlIn, stringsIn, textOf } from './java-strings.ts';
import { jdbcHazards } from './jdbc-hazards.ts';
import { isChangeLog, readChangeLog } from './liquibase.ts';
import { editsInScript } from './scripts.ts';
import { SQL_FILE, TableChange, tableChanges } from './table-change.ts';

const DEFINES_CODE = /\b(view|trigger|procedure|function)\b/i;

function outline(file: SourceFile): Outline | undefined {
  if (SQL_FILE.test(file.path)) return { declarations: tableChanges(file, editsInScript(file.text)) };
  if (!isChangeLog(file)) return undefined;
  const { edits, errorLine } = readChangeLog(file);
  return { declarations: tableChanges(file, edits), errorNear: () => errorLine };
}

/** The SQL in Java strings, and the views and routines, that use the table. */
function tableLinks(change: TableChange): Link[] {
  if (change.aspect === 'unknown') return [];
  const members = membersQuoting(change.filesAmong(JAVA_FILE), change.name);
  const derived = change
    .filesAmong(SQL_FILE)
    .filter((file) => DEFINES_CODE.test(file.text))
    .flatMap((file) => outlineOf(file)?.declarations ?? [])
    .filter((other) => other instanceof TableChange && change.bearsOn(other.body));
  return [...members.filter((member) => change.bearsOn(sqlIn(member))), ...derived].map((user) => change.linkTo(user));
}

/** What a Flyway migration that is written in Java does to tables. */
const migratedBy = oncePer((method: JavaMethod): TableChange[] => {
  if (!ancestorCalled(method.cls, 'BaseJavaMigration', 'JavaMigration', 'JdbcMigration')) return [];
  const edits = stringsIn(method).flatMap((sum) => editsInScript(textOf(sum), sum.line));
  return tableChanges(method.file, edits).filter((change) => change.aspect !== 'unknown');
});

export const sql: Analyser = {
  outline,
  linksFrom: (declaration, seed) => {
    if (isOldVersion(seed)) return [];
    if (declaration instanceof TableChange) return tableLinks(declaration);
    if (!seed || !(declaration instanceof JavaMethod) || !declaration.file.text.includes('flywaydb')) return [];
    return migratedBy(declaration).map((to) => ({ to, link: 'sql', confidence: 'certain' }));
  },
  hazardsIn: (declaration) => (declaration instanceof JavaMethod ? jdbcHazards(declaration) : []),
  blindSpotsAt: (declaration, isDeadEnd) => {
    if (!(declaration instanceof TableChange) || !isDeadEnd) return [];
    const { file, name, line, aspect } = declaration;
    const messages = IMPACT_MESSAGES[file.codebase.settings.language];
    return aspect === 'unknown'
      ? [file.blindSpot('unsupported', messages.unknownStatement(name), line)]
      : [file.blindSpot('unresolved', messages.unusedTable(name), line)];
  },
};
