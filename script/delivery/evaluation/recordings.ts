import { join } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { AppFailure, type Site, withSite } from '../../runner/app/site.ts';
import { withChrome } from '../../runner/browser/chrome.ts';
import { play } from '../../runner/browser/play.ts';
import type { Recording } from '../../runner/browser/recording.ts';
import { type Scenario, scenariosOf } from '../../runner/browser/scenario.ts';
import { type DriverOptions, Session } from '../../runner/browser/session.ts';
import { parseResult } from '../../workflow/result-file.ts';
import type { Run } from '../../workflow/run.ts';
import { readState, writeState } from '../../workflow/state-file.ts';
import { namesIn } from '../../workflow/store.ts';

/** Where scenarios are played. */
export interface Stage {
  /** A site with nothing left from an earlier scenario. */
  start(logPrefix: string): Promise<Site>;
  options: DriverOptions;
}

/** Text pasted from a page has no-break spaces. One that is meant is written as "\_". */
export function parseScenarios(pasted: string): Scenario[] {
  const text = pasted.replaceAll('\u00a0', ' ');
  const [given, typed] = [parseResult(text), parseResult(text, 'core')];
  if ('fault' in given) throw new InputError(given.fault.replace('The result', 'The input'));
  return scenariosOf(given.data, 'data' in typed ? typed.data : given.data);
}

export function recordingsFolder(run: Run, step: string, round: number): string {
  return run.path('recordings', `${step}-${round}`);
}

/** A later recording replaces one of the same name. */
export function record(stage: Stage, scenarios: Scenario[], folder: string): Promise<Recording[]> {
  return withChrome(async (chrome) => {
    const recordings: Recording[] = [];
    for (const scenario of scenarios) {
      const prefix = join(folder, scenario.name);
      const recording = await withSite(stage.start(prefix), (site) =>
        play(scenario, new Session(site, chrome, stage.options), prefix),
      ).catch((error: Error): Recording => {
        if (!(error instanceof AppFailure)) throw error;
        return { ...scenario, entries: [], failure: { expected: 'the app starts', seen: error.message } };
      });
      writeState(`${prefix}.yaml`, recording, 'packed');
      recordings.push(recording);
    }
    return recordings;
  });
}

/** One that was edited fails its checksum, and is no recording. */
export function recordingsIn(folder: string): Recording[] {
  const files = namesIn(folder).filter((name) => name.endsWith('.yaml'));
  return files.flatMap((name) => readState<Recording>(join(folder, name)) ?? []);
}
