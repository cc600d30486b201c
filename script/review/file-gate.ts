import { DIRECTIONS } from '../../constants/directions.ts';
import { unique } from '../base/collections.ts';
import type { Clearance, FileAnswer } from './answer-schema.ts';
import { type Code, filesOf, groundsOf } from './context.ts';
import { idOf } from './gatekeeper.ts';
import { type Citation, filesNamed, isOnlyComment, type Located, locate } from './quotes.ts';
import { withoutGutter } from './rows.ts';
import { type Sentence, Vocabulary } from './stock.ts';
import type { Raised, Route, Unit, Verdict } from './types.ts';

/** `S1, S3-S5` gives S1, S3, S4 and S5. */
function idsIn(key: string): string[] {
  return [...key.toUpperCase().matchAll(/([A-Z])(\d{1,3})(?:\s*-\s*\1?(\d{1,3}))?/g)].flatMap(
    ([, letter, from, to = from]) =>
      Array.from({ length: Number(to) - Number(from) + 1 }, (_, index) => `${letter}${Number(from) + index}`),
  );
}

/** Checks the answer for one unit, and works out its verdict. Quotes in the answer are replaced by the masked source. */
export class FileGate {
  readonly faults: string[] = [];
  readonly sentences: Sentence[] = [];
  private readonly cited: string[] = [];
  private readonly vocabulary: Vocabulary;

  constructor(
    private readonly code: Code,
    private readonly id: string,
    private readonly unit: Unit,
    private readonly answer: FileAnswer,
  ) {
    const shown = [...unit.hunks, ...unit.callers, ...unit.groups.flatMap((group) => group.routes)];
    const quotes = [...answer.findings, ...Object.values(answer.risks)].map(({ quote }) => quote);
    const whole = code.source('head', unit.file.path);
    this.vocabulary = new Vocabulary(
      [unit.file.path, whole, ...quotes, ...shown.map(({ text }) => withoutGutter(text))].join('\n'),
    );
  }

  verdict(hasIntent: boolean): Verdict {
    this.checkSlices();
    const effects = this.effects(hasIntent);
    const [standing, cleared] = this.earlierFindings();
    const findings = unique([...this.newFindings(), ...standing], (finding) => finding.id);
    this.checkDirections([
      ...this.answer.findings.map(({ direction }) => direction),
      ...standing.map(({ rule }) => rule),
    ]);
    const read = this.answer.read.flatMap((name) => filesNamed(this.code, name).slice(0, 1));
    // An earlier finding that is raised again in other words has been answered too.
    const reworded = standing.filter((finding) => !findings.includes(finding));
    return {
      unit: this.unit.key,
      effects,
      findings,
      cleared: [...cleared, ...reworded].map((finding) => finding.message),
      retest: this.answer.retest,
      grounds: groundsOf(this.code, [...this.cited, ...read]),
    };
  }

  private checkSlices(): void {
    const wanted = this.unit.hunks.flatMap((hunk) => hunk.id ?? []);
    if (wanted.length === 0) return;
    for (const [key, text] of Object.entries(this.answer.slices)) this.note(`slices.${key}`, 'slices', text);
    const given = Object.keys(this.answer.slices).flatMap(idsIn);
    const missing = wanted.filter((id) => !given.includes(id));
    if (missing.length > 0)
      this.fault('slices', `${missing.join(', ')} is missing. Say what each does differently now.`);
  }

  private effects(hasIntent: boolean): Verdict['effects'] {
    const answers = Object.entries(this.answer.impact);
    const judged = new Map<Route, string>();
    for (const [key, { effect, intended }] of answers) {
      this.note(`impact.${key}`, 'impact', effect);
      if (hasIntent && !intended) this.fault(`impact.${key}`, 'add "intended: yes" or "intended: no".');
      for (const route of this.routesNamed(`impact.${key}`, key)) {
        // An entry point's own answer goes before its group's.
        if (!judged.has(route) || idsIn(key).includes(route.id ?? '')) judged.set(route, key);
      }
    }
    const missing = this.unit.groups.flatMap(({ id, routes }) =>
      routes.filter((route) => !judged.has(route)).map((route) => route.id ?? id),
    );
    if (missing.length > 0)
      this.fault('impact', `${unique(missing).join(', ')} is missing. Say what changes for each.`);
    return answers.map(([key, { effect, intended }]) => ({
      entries: [...judged].filter(([, own]) => own === key).map(([route]) => route.entry),
      effect,
      intended: hasIntent ? intended === 'yes' || intended === 'true' : undefined,
    }));
  }

