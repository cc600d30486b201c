import { chromium } from 'playwright-core';
import { requireProgram } from '../support/programs.ts';

/** A tab in real Chromium, cut off from the network and closed when the test ends. */
export async function newPage(context, options = {}) {
  const executablePath = requireProgram(context, 'chromium', 'chromium-browser', 'google-chrome');
  const browser = await chromium.launch({ executablePath });
  context.onTestFinished(() => browser.close());
  return browser.newPage({ offline: true, ...options });
}
