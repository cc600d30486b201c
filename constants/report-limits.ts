export const REPORT_LIMITS = {
  /** Items of one list in the terminal. */
  textItems: 100,
  /** GitHub takes 65,536 characters in a comment, and GitLab more. */
  commentBytes: 60_000,
  /** Beyond this, a comment would bury the discussion. */
  commentLines: 400,
  /** Items of one list in a comment, tried in turn until it fits. */
  commentItems: [25, 12, 6, 3, 1],
  /** A longer list of intended entry points or of files is folded in Markdown, so that the findings stay in sight. */
  unfoldedLines: 60,
  /** For each item that a shortened list keeps, a piece of text keeps this many characters. */
  charactersPerItem: 120,
  /** Up to this many unintended entry points are not grouped, so that each path reads in one piece. */
  ungrouped: 10,
  /** A larger group of entry points is split, if its members share callers further up. */
  groupSize: 30,
  /** Entry points named under one finding, and declarations beside one file. */
  names: 5,
  /** From this many files on, the reason that they share is given once. */
  sharedReason: 4,
  diagramNodes: 40,
  diagramLabel: 80,
  /** Up to this many entry points, the groups of the HTML page's side list start open. */
  pageOpenEntryPoints: 20,
  /** Entry points of one group in the page's overview. The side list has them all. */
  pageGroupLinks: 4,
  /** Items of a list in the page, before the rest is folded. */
  pageListItems: 12,
  diffContext: 3,
  diffRowsPerFile: 600,
  diffRows: 30_000,
  codeLine: 500,
} as const;
