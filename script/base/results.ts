// The plain data that commands print as JSON and that reports are made from.

export type Language = 'en' | 'zh';
export type Side = 'base' | 'head';
export type Confidence = 'certain' | 'likely' | 'possible';
export type Severity = 'high' | 'medium' | 'low';
export type LinkKind = 'call' | 'override' | 'sql' | 'field' | 'config' | 'aspect' | 'event' | 'message' | 'remote';

/** Strongest first. */
export const CONFIDENCES: readonly Confidence[] = ['certain', 'likely', 'possible'];
/** Gravest first. */
export const SEVERITIES: readonly Severity[] = ['high', 'medium', 'low'];

export interface ChangeSummary {
  /** The base as the user knows it, such as `origin/main`. Absent in a repository with no commit. */
  base?: string;
  mergeBase?: string;
  /** Absent for the work tree. */
  head?: string;
  headCommit?: string;
  commits: number;
  /** A branch that the change probably started from. */
  suggestedBase?: string;
  /** Settings that differ from the base branch's, and so are not yet in force. */
  pendingSettings: { file: string; keys: string[] }[];
}

/**
 * One hunk. A side that has no lines (`added` or `removed` is 0) gives the line after which they would stand.
 * A deleted file gives its base lines on both sides.
 */
export interface Slice {
  startLine: number;
  endLine: number;
  added: number;
  baseStartLine: number;
  baseEndLine: number;
  removed: number;
}

export interface ChangedFile {
  path: string;
  /** The path in base, if the file was renamed. */
  oldPath?: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  content: 'text' | 'binary' | 'submodule' | 'symlink';
  /** Why the file is left out of the analysis and the review. */
  filtered?: string;
  slices: Slice[];
}

export interface Place {
  /** Set only for another repository, added by `--with`. */
  repo?: string;
  file: string;
  name: string;
  /** The line of the name. */
  line: number;
  /** Set only for what the change deletes; `file` and `line` are then those of base. */
  side?: 'base';
}

export interface PathStep extends Place {
  /** The type that declares it, such as `OrderService`. */
  owner?: string;
  /** The whole declaration. */
  startLine: number;
  endLine: number;
  /** How this step joins the one before. The first step has none. */
  link?: LinkKind;
  /** The line at which this step uses the next one. */
  useLine?: number;
}

export interface EntryPoint extends Place {
  /** `http`, `message`, `schedule`, `rpc`, `startup`, or a project's own kind. */
  kind: string;
  labels: string[];
  /** Such as `OrderController.cancel`. */
  handler: string;
  confidence: Confidence;
  /** From the handler to the changed declaration: the shortest of the most confident paths. */
  path: PathStep[];
  /** Every changed file that reaches this entry point. */
  changedFiles: string[];
  /** The filter, aspect or advice, if the entry point is reached only through one. */
  through?: string;
}

export interface BlindSpot {
  repo?: string;
  file: string;
  line?: number;
  /** `not-analysed` marks a changed source file of a supported language, which `check` never passes. */
  kind: 'not-analysed' | 'unparsed' | 'unsupported' | 'reflection' | 'remote' | 'conflict' | 'unresolved';
  reason: string;
}

export interface DependencyChange {
  file: string;
  name: string;
  /** Absent if the dependency was added. */
  from?: string;
  /** Absent if the dependency was removed. */
  to?: string;
}

/** One filter, aspect or advice that reaches many entry points. */
export interface WideReach {
  /** Equals `through` of those entry points. */
  through: string;
  file: string;
  line: number;
  entryPoints: number;
  /** True if no HTTP route of the services concerned escapes it. */
  everyRoute: boolean;
}

export interface Impact {
  change: ChangeSummary;
  files: ChangedFile[];
  /** The declarations that the change alters, adds or deletes. */
  changed: PathStep[];
  entryPoints: EntryPoint[];
  wide: WideReach[];
  dependencies: DependencyChange[];
  blindSpots: BlindSpot[];
}

export interface Finding {
  /** Holds while lines move, and differs once the code in question changes. */
  id: string;
  /** A rule of `check`, or for a model's finding its risk direction. */
  rule: string;
  source: 'check' | 'review';
  severity: Severity;
  repo?: string;
  file: string;
  line: number;
  side?: 'base';
  message: string;
  quote?: string;
  /** A concrete way to fail. */
  scenario?: string;
  fix?: string;
  /** Labels or handlers of the entry points concerned. */
  entryPoints?: string[];
  /** Compared with the run before. A fixed finding never blocks. */
  history?: 'new' | 'standing' | 'fixed';
  /** A refuted finding stays visible and never blocks. */
  verification?: { outcome: 'confirmed' | 'refuted'; reason: string; file?: string; line?: number; quote?: string };
  /** A dismissed finding stays visible and never blocks. */
  dismissal?: { by: 'settings' | 'flag'; reason?: string };
}

export interface JudgedEntryPoint extends EntryPoint {
  /** Absent when no intent was given. */
  intended?: boolean;
  protected?: boolean;
  /** Reached only once the change is merged with the tip of the base; lines are those of the merged tree. */
  afterMerge?: boolean;
  /** Whether an existing test reaches it. */
  tested?: boolean;
  /** What changes for it, in a reviewer's words. */
  effect?: string;
}

export interface TestSelection {
  /** `name` is the test as its runner knows it, such as `OrderServiceTest#cancels`. */
  tests: { file: string; name: string; line: number }[];
  /** Shell lines that run just those, from the repository's root. */
  commands: string[];
}

export interface ReviewSummary {
  run: string;
  intent?: string;
  /** The code has been edited since the run pinned it. */
  stale: boolean;
  reviewedFiles: number;
  /** Of those, the files whose verdict was carried over from an earlier run. */
  reusedFiles: number;
  notReviewed: { file: string; reason: string }[];
  failedTasks: { task: string; files: string[]; problems: string[] }[];
  /** What the reviewers advise to try by hand. */
  retest: string[];
}

/** What `check` gives, and with `review` what the full review gives. */
export interface Assessment extends Impact {
  /** `incomplete` comes only from a review that left work undone, and is never a pass. */
  verdict: 'pass' | 'block' | 'incomplete';
  /** The lowest severity that blocks. */
  failOn: Severity;
  expected: string[];
  entryPoints: JudgedEntryPoint[];
  findings: Finding[];
  tests: TestSelection;
  review?: ReviewSummary;
}

export function blocks(finding: Finding, failOn: Severity): boolean {
  const isOpen = !finding.dismissal && finding.history !== 'fixed' && finding.verification?.outcome !== 'refuted';
  return isOpen && SEVERITIES.indexOf(finding.severity) <= SEVERITIES.indexOf(failOn);
}
