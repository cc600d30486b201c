export const LIMITS = {
  /** A larger source file is not parsed, and is named as a blind spot. */
  sourceBytes: 4 * 1024 * 1024,
  /** A change of more files, besides the filtered ones, is refused. */
  changedFiles: 20_000,
  /** Parsed trees kept in `.ripplegate/`. A fuller cache starts again from what one run used. */
  cacheBytes: 8 * 1024 * 1024,
  /** How far git looks for a NUL byte to call a file binary. */
  binaryProbeBytes: 8000,
  /** Branches tried when looking for a nearer base. */
  baseCandidates: 12,
  /** From this many entry points on, one filter or aspect is reported in one line. */
  wideReach: 5,
  /** Nested calls entered to work out a URL or a topic. */
  valueCalls: 8,
  /** Characters kept of one. */
  valueLength: 1000,
  /** Alternative values kept for one URL or topic. */
  valueVariants: 16,
  /** Methods through which an address or a payload is followed to its callers. */
  wrapperDepth: 4,
  /** A gRPC method that chooses among this many handlers carries unrelated requests. */
  envelopeHandlers: 8,
  /** Values kept for one text with placeholders, across profiles. */
  settingValues: 8,
  /** Settings followed through one another's placeholders. */
  placeholderDepth: 8,
  /** Aliases expanded in one YAML document of settings; a document with more counts as unreadable. */
  yamlAliases: 1000,
  /** An XML file whose elements nest more deeply counts as unreadable. */
  xmlDepth: 200,
  /** Callers, list elements and assignments tried for one call that registers a route. */
  waysToOneRoute: 2000,
  /** Alternatives that are kept for one expression of a script. */
  scriptValues: 64,
  /** A JavaScript file whose middle line has this many bytes is minified, and is never parsed. */
  minifiedLine: 2000,
  /** How deeply the evaluation of a script's expressions nests before the value counts as unknown. */
  scriptDepth: 200,
  /** The depth to which an evaluation that nests too deeply is given up. */
  scriptDepthAfterOverrun: 6,
  /** How many of the project's own functions may lie between a URL and the library that sends the request. */
  requestWrappers: 4,
  /** A test command for more tests than this names their files or packages instead. */
  testsNamedInCommand: 30,
} as const;
