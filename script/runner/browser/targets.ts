import type { Locator, Page } from 'playwright-core';
import type { Step } from './scenario.ts';
import { Mismatch } from './session.ts';

type Role = Parameters<Page['getByRole']>[0];

const ROLE_AND_NAME = /^([a-z]+) +["'“](.*)["'”]$/s;
const SELECTOR = /^(?:css=|role=(?=\w+$))/;

/** The ways to read a target, the most exact first: `button "Add"`, `role=dialog`, `css=.card`, or plain words. */
function readings(scope: Locator, target: string, byLabel: boolean): Locator[] {
  if (SELECTOR.test(target)) return [scope.locator(target)];
  const [, role, name = ''] = ROLE_AND_NAME.exec(target) ?? [];
  const texts = [scope.getByText(target, { exact: true }), scope.getByText(target)];
  if (role) {
    const withRole = (options = {}): Locator => scope.getByRole(role as Role, options);
    // A row or a list item has no name, and is known by its text.
    return [withRole({ name, exact: true }), withRole({ name }), withRole().filter({ hasText: name }), ...texts];
  }
  const labels = [scope.getByLabel(target, { exact: true }), scope.getByLabel(target), scope.getByPlaceholder(target)];
  return byLabel ? [...labels, ...texts] : texts;
}

function visibleOf(ways: Locator[]): Locator {
  return ways.reduce((all, way) => all.or(way)).filter({ visible: true });
}

async function pick(ways: Locator[], target: string, nth = 1): Promise<Locator> {
  await visibleOf(ways)
    .nth(nth - 1)
    .waitFor()
    .catch((error: Error) => {
      if (error.name !== 'TimeoutError') throw error;
      throw new Mismatch(`the page shows ${target}`, 'it does not');
    });
  for (const way of ways) if ((await visibleOf([way]).count()) >= nth) return visibleOf([way]).nth(nth - 1);
  return visibleOf(ways).nth(nth - 1);
}

async function scopeOf(page: Page, { in: within }: Pick<Step, 'in'>): Promise<Locator> {
  const root = page.locator(':root');
  return within ? pick(readings(root, within, true), within) : root;
}

/** Waits for the element that a step acts on. Only a field is looked for by its label first. */
export async function locate(page: Page, target: string, step: Partial<Step> = {}): Promise<Locator> {
  const scope = await scopeOf(page, step);
  const isField = target === step.into || target === step.of;
  const ways = isField ? readings(scope, target, true) : [false, true].flatMap((by) => readings(scope, target, by));
  return pick(ways, target, step.nth);
}

/** All that a person sees of a target now. What is typed in a field is not seen as text. */
export async function matches(page: Page, step: Step): Promise<Locator> {
  return visibleOf(readings(await scopeOf(page, step), step.value, false));
}
