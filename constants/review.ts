export const REVIEW_LIMITS = {
  /** The files' part of one prompt, which the host should read in one go. */
  batchCharacters: 48_000,
  batchUnits: 24,
  /** A larger diff is reviewed in parts. */
  unitCharacters: 28_000,
  hunkLines: 160,
  lineCharacters: 400,
  contextLines: 5,
  /** A changed declaration up to this size is shown whole, and a longer one with a quarter of this around each edit. */
  declarationLines: 80,
  /** Callers whose code is shown for one file, and the lines of each. */
  callers: 6,
  callerLines: 18,
  entryGroups: 12,
  /** Above this many entry points for one file, each group lists only a few examples. */
  listedEntries: 24,
  examples: 4,
  pathSteps: 5,
  /** From this many files on, the same edit counts as mechanical. */
  twins: 3,
  listedTwins: 12,
  listedFindings: 8,
  findingsPerVerifier: 5,
  intentCharacters: 2000,
  commitMessages: 20,
  /** A larger changed file is listed as not reviewed. */
  fileBytes: 10 * 1024 * 1024,
  /** A larger file that the change does not touch is left out of the reviewers' copy of the code. */
  copiedFileBytes: 256 * 1024,
  rememberedReviews: 50,
} as const;

/** A rough estimate of what a review costs, for the question before a large one. */
export const REVIEW_COST = {
  askAboveTokens: 500_000,
  charactersPerToken: 3.5,
  /** Instructions, and looking around in the code. */
  tokensPerBatch: 15_000,
  tokensPerUnit: 500,
} as const;

/** Files that the host or its search tool would obey. The reviewers' copy holds them under another name. */
export const INSTRUCTION_FILE =
  /(^|\/)((CLAUDE(\.local)?|AGENTS)\.md$|\.(git|rg)?ignore$|\.(claude|cursor|agents|git)(?=\/))/gi;
