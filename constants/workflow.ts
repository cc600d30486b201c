export const WORKFLOW_LIMITS = {
  /** Subagents that run at once. */
  concurrentTasks: 8,
  /** What one step prints, as text or as JSON. */
  stepBytes: 2000,
  /** The part of a step that is kept free for problems. */
  problemBytes: 400,
  /** A task with no result after this long is dispatched again. */
  taskMinutes: 45,
  resultBytes: 1024 * 1024,
  /** Faults shown to a subagent at one time. */
  faults: 40,
  /** `exec` returns within the two minutes that the host gives a command. */
  execWaitSeconds: 100,
  lockWaitSeconds: 120,
  /** How often the Stop hook holds a conversation back while nothing moves. */
  idleStops: 2,
} as const;
