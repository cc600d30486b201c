import type { Scenario } from '../../runner/browser/scenario.ts';
import type { Criterion, DeliveryRequest } from '../types.ts';
import type { Scores } from './rubric.ts';

/** How one criterion fared in the app: a scenario passed, or none can reach it. */
export interface AppProof {
  /** The criterion as it was then. */
  text: string;
  scenario?: Scenario;
  unreachable?: string;
}

/** What a delivery keeps of its evaluations in the running app. */
export interface AppRecord {
  /** By criterion. */
  proofs: Record<string, AppProof>;
  /** The scenarios of the last rejection, and what the generator is told of it. */
  failing: Scenario[];
  faults: string[];
  unmet: string[];
  scores: Scores;
  commit?: string;
  /** A digest of the commit and requirements that were last accepted as a whole. */
  evaluated?: string;
  /** A detected command that starts the app not even on the base. */
  unusable?: string;
}

export interface AppRequest extends DeliveryRequest {
  commit: string;
  criteria: Criterion[];
  /** The file that holds the change. */
  diff: string;
  isWanted: boolean;
}

/** What the script found before the evaluator began. */
export interface Launch {
  hasPages: boolean;
  /** By criterion, the name under which its earlier scenario was replayed. */
  replayed: Record<string, string>;
  /** The criteria whose earlier scenario no longer passes. */
  regressed: string[];
}
