export const DELIVERY_FOLDER = 'docs/deliveries';
export const BRANCH_PREFIX = 'ripplegate/';

/** What can be switched off. */
export const HARNESS_PARTS = ['sprints', 'contracts', 'evaluator'] as const;

export const DELIVERY_LIMITS = {
  /** The working time of one phase or sprint, after which the user is asked. */
  minutes: 120,
  /** For one of the project's commands. */
  commandMinutes: 20,
  /** How often one run sends the findings of the closing review back to the generator. */
  reviewRepairs: 2,
  slugWords: 5,
  slugCharacters: 40,
  questions: 3,
  /** How often the planner may ask before it has to assume. */
  questionRounds: 2,
  /** Of a question, a fault or a command in the main conversation. */
  lineCharacters: 240,
  /** Of a test's failure or earlier text in a prompt. */
  quoteCharacters: 1500,
  /** Items of one kind that a fault or a prompt names. */
  listed: 20,
  /** A shorter criterion or reason says nothing. */
  sentenceCharacters: 10,
} as const;

/** Words that leave a criterion open to any reading. */
export const VAGUE =
  /\b(TBD|etc\.|user[- ]friendly|intuitive|works? (well|correctly|properly|as expected)|as appropriate)(?!\w)|待定|用户友好|正常工作/i;

export const UNFINISHED_COMMENT = /(\/\/|#|\/\*+|<!--|^\s*\*|--)\s*(TODO|FIXME)\b/;
export const NOT_IMPLEMENTED = /not[ _]?(yet )?implemented|unimplemented|UnsupportedOperation|\bTODO\b|未实现/i;

/** How a test fails in an interpreted language where a compiler would have refused it. */
export const MISSING_SYMBOL =
  /is not a (function|constructor)|is not defined|Cannot find (module|package)|does not provide an export|ImportError|ModuleNotFoundError|NameError|AttributeError|unexpected keyword argument|positional arguments? but/;
