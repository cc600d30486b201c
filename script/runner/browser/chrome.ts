import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import type { Browser, BrowserContext } from 'playwright-core';
import { BROWSER_PROGRAMS, BROWSER_VARIABLE, VIEWPORTS } from '../../../constants/browser.ts';
import { InputError } from '../../base/errors.ts';
import { dependencyFile } from '../../base/paths.ts';
import { listen, portOf } from '../app/ports.ts';

/** Loaded by its path, which keeps it out of the launcher's bundle. */
export function playwright(): typeof import('playwright-core') {
  return createRequire(import.meta.url)(dependencyFile('playwright-core'));
}

export function findBrowser(): string {
  const { PATH = '', PROGRAMFILES, LOCALAPPDATA, 'PROGRAMFILES(X86)': x86, [BROWSER_VARIABLE]: chosen } = process.env;
  const folders = [...PATH.split(delimiter), '/Applications', PROGRAMFILES, x86, LOCALAPPDATA];
  const known = BROWSER_PROGRAMS.flatMap((name) => folders.flatMap((folder) => (folder ? join(folder, name) : [])));
  const found = (chosen ? [chosen] : known).find((path) => existsSync(path));
  if (found) return found;
  const cause = chosen ? `There is no browser at ${chosen}` : 'No Chrome, Edge or Chromium was found';
  throw new InputError(`${cause}. Install one, or set ${BROWSER_VARIABLE} to its path, and run again.`);
}

/** The user's browser with an empty profile. It starts on first use, and ends with this process at the latest. */
export class Chrome {
  private launching?: Promise<Browser>;
  /** The proxy for every other origin. Unlike request interception, it also holds for redirects, sockets and workers. */
  private readonly fence = createServer((socket) => socket.destroy());
  private proxy = '';

  /** A visitor with no cookies or storage, who reaches only these origins. */
  async visitor(origins: string[]): Promise<BrowserContext> {
    this.launching ??= this.launch();
    const browser = await this.launching;
    const hosts = origins.map((origin) => new URL(origin)).map((url) => `${url.hostname}:${portOf(url)}`);
    const proxy = { server: this.proxy, bypass: ['<-loopback>', ...hosts].join(',') };
    return browser.newContext({ proxy, viewport: VIEWPORTS.desktop });
  }

  async close(): Promise<void> {
    await (await this.launching?.catch(() => undefined))?.close();
    this.fence.close();
  }

  private async launch(): Promise<Browser> {
    const executablePath = findBrowser();
    this.proxy = `http://127.0.0.1:${await listen(this.fence)}`;
    // Playwright's own handlers would close the browser and leave this process running.
    const options = { executablePath, proxy: { server: this.proxy }, handleSIGTERM: false, handleSIGHUP: false };
    return playwright()
      .chromium.launch(options)
      .catch((error: Error) => {
        const cure = `Set ${BROWSER_VARIABLE} to the path of another, and run again`;
        throw new InputError(`${executablePath} does not start: ${error.message.split('\n', 1)[0]}. ${cure}.`);
      });
  }
}

export async function withChrome<Value>(work: (chrome: Chrome) => Promise<Value>): Promise<Value> {
  const chrome = new Chrome();
  try {
    return await work(chrome);
  } finally {
    await chrome.close();
  }
}
