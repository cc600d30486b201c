import type { Impact } from '../base/results.ts';
import type { Change } from '../change/change.ts';

export interface Analysis {
  impact: Impact;
}

export async function analyseChange(change: Change): Promise<Analysis> {
  const { summary, files } = change;
  return {
    impact: { change: summary, files, changed: [], entryPoints: [], wide: [], dependencies: [], blindSpots: [] },
  };
}
