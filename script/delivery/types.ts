import type { HARNESS_PARTS } from '../../constants/delivery.ts';
import type { Constraints } from '../contract/plan.ts';
import type { Commands, TestRunner } from '../runner/commands.ts';
import type { TestStatus } from '../runner/junit.ts';
import type { Request } from '../workflow/types.ts';
import type { AppRecord } from './evaluation/types.ts';

export interface Criterion {
  /** Such as `R1.2`. */
  id: string;
  text: string;
}

export interface Requirement {
  id: string;
  title: string;
  text: string;
  criteria: Criterion[];
}

export interface Prd {
  /** The whole document. */
  text: string;
  requirements: Requirement[];
}

export interface DesignTask {
  id: string;
  title: string;
  notes: string;
  requirements: string[];
  sprint: number;
  /** Existing files, each perhaps with `#symbol`. */
  edit: string[];
  /** New files, or globs. */
  create: string[];
  uses: string[];
}

export interface Design {
  text: string;
  tasks: DesignTask[];
  /** Patterns: meant to change, reached but to behave as before, and not to be reached. */
  entryPoints: Record<'change' | 'keep' | 'avoid', string[]>;
  runner?: TestRunner;
  /** The command that serves a new app. */
  start?: string;
}

/** How one criterion is verified: by a test, or else by a person. */
export interface Check {
  file?: string;
  test?: string;
  /** Why the test may pass without the change. */
  passesOnBase?: string;
  /** Why no test can check it, and what a person should do. */
  manual?: string;
}

/** By criterion. */
export type Checks = Record<string, Check>;

export interface Contract {
  plan: string;
  checks: Checks;
  constraints?: Constraints;
}

/** Something that the script cannot accept on its own. It passes only with the evaluator's consent. */
export interface Waiver {
  kind:
    | 'edited'
    | 'dropped'
    | 'amended'
    | 'passesOnBase'
    | 'untested'
    | 'unproved'
    | 'explained'
    | 'widened'
    | 'unrepaired';
  subject: string;
  detail?: string;
  consent?: string;
}

/** What a sprint needs beyond the design. */
export type Needs = Record<'files' | 'entryPoints' | 'findings', string[]>;

export interface Handback {
  summary: string;
  checks: Checks;
  /** By file: why it is untouched, or why it only looks unfinished. */
  explain: Record<string, string>;
  needs: Needs & { reason?: string };
}

/** Digests by id, of what something was made from. */
export type Basis = Record<string, string>;

/** The sprint under way. */
export interface Draft {
  basis: Basis;
  criteria: Criterion[];
  parent: string;
  isRepair: boolean;
  proposal?: Contract;
  contract?: Contract;
  /** Why the last proposal or build was rejected. */
  faults: string[];
  /** The first commit whose tests were run. The agreed tests are frozen as they were there. */
  firstTried?: string;
  handback?: Handback;
}

export interface Sprint {
  commit: string;
  basis: Basis;
  checks: Checks;
  waivers: Waiver[];
  /** What `check` was told to expect. */
  expect: string[];
}

/** By test id. */
export type TestResults = Record<string, TestStatus>;

export interface Baseline {
  /** A digest of the commands. */
  commands: string;
  builds: boolean;
  /** The test command fails although no test does. */
  exitsBadly: boolean;
  tests: TestResults;
}

export interface Verification {
  commit: string;
  /** Of the requirements. */
  basis: Basis;
  /** The criteria whose tests ran and passed, and those whose tests did not. */
  passed: string[];
  failed: string[];
  waivers: Waiver[];
  /** No gate and no evaluator objected. */
  accepted: boolean;
}

/** All that one phase hands to the next, besides the documents. It outlives every run. */
export interface Delivery {
  slug: string;
  words: string;
  touchedAt: number;
  isFix?: boolean;
  /** What the user said and no document holds yet. */
  notes: Record<'prd' | 'design', string[]>;
  /** Digests of the documents. `byUser` is false after an unattended run. */
  approved: { prd?: string; design?: string; byUser?: boolean };
  /** The commit that the design is grounded in. */
  base?: string;
  /** The requirements as the designer saw them. */
  designedFor: Basis;
  /** As they were agreed, with credentials masked. */
  commands?: Commands;
  baseline?: Baseline;
  /** The results at the last accepted sprint. */
  tests?: TestResults;
  granted: Needs;
  draft?: Draft;
  sprints: Sprint[];
  /** What `/test` sends back to `/dev`. */
  repair?: { criteria: string[]; faults: string[] };
  /** A digest of the commit and requirements that the evaluator last accepted as a whole. */
  evaluated?: string;
  app?: AppRecord;
  verification?: Verification;
  /** By criterion, a digest of its text and the commit that a person checked. */
  signed: Basis;
  review?: { commit: string; passed: boolean; message?: string };
}

export interface DeliveryRequest extends Request {
  slug: string;
  unattended: boolean;
  without: (typeof HARNESS_PARTS)[number][];
  expect: string[];
  dismiss: string[];
}
