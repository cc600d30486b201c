import { groupBy, oncePer } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import type { Declaration, Link } from '../../analyser.ts';
import { moduleOf } from '../../languages/java/modules.ts';
import type { SourceFile } from '../../source-file.ts';
import { readsRows, tablesIn } from './queries.ts';
import { sqlWords, unquoted } from './tokens.ts';

export const SQL_FILE = /\.(sql|ddl)$/i;

/** What one statement of a migration or schema file does to one table, view or routine. */
export interface Edit {
  /** `unknown` is a statement whose effect cannot be told. */
  aspect: 'structure' | 'rows' | 'index' | 'routine' | 'unknown';
  table: string;
  fingerprint: string;
  startLine: number;
  endLine: number;
  /** For a view, routine or trigger, the SQL that it runs. */
  body?: string;
}

/** All that one file does to one aspect of a table. A dump has thousands of inserts, and they count as one. */
export class TableChange implements Declaration {
  readonly key: string;
  readonly name: string;
  readonly aspect: Edit['aspect'];
  readonly line: number;
  readonly startLine: number;
  readonly endLine: number;
  readonly fingerprint: string;
  readonly body: string;

  constructor(
    readonly file: SourceFile,
    edits: Edit[],
  ) {
    const first = edits[0] as Edit;
    this.key = keyOf(first);
    this.name = first.table;
    this.aspect = first.aspect;
    this.line = this.startLine = first.startLine;
    this.endLine = (edits.at(-1) as Edit).endLine;
    this.fingerprint = edits.map((edit) => edit.fingerprint).join(';');
    this.body = edits.flatMap((edit) => edit.body ?? []).join(';');
  }

  /** The files that may name the table, in any case. */
  filesAmong(pattern: RegExp): SourceFile[] {
    const name = this.name.toLowerCase();
    return this.file.codebase.read(pattern).filter((file) => lowerCaseText(file).includes(name));
  }

  bearsOn(sql: string): boolean {
    const name = this.name.toLowerCase();
    if (this.aspect === 'routine') return sqlWords(sql).some((word) => unquoted(word) === name);
    return tablesIn(sql).has(name) && (this.aspect !== 'rows' || readsRows(sql));
  }

  /** Never certain, since the source does not say which database a statement runs against. */
  confidenceFor(user: SourceFile): Confidence {
    const [own, theirs] = [moduleOf(this.file), moduleOf(user)];
    const hasOwnTable = own !== theirs && this.file.path.includes('src/') && modulesCreating(this).has(theirs);
    return this.aspect === 'index' || hasOwnTable ? 'possible' : 'likely';
  }

  linkTo(to: Declaration): Link {
    return { to, link: 'sql', confidence: this.confidenceFor(to.file) };
  }
}

const lowerCaseText = oncePer((file: SourceFile) => file.text.toLowerCase());

const modulesCreating = oncePer((change: TableChange): Set<SourceFile | undefined> => {
  const creation = new RegExp(`create\\s+table\\s[^(;]*\\b${change.name.replace(/\W/g, '.')}\\b`, 'i');
  const schemas = change.filesAmong(SQL_FILE).filter((file) => creation.test(file.text));
  return new Set(schemas.map(moduleOf));
});

function keyOf({ aspect, table, fingerprint }: Edit): string {
  return `${aspect} ${aspect === 'unknown' ? fingerprint : table.toLowerCase()}`;
}

export function tableChanges(file: SourceFile, edits: Edit[]): TableChange[] {
  return [...groupBy(edits, keyOf).values()].map((same) => new TableChange(file, same));
}
