import { oncePer } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import type { Analyser } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import type { Call } from './calls.ts';
import type { JavaClass } from './class.ts';
import type { GeneratedMethod, JavaMethod } from './method.ts';

/** What a framework can add to Java's own rules. */
export interface JavaExtension {
  /** Signatures of library types by package, one type to a paragraph; see jdk.ts. */
  libraries?: Record<string, string>;
  generatedMethods?(cls: JavaClass): GeneratedMethod[];
  /** The names of generated nested classes; their methods come from `generatedMethods`. */
  generatedClasses?(cls: JavaClass): string[];
  /** How sure it is that a call through a supertype lands on this implementation, if the framework knows. */
  dispatch?(call: Call, implementation: JavaMethod): Confidence | undefined;
}

export interface JavaFramework extends Analyser {
  java?: JavaExtension;
}

export const extensionsOf = oncePer((codebase: Codebase): JavaExtension[] =>
  codebase.analysers.flatMap((analyser: JavaFramework) => analyser.java ?? []),
);
