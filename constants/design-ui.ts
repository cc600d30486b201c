export const DESIGN_FOLDER = 'docs/designs';

export const DESIGN_LIMITS = {
  fewestRounds: 5,
  mostRounds: 15,
  /** A smaller rise of the total is within the evaluator's noise. */
  gain: 0.25,
  /** Rounds without a gain after which a direction is given up. */
  stalledRounds: 2,
  /** Rounds without a gain after which the run ends. It leaves a new direction two rounds. */
  plateauRounds: 4,
  /** No polish mends a direction whose originality is this low. */
  stockOriginality: 4,
  /** The highest score of a criterion in which the script measured a flaw. */
  flawedScore: 5,
} as const;

/** The criterion that each kind of measured flaw counts against. */
export const FLAWED_CRITERIA = {
  contrast: 'craft',
  overflow: 'craft',
  accessibility: 'functionality',
  error: 'functionality',
} as const;
