import { setTimeout as sleep } from 'node:timers/promises';
import { APP_LIMITS } from '../../../constants/browser.ts';
import { clip } from '../../base/clip.ts';
import { unique } from '../../base/collections.ts';
import { InputError } from '../../base/errors.ts';
import { AppFailure } from '../app/site.ts';
import { maskOutput } from '../output.ts';
import { PAGE_STEPS } from './page-steps.ts';
import type { Entry, Failure, Recording } from './recording.ts';
import type { Scenario, Step } from './scenario.ts';
import { SERVICE_STEPS } from './service-steps.ts';
import { Mismatch, type Session } from './session.ts';
import type { Incident, Tab } from './tab.ts';

const quotable = (text: string, characters: number = APP_LIMITS.answerCharacters): string =>
  clip(maskOutput(text), characters);

/** `${name}` stands for what an earlier call saved. */
function filled(step: Step, { saved }: Session): Step {
  const fill = (text: string): string => text.replace(/\$\{(\w+)\}/g, (whole, name) => saved.get(name) ?? whole);
  return JSON.parse(JSON.stringify(step), (_, part) => (typeof part === 'string' ? fill(part) : part));
}

async function perform(step: Step, session: Session, screenshot: string): Promise<Partial<Entry>> {
  if (step.action in SERVICE_STEPS) {
    const output = await SERVICE_STEPS[step.action as keyof typeof SERVICE_STEPS](step, session);
    return output ? { output: quotable(output as string) } : {};
  }
  const tab = await session.tab();
  if (step.action === 'look') return look(tab, screenshot, step.value !== 'screen');
  tab.answer = step.answer;
  await PAGE_STEPS[step.action as keyof typeof PAGE_STEPS](tab.page, step, session);
  await tab.settle();
  return {};
}

async function look(tab: Tab, screenshot: string, isWhole = true): Promise<Partial<Entry>> {
  await tab.screenshot(screenshot, isWhole);
  const tree = await tab.page.locator('body').ariaSnapshot({ timeout: APP_LIMITS.requestSeconds * 1000 });
  return { screenshot, tree: quotable(`${tab.page.url()}\n${tree}`, APP_LIMITS.treeCharacters) };
}

function failureOf(error: Error): Failure {
  if (error instanceof InputError && !(error instanceof AppFailure)) throw error;
  if (error instanceof Mismatch) return { expected: error.expected, seen: quotable(error.message) };
  // Playwright's call log says why an element cannot be used, such as another that covers it.
  return { expected: 'the step can be done', seen: quotable(unique(error.message.split(/\n\s*/)).join(' ')) };
}

/** A scenario may provoke a logged error or a 5xx on purpose. An uncaught exception is never meant. */
function errorIn(incidents: Incident[], { steps }: Scenario): Failure | undefined {
  const isMeant = (text: string): boolean =>
    steps.some(({ action, value }) => action === 'expectError' && text.includes(value));
  const error = incidents.find(
    ({ kind, text }) => kind === 'uncaught' || ((kind === 'console' || kind === 'failed') && !isMeant(text)),
  );
  return error && { expected: 'no console error and no server error', seen: quotable(error.text) };
}

/** Stops at the first step that fails. Screenshots are named by `prefix` and the step's number. */
export async function play(scenario: Scenario, session: Session, prefix: string): Promise<Recording> {
  const recording: Recording = { ...scenario, entries: [] };
  // Closing the page also ends a step that a busy script holds up.
  const limit = setTimeout(() => session.close(), APP_LIMITS.scenarioSeconds * 1000);
  try {
    for (const [index, step] of scenario.steps.entries()) {
      const entry: Entry = { incidents: [] };
      recording.entries.push(entry);
      const screenshot = `${prefix}-${index + 1}.png`;
      const thrown = await perform(filled(step, session), session, screenshot).then(
        (seen) => void Object.assign(entry, seen),
        failureOf,
      );
      // A dying app drops its connections before it is seen to end.
      if (thrown) await sleep(APP_LIMITS.exitMilliseconds);
      const [incidents, crash] = [session.incidents.splice(0), session.site.crash()];
      const failure =
        (crash && { expected: 'the app keeps running', seen: crash }) || thrown || errorIn(incidents, scenario);
      entry.incidents = unique(incidents, ({ text }) => text)
        .slice(0, APP_LIMITS.incidents)
        .map(({ kind, text }) => ({ kind, text: quotable(text) }));
      if (failure && session.opened) Object.assign(entry, await look(session.opened, screenshot).catch(() => ({})));
      if (failure) return { ...recording, failure };
    }
    return recording;
  } finally {
    clearTimeout(limit);
    await session.close();
  }
}