  /** By id, label or handler. */
  private routesNamed(label: string, key: string): Route[] {
    const { groups } = this.unit;
    const all = groups.flatMap((group) => group.routes);
    const named = all.filter((route) => route.names.includes(key.trim()));
    if (named.length > 0) return named;
    const found = idsIn(key).map(
      (id) => groups.find((group) => group.id === id)?.routes ?? all.filter((route) => route.id === id),
    );
    if (found.length === 0 || found.some((routes) => routes.length === 0)) {
      this.fault(label, `"${key}" is no entry point of this file. Use only the E and G ids that are listed for it.`);
    }
    return found.flat();
  }

  private newFindings(): Raised[] {
    const ids: string[] = [];
    return this.answer.findings.flatMap((given, index) => {
      const { direction: rule, severity, problem: message, scenario, fix } = given;
      const label = `findings.${index}`;
      this.note(`${label}.problem`, 'problem', message);
      this.note(`${label}.scenario`, 'scenario', scenario);
      const routes = given.entries.flatMap((key) => this.routesNamed(`${label}.entries`, key));
      const place = this.cite(label, given, filesOf(this.unit));
      if (!place) return [];
      const plain = idOf(rule, place.file, place.quote);
      const id = ids.includes(plain) ? idOf(rule, place.file, place.quote + place.line + message) : plain;
      ids.push(plain);
      const entryPoints = unique(routes.flatMap((route) => route.names.slice(0, 1)));
      const origin = this.unit.file.path;
      return [{ id, rule, source: 'review' as const, severity, ...place, message, scenario, fix, entryPoints, origin }];
    });
  }

  private earlierFindings(): [standing: Raised[], cleared: Raised[]] {
    const [standing, cleared] = [[] as Raised[], [] as Raised[]];
    for (const [index, finding] of this.unit.earlier.entries()) {
      const label = `earlier.P${index + 1}`;
      const given = this.answer.earlier[`P${index + 1}`];
      if (given === undefined)
        this.fault(label, 'is missing. Write "stands", or give "quote" and "safe" if it is mended.');
      if (given) this.clear(label, 'earlier', given);
      else this.cited.push(finding.file);
      (given ? cleared : standing).push({ ...finding, history: undefined, dismissal: undefined });
    }
    return [standing, cleared];
  }

  private checkDirections(withFinding: string[]): void {
    const { risks, 'n/a': skipped } = this.answer;
    const open = DIRECTIONS.filter((name) => !withFinding.includes(name));
    for (const [name, clearance] of Object.entries(risks)) this.clear(`risks.${name}`, name, clearance);
    for (const name of open.filter((direction) => !risks[direction] && this.unit.flagged.includes(direction))) {
      this.fault(`risks.${name}`, 'the change touches this, so give a finding, or "quote" and "safe".');
    }
    const missing = open.filter((name) => !risks[name] && !this.unit.flagged.includes(name) && !skipped.includes(name));
    if (missing.length > 0)
      this.fault('n/a', `${missing.join(', ')} is missing. Look at each; list it if it does not apply.`);
  }

  private clear(label: string, role: string, clearance: Clearance): void {
    this.note(`${label}.safe`, role, clearance.safe);
    const place = this.cite(label, clearance, [...filesOf(this.unit), ...this.unit.callers.map(({ file }) => file)]);
    if (place && isOnlyComment(place)) this.fault(label, 'a comment proves nothing. Quote the code itself.');
  }

  private cite(label: string, citation: Citation, usual: string[]): Located | undefined {
    const place = locate(this.code, citation, usual);
    if (typeof place === 'string') return this.fault(label, place);
    Object.assign(citation, { file: place.file, line: place.line, quote: place.quote });
    this.cited.push(place.file);
    return place;
  }

  private note(label: string, role: string, text: string): void {
    this.sentences.push({ label: `${this.id} ${label}`, role, text, vocabulary: this.vocabulary });
  }

  private fault(label: string, text: string): undefined {
    this.faults.push(`${this.id} ${label}: ${text}`);
  }
}
