import type { Analyser, Declaration, EntryFact, Link, Seed } from '../../analyser.ts';
import type { RouteContract, Safeguard } from '../../gate-facts.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { Unit } from './unit.ts';

export interface Claims {
  /** Names a call, literal or JSX element that registers something, and so makes it a declaration of its own. */
  claim?(node: SyntaxNode): string | undefined;
}

interface UnitHooks extends Claims {
  entryPoints?(unit: Unit): EntryFact[];
  linksFrom?(unit: Unit, seed?: Seed): Link[];
  safeguardsOf?(unit: Unit): Safeguard[];
  contractOf?(unit: Unit): RouteContract | undefined;
}

export function asUnit(declaration: Declaration): Unit | undefined {
  return declaration instanceof Unit ? declaration : undefined;
}

/** An analyser that is asked only about the declarations of scripts. */
export function scriptFramework({
  claim,
  entryPoints,
  linksFrom,
  safeguardsOf,
  contractOf,
}: UnitHooks): Analyser & Claims {
  return {
    claim,
    contractOf: (declaration) => (declaration instanceof Unit ? contractOf?.(declaration) : undefined),
    entryPoints: (declaration) => (declaration instanceof Unit && entryPoints?.(declaration)) || [],
    linksFrom: (declaration, seed) => (declaration instanceof Unit && linksFrom?.(declaration, seed)) || [],
    safeguardsOf: (declaration) => (declaration instanceof Unit && safeguardsOf?.(declaration)) || [],
  };
}
