import { groupBy, unique } from '../base/collections.ts';
import type { FileAnswer } from './answer-schema.ts';
import { idsIn, routesNamed } from './ids.ts';
import type { Notes } from './notes.ts';
import type { Effect, Route, Unit } from './types.ts';

const SAME = /^same\.?$/i;

/** Checks that every entry point is judged, file by file through one result. */
export class ImpactGate {
  /** What `same` stands for, by entry point. */
  private readonly earlier = new Map<string, Effect>();

  constructor(private readonly hasIntent: boolean) {}

  effects(unit: Unit, impact: FileAnswer['impact'], notes: Notes): Effect[] {
    const keys = new Map<Route, string>();
    for (const key of Object.keys(impact)) {
      for (const route of routesNamed(unit, key, `impact.${key}`, notes)) {
        // An entry point's own answer goes before its group's.
        if (!keys.has(route) || idsIn(key).includes(route.id ?? '')) keys.set(route, key);
      }
    }
    const missing = unit.groups.flatMap(({ id, routes }) =>
      routes.filter((route) => !keys.has(route)).map((route) => route.id ?? id),
    );
    if (missing.length > 0)
      notes.fault('impact', `${unique(missing).join(', ')} is missing. Say what changes for each.`);
    return Object.entries(impact).flatMap(([key, { effect, intended }]) => {
      const entries = [...keys].filter(([, own]) => own === key).map(([route]) => route.entry);
      if (SAME.test(effect)) return this.borrow(entries, `impact.${key}`, notes);
      notes.sentence(`impact.${key}`, 'impact', effect);
      if (this.hasIntent && !intended) notes.fault(`impact.${key}`, 'add "intended: yes" or "intended: no".');
      const own = { entries, effect, intended: this.hasIntent ? intended === 'yes' || intended === 'true' : undefined };
      for (const entry of entries) this.earlier.set(entry, own);
      return [own];
    });
  }

  private borrow(entries: string[], label: string, notes: Notes): Effect[] {
    return [...groupBy(entries, (entry) => this.earlier.get(entry))].flatMap(([lent, some]) => {
      if (!lent) notes.fault(label, '"same" needs an accepted answer for it under an earlier file. Say what changes.');
      return lent ? [{ ...lent, entries: some, isBorrowed: true }] : [];
    });
  }
}
