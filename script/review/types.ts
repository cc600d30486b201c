import type { Direction } from '../../constants/directions.ts';
import type { Assessment, ChangedFile, Finding } from '../base/results.ts';
import type { PinnedChange } from '../change/change.ts';
import type { Request } from '../workflow/types.ts';

export interface ReviewRequest extends Request {
  pin: PinnedChange;
  /** The branch under review, if it has a name. */
  branch?: string;
  /** What the user says that the change is for. */
  words?: string;
  expect: string[];
  dismiss: string[];
  fresh?: boolean;
}

/** Changed lines with the code around them, as a prompt shows them. */
export interface Hunk {
  /** `S1`. A hunk of comments and imports has none, and needs no answer. */
  id?: string;
  /** The first and the last in head. */
  lines: [number, number];
  text: string;
}

export interface Route {
  /** `E1`. In a large group only the first few have one. */
  id?: string;
  /** See `entryKey`. */
  entry: string;
  /** The entry point's labels and handler. */
  names: string[];
  text: string;
}

/** The entry points that reach a file through one caller. */
export interface RouteGroup {
  /** `G1`. A group of one has none. */
  id?: string;
  via: string;
  routes: Route[];
}

export interface Excerpt {
  title: string;
  file: string;
  /** The line of the use, if it is one of head. */
  line?: number;
  text: string;
}

/** A model's finding, with the changed file in whose review it came up. */
export type Raised = Finding & { origin: string };

/** One changed file, or one part of a large one, with all that its reviewer is shown. */
export interface Unit {
  /** Differs once anything that a verdict rests on does. */
  key: string;
  file: ChangedFile;
  /** Such as `2 of 3`. */
  part?: string;
  /** Other files with the same mechanical edit. */
  twins: string[];
  hunks: Hunk[];
  flagged: Direction[];
  groups: RouteGroup[];
  callers: Excerpt[];
  /** What `check` has found here. */
  known: Finding[];
  /** Open findings of the review before, whose code is still there. */
  earlier: Raised[];
}

/** Blob ids by path, of files in head that a judgement relied on. */
export type Grounds = Record<string, string>;

export interface Effect {
  entries: string[];
  effect: string;
  intended?: boolean;
  /** Taken from the answer for another file of the batch. */
  isBorrowed?: boolean;
}

/** An accepted review of one unit. */
export interface Verdict {
  unit: string;
  effects: Effect[];
  findings: Raised[];
  /** The messages of earlier findings that no longer hold. */
  cleared: string[];
  retest: string[];
  grounds: Grounds;
  words?: string;
}

export interface Verification {
  unit: string;
  finding: string;
  verification: NonNullable<Finding['verification']>;
  grounds: Grounds;
}

/** The findings of the review before this one. */
export interface Previous {
  findings: (Finding | Raised)[];
  isSameCode: boolean;
}

export interface Plan {
  /** The result of `check`. */
  assessment: Assessment;
  intent?: { text: string; source: 'user' | 'commits' };
  units: Unit[];
  /** Verdicts of earlier runs that still hold. */
  reused: Verdict[];
  /** The keys of the other units, riskiest first. */
  batches: { units: string[]; tokens: number }[];
  unreviewable: { file: string; reason: string }[];
  previous?: Previous;
}
