import { DIRECTIONS } from '../../constants/directions.ts';
import { unique } from '../base/collections.ts';
import { findingId } from '../check/finding-id.ts';
import type { Clearance, FileAnswer } from './answer-schema.ts';
import { type Code, filesOf, groundsOf } from './context.ts';
import { idsIn, routesNamed } from './ids.ts';
import type { Notes } from './notes.ts';
import { type Citation, filesNamed, isOnlyComment, keepable, type Located, locate } from './quotes.ts';
import type { Raised, Unit, Verdict } from './types.ts';

/** Checks one unit's slices, findings and directions. The answer's quotes are masked in place. */
export class FileGate {
  private readonly cited: string[] = [];

  constructor(
    private readonly code: Code,
    private readonly unit: Unit,
    private readonly answer: FileAnswer,
    private readonly notes: Notes,
  ) {}

  verdict(): Omit<Verdict, 'effects'> {
    this.checkSlices();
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
      findings,
      cleared: [...cleared, ...reworded].map((finding) => finding.message),
      retest: this.answer.retest,
      grounds: groundsOf(this.code, [...this.cited, ...read]),
    };
  }

  private checkSlices(): void {
    const wanted = this.unit.hunks.flatMap((hunk) => hunk.id ?? []);
    if (wanted.length === 0) return;
    for (const [key, text] of Object.entries(this.answer.slices)) this.notes.sentence(`slices.${key}`, 'slices', text);
    const given = Object.keys(this.answer.slices).flatMap(idsIn);
    const missing = wanted.filter((id) => !given.includes(id));
    if (missing.length > 0)
      this.notes.fault('slices', `${missing.join(', ')} is missing. Say what each does differently now.`);
  }

  private newFindings(): Raised[] {
    const ids: string[] = [];
    return this.answer.findings.flatMap((given, index) => {
      const { direction: rule, severity, problem: message, scenario, fix } = given;
      const label = `findings.${index}`;
      this.notes.sentence(`${label}.problem`, 'problem', message);
      this.notes.sentence(`${label}.scenario`, 'scenario', scenario);
      const routes = given.entries.flatMap((key) => routesNamed(this.unit, key, `${label}.entries`, this.notes));
      const place = this.cite(label, given, filesOf(this.unit));
      if (!place) return [];
      const plain = findingId(rule, place.file, place.quote);
      const id = ids.includes(plain) ? findingId(rule, place.file, place.quote + place.line + message) : plain;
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
        this.notes.fault(label, 'is missing. Write "stands", or give "quote" and "safe" if it is mended.');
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
      this.notes.fault(`risks.${name}`, 'the change touches this, so give a finding, or "quote" and "safe".');
    }
    const missing = open.filter((name) => !risks[name] && !this.unit.flagged.includes(name) && !skipped.includes(name));
    if (missing.length > 0)
      this.notes.fault('n/a', `${missing.join(', ')} is missing. Look at each; list it if it does not apply.`);
  }

  private clear(label: string, role: string, clearance: Clearance): void {
    this.notes.sentence(`${label}.safe`, role, clearance.safe);
    const place = this.cite(label, clearance, [...filesOf(this.unit), ...this.unit.callers.map(({ file }) => file)]);
    if (place && isOnlyComment(place)) this.notes.fault(label, 'a comment proves nothing. Quote the code itself.');
  }

  private cite(label: string, citation: Citation, usual: string[]): Located | undefined {
    const place = locate(this.code, citation, usual);
    if (typeof place === 'string') return this.notes.fault(label, place);
    citation.quote = keepable(citation.quote, place);
    this.cited.push(place.file);
    return place;
  }
}
