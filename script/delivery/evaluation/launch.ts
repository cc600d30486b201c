import { APP_LIMITS } from '../../../constants/browser.ts';
import { remember } from '../../base/collections.ts';
import { AppFailure, withSite } from '../../runner/app/site.ts';
import { findBrowser } from '../../runner/browser/chrome.ts';
import type { Scenario } from '../../runner/browser/scenario.ts';
import type { Run } from '../../workflow/run.ts';
import { digest } from '../../workflow/state-file.ts';
import type { ExecStep } from '../../workflow/types.ts';
import { settingsOf } from '../settings.ts';
import { standingOf } from '../standing.ts';
import { describeCommands } from '../workspace.ts';
import { record, recordingsFolder, type Stage } from './recordings.ts';
import { buildApp } from './stage.ts';
import { appRecordOf, appRequestOf, proofsOf, startCommandOf, updateAppRecord } from './store.ts';
import type { Launch } from './types.ts';

/** A redirect, as to a login page, is followed within the app's origin. */
async function servesPages(url: string, hops = 3): Promise<boolean> {
  const signal = AbortSignal.timeout(APP_LIMITS.requestSeconds * 1000);
  const answer = await fetch(url, { signal, redirect: 'manual', headers: { accept: 'text/html' } }).catch(() => {});
  const location = answer?.headers.get('location');
  const next = location && URL.canParse(location, url) && new URL(location, url);
  if (next && hops > 0 && next.origin === new URL(url).origin) return servesPages(next.href, hops - 1);
  return Boolean(answer?.ok && answer.headers.get('content-type')?.includes('html'));
}

async function tryOut(run: Run, commit: string): Promise<{ stage: Stage; hasPages: boolean } | AppFailure> {
  try {
    const stage = await buildApp(run, commit);
    const starting = stage.start(run.path('logs', commit.slice(0, 8)));
    return { stage, hasPages: await withSite(starting, ({ url }) => servesPages(url)) };
  } catch (error) {
    if (error instanceof AppFailure) return error;
    throw error;
  }
}

/** A command that was only guessed, and that never worked, is no fault of the generator's. */
async function isUnusable(run: Run): Promise<boolean> {
  const { design, base } = await standingOf(run);
  const isGuessed = !design?.start && !settingsOf(run.repository).delivery?.commands?.start;
  return isGuessed && (await tryOut(run, base)) instanceof AppFailure;
}

/** They count as the evaluator's own recordings, so it need not write them again. */
async function replayEarlier(run: Run, stage: Stage): Promise<Omit<Launch, 'hasPages'>> {
  const [kept, replayed] = [new Map<string, Scenario>(), {} as Launch['replayed']];
  for (const [id, { scenario }] of proofsOf(await standingOf(run))) {
    if (scenario)
      replayed[id] = remember(kept, digest(scenario.steps), () => ({ ...scenario, name: `kept-${id}` })).name;
  }
  const failing = appRecordOf(run).failing.map(({ steps }, index) => ({ name: `failed-before-${index + 1}`, steps }));
  const recordings = await record(stage, [...kept.values(), ...failing], recordingsFolder(run, 'explore', 1));
  const fails = (id: string): boolean => recordings.some(({ name, failure }) => failure && name === replayed[id]);
  return { replayed, regressed: Object.keys(replayed).filter(fails) };
}

export const launchStep: ExecStep = {
  describe: describeCommands,
  async execute(run): Promise<string> {
    const tried = await tryOut(run, appRequestOf(run).commit);
    if (tried instanceof AppFailure) {
      const unusable = await isUnusable(run);
      const faults = [`The app does not start. ${tried.message}`];
      updateAppRecord(run, unusable ? { unusable: startCommandOf(run) } : { faults, unmet: [] });
      return unusable ? 'unusable' : 'rejected';
    }
    if (tried.hasPages) findBrowser();
    run.write('launch', { hasPages: tried.hasPages, ...(await replayEarlier(run, tried.stage)) } satisfies Launch);
    return 'running';
  },
};
