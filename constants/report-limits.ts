export const REPORT_LIMITS = {
  /** Items of one list in the terminal. */
  textItems: 100,
  /** GitHub takes 65,536 characters in a comment, and GitLab more. */
  commentBytes: 60_000,
  /** Items of one list in a comment, tried in turn until it fits. */
  commentItems: [25, 12, 6, 3, 1],
  /** For each item that a shortened list keeps, a piece of text keeps this many characters. */
  charactersPerItem: 120,
  /** Up to this many unintended entry points are not grouped, so that each path reads in one piece. */
  ungrouped: 10,
  /** Entry points named under one finding. */
  namedEntryPoints: 5,
  diagramNodes: 40,
  diagramLabel: 80,
  /** Unintended entry points above the findings in the HTML page, whose side list has them all. */
  pageOverviewItems: 5,
  diffContext: 3,
  diffRowsPerFile: 600,
  diffRows: 30_000,
  codeLine: 500,
} as const;
