import { type Scenario, stepText } from './scenario.ts';
import type { Incident } from './tab.ts';

/** What one step brought about. */
export interface Entry {
  output?: string;
  screenshot?: string;
  /** The address and the accessibility tree. */
  tree?: string;
  incidents: Incident[];
}

export interface Failure {
  expected: string;
  seen: string;
}

/** A scenario as the script saw it run. If it failed, its last entry is the step that did. */
export interface Recording extends Scenario {
  entries: Entry[];
  failure?: Failure;
}

const INCIDENT_LABELS: Record<Incident['kind'], string> = {
  uncaught: 'Uncaught error',
  console: 'Console error',
  failed: 'Server error',
  refused: 'Failed request',
  blocked: 'Blocked request',
  dialog: 'Dialog, accepted',
};

export function incidentText({ kind, text }: Incident): string {
  return `${INCIDENT_LABELS[kind]}: ${text}`;
}

/** The steps that were done, numbered. */
export function stepLines({ steps, entries }: Recording): string[] {
  return steps.slice(0, entries.length).map((step, index) => `${index + 1}. ${stepText(step)}`);
}

export function transcriptOf(recording: Recording): string {
  const { name, entries, failure } = recording;
  const lines = stepLines(recording).flatMap((line, index) => {
    const { output, screenshot, tree, incidents } = entries[index] as Entry;
    const details = [output, ...incidents.map(incidentText), screenshot && `Screenshot: ${screenshot}`, tree];
    return [line, ...details.flatMap((detail) => detail?.replace(/^/gm, '     ') ?? [])];
  });
  const verdict = failure ? `FAILED at step ${entries.length}` : 'passed';
  const mismatch = failure ? [`Expected: ${failure.expected}`, `Seen: ${failure.seen}`] : [];
  return [`Scenario ${name}: ${verdict}`, ...lines, ...mismatch].join('\n');
}
