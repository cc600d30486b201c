export const RUNNER_LIMITS = {
  /** Between the request to stop and the kill. */
  graceSeconds: 3,
  /** The end of a log that is quoted to a model or a person. */
  tailCharacters: 4000,
} as const;
