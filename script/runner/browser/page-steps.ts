import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';
import { VIEWPORTS } from '../../../constants/browser.ts';
import type { Step } from './scenario.ts';
import { Mismatch, type Session } from './session.ts';
import { locate, matches } from './targets.ts';

type PageStep = (page: Page, step: Step, session: Session) => Promise<unknown>;

const DRAG_MOVES = 8;

const target = (page: Page, step: Step): Promise<Locator> => locate(page, step.value, step);
const spot = ({ at }: Step): { position?: { x: number; y: number } } => ({ position: at && { x: at[0], y: at[1] } });

/** Reads again until the reading holds, or the wait is over. */
async function expectSoon<Value>(
  { waitMilliseconds }: Session,
  expected: string,
  read: () => Promise<Value>,
  fault: (value: Value) => string | false,
): Promise<void> {
  for (const deadline = Date.now() + waitMilliseconds; ; await sleep(100)) {
    const seen = fault(await read());
    if (!seen) return;
    if (Date.now() > deadline) throw new Mismatch(expected, seen);
  }
}

async function pointIn(element: Locator, at?: [number, number]): Promise<[number, number]> {
  const { x = 0, y = 0, width = 0, height = 0 } = (await element.boundingBox()) ?? {};
  return [x + (at?.[0] ?? width / 2), y + (at?.[1] ?? height / 2)];
}

/** In several moves, since many libraries begin a drag only after the first. */
const drag: PageStep = async (page, step) => {
  const [source, { to, by: [right, down] = [0, 0] }] = [await target(page, step), step];
  await source.hover(spot(step));
  const from = await pointIn(source, step.at);
  const [x, y] = to ? await pointIn(await locate(page, to)) : from;
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: DRAG_MOVES });
  await page.mouse.move(x + right, y + down);
  await page.mouse.up();
};

const see: PageStep = async (page, step, session) => {
  const [found, { value, count, nth = 1 }] = [await matches(page, step), step];
  const expected = `the page shows ${value}${count === undefined ? '' : ` ${count} times`}`;
  const holds = (times: number): boolean => (count === undefined ? times >= nth : times === count);
  await expectSoon(
    session,
    expected,
    () => found.count(),
    (times) => !holds(times) && (times === 0 ? 'it does not' : `it shows it ${times} times`),
  );
};

export const PAGE_STEPS = {
  open: (page, { value }, session) => page.goto(session.urlOf(value)),
  reload: (page) => page.reload(),
  back: (page) => page.goBack(),
  click: async (page, step) => (await target(page, step)).click(spot(step)),
  doubleClick: async (page, step) => (await target(page, step)).dblclick(spot(step)),
  rightClick: async (page, step) => (await target(page, step)).click({ ...spot(step), button: 'right' }),
  hover: async (page, step) => (await target(page, step)).hover(spot(step)),
  type: async (page, step) =>
    step.into ? (await locate(page, step.into, step)).fill(step.value) : page.keyboard.type(step.value),
  select: async (page, step) => (await locate(page, step.into as string, step)).selectOption(step.value),
  async upload(page, step): Promise<void> {
    const [button, { value: name, body = '' }] = [await locate(page, step.into as string, step), step];
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button.click()]);
    const buffer = Buffer.from(typeof body === 'string' ? body : JSON.stringify(body));
    await chooser.setFiles({ name, buffer, mimeType: '' });
  },
  press: (page, { value }) => page.keyboard.press(value),
  drag,
  viewport(page, { value }): Promise<void> {
    if (value !== 'phone' && value !== 'desktop') throw new Mismatch('phone or desktop', value);
    return page.setViewportSize(VIEWPORTS[value]);
  },
  see,
  async gone(page, step, session): Promise<void> {
    const [found, expected] = [await matches(page, step), `the page no longer shows ${step.value}`];
    await expectSoon(
      session,
      expected,
      () => found.count(),
      (times) => times > 0 && 'it is still there',
    );
  },
  async value(page, step, session): Promise<void> {
    const field = await locate(page, step.of as string, step);
    const isToggle = /^(un)?checked$/.test(step.value);
    const read = async (): Promise<string> =>
      isToggle ? `${(await field.isChecked()) ? '' : 'un'}checked` : field.inputValue();
    const expected = `${step.of} holds "${step.value}"`;
    await expectSoon(session, expected, read, (held) => held !== step.value && `it holds "${held}"`);
  },
  url: (page, { value }, session) =>
    expectSoon(
      session,
      `the address ends with ${value}`,
      async () => page.url(),
      (url) => !decodeURI(url).endsWith(decodeURI(value)) && `it is ${url}`,
    ),
} satisfies Record<string, PageStep>;
