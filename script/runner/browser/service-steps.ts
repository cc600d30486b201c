// The steps that need no browser. Each returns what it saw.
import { setTimeout as sleep } from 'node:timers/promises';
import { APP_LIMITS } from '../../../constants/browser.ts';
import { playwright } from './chrome.ts';
import type { Step } from './scenario.ts';
import { Mismatch, type Session } from './session.ts';

type ServiceStep = (step: Step, session: Session) => Promise<unknown>;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Only the fields that are expected count. A list must have the same length and order. */
function fits(actual: unknown, expected: unknown): boolean {
  if (typeof expected !== 'object' || expected === null) return actual === expected;
  if (typeof actual !== 'object' || actual === null) return false;
  if (Array.isArray(expected) && (actual as unknown[]).length !== expected.length) return false;
  return Object.entries(expected).every(([key, part]) => fits((actual as Record<string, unknown>)[key], part));
}

function checkAnswer(step: Step, session: Session, text: string, seen: string): string {
  const holds = (part: string): boolean => text.replace(/\s/g, '').includes(part.replace(/\s/g, ''));
  const [missing, unwanted, json] = [
    step.contains?.find((part) => !holds(part)),
    step.lacks?.find(holds),
    parseJson(text),
  ];
  if (missing) throw new Mismatch(`the answer holds ${missing}`, seen);
  if (unwanted) throw new Mismatch(`the answer lacks ${unwanted}`, seen);
  const wanted = typeof step.json === 'string' ? (parseJson(step.json) ?? step.json) : step.json;
  if (wanted !== undefined && !fits(json, wanted)) throw new Mismatch(`JSON with ${JSON.stringify(wanted)}`, seen);
  for (const [name, path] of Object.entries(step.save ?? {})) {
    const value = path.split('.').reduce((part, key) => (part as Record<string, unknown> | undefined)?.[key], json);
    if (value === undefined) throw new Mismatch(`JSON with the field ${path}`, seen);
    session.saved.set(name, String(value));
  }
  return seen;
}

/** A redirect is shown and not followed, since it could lead to another origin. */
const call: ServiceStep = async (step, session) => {
  const [, method = 'GET', path = ''] = /^(?:([A-Za-z]+) +)?(.*)$/s.exec(step.value) ?? [];
  const url = session.urlOf(path);
  const client = await playwright().request.newContext({
    storageState: { cookies: await session.cookies(), origins: [] },
  });
  try {
    const isJson = typeof step.body === 'string' && parseJson(step.body) !== undefined;
    const response = await client.fetch(url, {
      method,
      data: step.body,
      headers: { ...(isJson && { 'content-type': 'application/json' }), ...step.headers },
      maxRedirects: 0,
      timeout: APP_LIMITS.requestSeconds * 1000,
    });
    await session.keepCookies((await client.storageState()).cookies);
    const [status, text, { location }] = [response.status(), await response.text(), response.headers()];
    const seen = [status, location && `to ${location}`, text].filter(Boolean).join(' ');
    if (step.status === undefined ? status >= 400 : status !== step.status)
      throw new Mismatch(`status ${step.status ?? 'below 400'}`, seen);
    return checkAnswer(step, session, text, seen);
  } finally {
    await client.dispose();
  }
};

export const SERVICE_STEPS = {
  call,
  async data(step, session): Promise<string> {
    const text = await session.site.data(step.value);
    return checkAnswer(step, session, text, text || 'nothing');
  },
  restart: (_, { site }) => site.restart(),
  wait: ({ value }) => sleep(Math.min(Number.parseFloat(value) || 1, APP_LIMITS.requestSeconds) * 1000),
  expectError: async () => {},
} satisfies Record<string, ServiceStep>;
