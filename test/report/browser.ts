import { chromium } from 'playwright-core';
import { afterAll } from 'vitest';
import { requireProgram } from '../support/programs.ts';

let browser: ReturnType<typeof chromium.launch>;
afterAll(async () => (await browser)?.close());

/** A new tab in real Chromium, cut off from the network and closed when the test ends. */
export async function newPage(context, options = {}) {
  const executablePath = requireProgram(context, 'chromium', 'chromium-browser', 'google-chrome');
  browser ??= chromium.launch({ executablePath });
  const page = await (await browser).newPage({ offline: true, ...options });
  context.onTestFinished(() => page.close());
  return page;
}
