import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Page, Request } from 'playwright-core';
import { APP_LIMITS } from '../../../constants/browser.ts';

export interface Incident {
  /** `refused` is a 4xx answer or a failed request, `failed` a 5xx answer, and `blocked` another origin. */
  kind: 'uncaught' | 'console' | 'failed' | 'refused' | 'blocked' | 'dialog';
  text: string;
}

/** The browser's own line for a request, which is recorded as a request. */
const NETWORK_MESSAGE = /^(Failed to load resource|WebSocket connection to)/;

/** The newest page of one visitor, and all that went wrong there. */
export class Tab {
  page!: Page;
  /** For the next prompt dialog. */
  answer?: string;
  private readonly pending = new Set<Request>();

  private constructor(
    readonly context: BrowserContext,
    private readonly origins: string[],
    private readonly note: (incident: Incident) => void,
  ) {}

  static async open(context: BrowserContext, origins: string[], note: (incident: Incident) => void): Promise<Tab> {
    const tab = new Tab(context, origins, note);
    tab.watchPages();
    tab.watchRequests();
    tab.page = await context.newPage();
    return tab;
  }

  /** Lets the page finish what an action set off, so that "it is gone" is not true merely for being early. */
  async settle(): Promise<void> {
    const deadline = Date.now() + APP_LIMITS.settleSeconds * 1000;
    for (let quiet = 0; quiet < 3 && Date.now() < deadline; await sleep(50)) quiet = this.pending.size ? 0 : quiet + 1;
  }

  async screenshot(path: string, fullPage = true): Promise<void> {
    const clip = { x: 0, y: 0, width: APP_LIMITS.pagePixels, height: APP_LIMITS.pagePixels };
    const timeout = APP_LIMITS.requestSeconds * 1000;
    await this.page.screenshot({ path, fullPage, clip, timeout, animations: 'disabled' });
  }

  private watchPages(): void {
    const { context, note } = this;
    context.setDefaultNavigationTimeout(APP_LIMITS.requestSeconds * 1000);
    context.on('page', (page) => {
      this.page = page;
      page.on('close', () => (this.page = context.pages().at(-1) ?? page));
    });
    context.on('weberror', (thrown) => {
      const { stack, message } = thrown.error();
      note({ kind: 'uncaught', text: stack?.split(/\n\s*/, 2).join(' ') || message });
    });
    context.on('console', (message) => {
      if (message.type() !== 'error' || NETWORK_MESSAGE.test(message.text())) return;
      const { url, lineNumber } = message.location();
      note({ kind: 'console', text: `${message.text()}${url && ` at ${url}:${lineNumber + 1}`}` });
    });
    context.on('dialog', (dialog) => {
      note({ kind: 'dialog', text: dialog.message() });
      dialog.accept(this.answer).catch(() => {});
    });
  }

  private watchRequests(): void {
    const { context, note, pending } = this;
    const describe = (request: Request, fate: unknown): string => `${request.method()} ${request.url()}: ${fate}`;
    context.on('request', (request) => request.resourceType() !== 'eventsource' && pending.add(request));
    context.on('requestfinished', (request) => pending.delete(request));
    context.on('requestfailed', (request) => {
      pending.delete(request);
      const cause = request.failure()?.errorText;
      if (!this.origins.includes(new URL(request.url()).origin))
        note({ kind: 'blocked', text: describe(request, "not the app's origin") });
      else if (cause !== 'net::ERR_ABORTED') note({ kind: 'refused', text: describe(request, cause) });
    });
    context.on('response', (response) => {
      const status = response.status();
      if (status < 400 || response.url().endsWith('/favicon.ico')) return;
      note({ kind: status < 500 ? 'refused' : 'failed', text: describe(response.request(), status) });
    });
  }
}
