import type { Cookie } from 'playwright-core';
import { APP_LIMITS } from '../../../constants/browser.ts';
import type { Site } from '../app/site.ts';
import type { Chrome } from './chrome.ts';
import { type Incident, Tab } from './tab.ts';

export interface DriverOptions {
  /** Other origins that may be reached, such as that of a font or of the app's own API. */
  origins?: string[];
  /** Parts of error messages that fail no scenario. */
  ignoreErrors?: string[];
  waitSeconds?: number;
}

/** A step that did not get what it expected. */
export class Mismatch extends Error {
  constructor(
    readonly expected: string,
    seen: string,
  ) {
    super(seen);
  }
}

/** One visitor at one site. The browser opens only when a step needs a page. */
export class Session {
  readonly incidents: Incident[] = [];
  /** What calls have saved for later steps. */
  readonly saved = new Map<string, string>();
  readonly origins: string[];
  readonly waitMilliseconds: number;
  opened?: Tab;
  private jar: Cookie[] = [];

  constructor(
    readonly site: Site,
    private readonly chrome: Chrome,
    private readonly options: DriverOptions,
  ) {
    this.origins = [site.url, ...(options.origins ?? [])].map((url) => new URL(url).origin);
    this.waitMilliseconds = (options.waitSeconds ?? APP_LIMITS.waitSeconds) * 1000;
  }

  async tab(): Promise<Tab> {
    if (this.opened) return this.opened;
    const context = await this.chrome.visitor(this.origins);
    context.setDefaultTimeout(this.waitMilliseconds);
    await context.addCookies(this.jar);
    this.opened = await Tab.open(context, this.origins, (incident) => {
      if (!this.options.ignoreErrors?.some((part) => incident.text.includes(part))) this.incidents.push(incident);
    });
    return this.opened;
  }

  /** Pages and calls share their cookies, so that one login serves both. */
  async cookies(): Promise<Cookie[]> {
    return this.opened?.context.cookies() ?? this.jar;
  }

  async keepCookies(cookies: Cookie[]): Promise<void> {
    this.jar = cookies;
    await this.opened?.context.clearCookies();
    await this.opened?.context.addCookies(cookies);
  }

  urlOf(path: string): string {
    const url = new URL(path, this.site.url);
    if (this.origins.includes(url.origin)) return url.href;
    throw new Mismatch('a path of the app', `${path} is outside the app's origin, and app.origins does not list it`);
  }

  async close(): Promise<void> {
    await this.opened?.context.close();
  }
}
