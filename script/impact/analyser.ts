// What a language or a framework tells the walk. Analysers keep no state: they cache per Codebase or per file.
import type { BlindSpot, Confidence, DependencyChange, LinkKind } from '../base/results.ts';
import type { Codebase } from './codebase.ts';
import type { GateFacts } from './gate-facts.ts';
import type { SourceFile } from './source-file.ts';

/** A node of the walk: a method, a field, an SQL statement, a setting. */
export interface Declaration {
  readonly file: SourceFile;
  /** Unique in its file, and the same on both sides of a change. */
  readonly key: string;
  readonly name: string;
  readonly owner?: string;
  /** The line of the name. */
  readonly line: number;
  readonly startLine: number;
  readonly endLine: number;
  /** Differs between the sides exactly when more than comments and layout changed. */
  readonly fingerprint: string;
  /** True if the two read the same, or differ only in what changes no behaviour. That spares computing the fingerprints. */
  readsAs?(other: Declaration): boolean;
  /** For a node that no outline lists: the same one in the other side's version of its file. */
  versionIn?(file: SourceFile): Declaration | undefined;
  /** Whether another file on the other side says the same, so that adding or deleting it here changes nothing. */
  isAlsoIn?(otherSide: Codebase): boolean;
}

export interface Outline {
  declarations: Declaration[];
  /** The line of a syntax error that makes the analysis of these changed lines unreliable. */
  errorNear?(lines: number[]): number | undefined;
  /** Declarations that read the same but mean something else than in `before`, as after a changed import. */
  reboundSince?(before: SourceFile): Declaration[];
}

/** A declaration that the change touches. A modified one is a seed on both sides. */
export interface Seed {
  declaration: Declaration;
  status: 'added' | 'modified' | 'deleted';
  /** For a modified declaration, its version on the other side. */
  other?: Declaration;
  /** The file on the other side, unless the change adds or deletes it. */
  otherFile?: SourceFile;
  /** Its changed lines on this side; a line next to a gap stands for lines that only the other side has. */
  lines: number[];
}

/** Says that `to` can behave differently when the declaration in hand does. */
export interface Link {
  to: Declaration;
  link: LinkKind;
  confidence: Confidence;
  /** The line in `to` that uses the declaration. */
  line?: number;
  /** The interface or base method that `to` calls; the path shows it as a step of its own. */
  via?: Declaration;
  /** Names the filter, aspect or advice, if that is what the link stands for. */
  through?: string;
}

export interface EntryFact {
  kind: string;
  labels: string[];
  /** Defaults to `certain`; less for a handler that may not be registered. */
  confidence?: Confidence;
}

export interface Analyser extends GateFacts {
  /** A language's source files. One that changed and cannot be read is never passed over. */
  sourceFiles?: RegExp;
  /** Other files that most changes to `sourceFiles` need, which are then fetched along with those. */
  companionFiles?: RegExp;
  /** Most changes to any language need these sources too, as a route leads on to the pages that call it. */
  callsRoutes?: boolean;
  /** The declarations of a changed file, or nothing if this analyser does not understand the file. */
  outline?(file: SourceFile): Outline | undefined;
  /** What a declaration affects. `seed` is given if the change itself touches it. */
  linksFrom?(declaration: Declaration, seed?: Seed): Link[];
  /** What `link.to` affects because of this use in particular, as set-up code does the fields that it computes from it. */
  linksOnward?(link: Link): Link[];
  entryPoints?(declaration: Declaration): EntryFact[];
  /** What cannot be followed from a reached declaration. `isDeadEnd`: it has no link and is no entry point. */
  blindSpotsAt?(declaration: Declaration, isDeadEnd: boolean): BlindSpot[];
  /** True if the two never run in one process, though calls through a shared interface join them. */
  runApart?(entryPoint: Declaration, changed: Declaration): boolean;
  /** True if `affected` holds every HTTP route of the services that `handlers` belong to. */
  coversEveryRoute?(handlers: Declaration[], affected: Declaration[]): boolean;
  dependencyChanges?(before: SourceFile | undefined, after: SourceFile | undefined): DependencyChange[];
}

/** The base side of a modified declaration. It matters where the edit itself moves a link, as a new pointcut does. */
export function isOldVersion(seed: Seed | undefined): boolean {
  return seed?.status === 'modified' && seed.declaration.file.codebase.side === 'base';
}
