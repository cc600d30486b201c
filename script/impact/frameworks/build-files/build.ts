import type { SourceFile } from '../../source-file.ts';

/** A dependency as one build file writes it. */
export interface Declared {
  /** `group:artifact`. */
  name: string;
  /** May hold `${variable}`. Absent if it is managed elsewhere. */
  version?: string;
  /** Its scope, exclusions and the like. */
  terms: string;
  line: number;
  /** Its key in a version catalog. */
  alias?: string;
  /** `managed` only sets the version for others, and a `platform` (a parent or a BOM) sets many. */
  role: 'used' | 'test' | 'managed' | 'platform';
}

/** What Maven's and Gradle's files have in common. */
export interface Build {
  declared: Declared[];
  variables: Map<string, { value: string; line: number }>;
  /** The files that this one takes variables and managed versions from, nearest first. */
  parents: SourceFile[];
  /** All else that has a meaning, without comments and layout. */
  rest: string;
  errorLine?: number;
}

export const VARIABLE = /\$\{([^}]+)\}/g;
