import type { Locator, Page } from 'playwright-core';
import type { Step } from './scenario.ts';
import { Mismatch } from './session.ts';

type Role = Parameters<Page['getByRole']>[0];
/** What a target's plain words may be. */
type Reading = 'text' | 'label' | 'role';

const ROLE_AND_NAME = /^([a-z]+) +["'“](.*)["'”](?: \[level=\d\])?$/s;
const SELECTOR = /^(?:css=|role=(?=\w+$))/;

/** The ways to read a target, the most exact first: `button "Add"`, `role=dialog`, `css=.card`, or plain words. */
function waysOf(scope: Locator, target: string, readings: Reading[]): Locator[] {
  if (SELECTOR.test(target)) return [scope.locator(target)];
  const [, role, name = ''] = ROLE_AND_NAME.exec(target) ?? [];
  if (role === 'text') return waysOf(scope, name, readings);
  const plain = {
    text: [scope.getByText(target, { exact: true }), scope.getByText(target)],
    label: [scope.getByLabel(target, { exact: true }), scope.getByLabel(target), scope.getByPlaceholder(target)],
    role: /^[a-z]+$/.test(target) ? [scope.getByRole(target as Role)] : [],
  };
  if (!role) return readings.flatMap((reading) => plain[reading]);
  const named = [true, false].map((exact) => scope.getByRole(role as Role, { name, exact }));
  // A list item or a card has no name. It is the innermost that holds the text.
  const hasNot = scope
    .page()
    .getByRole(role as Role)
    .filter({ hasText: name });
  return [...named, scope.getByRole(role as Role).filter({ hasText: name, hasNot }), ...plain.text];
}

const anyOf = (ways: Locator[]): Locator => ways.reduce((all, way) => all.or(way));
const visible = (way: Locator): Locator => way.filter({ visible: true });

async function pick(ways: Locator[], target: string, nth = 1): Promise<Locator> {
  const found = anyOf(ways).nth(nth - 1);
  await found.waitFor({ state: 'attached' }).catch((error: Error) => {
    throw error.name === 'TimeoutError' ? new Mismatch(`the page shows ${target}`, 'it does not') : error;
  });
  for (const way of ways) if ((await way.count()) >= nth) return way.nth(nth - 1);
  return found;
}

/** An empty list has no height, and is a scope all the same. */
async function scopeOf(page: Page, { in: within }: Pick<Step, 'in'>): Promise<Locator> {
  const root = page.locator(':root');
  if (!within) return root;
  const ways = waysOf(root, within, ['role', 'label', 'text']);
  return pick([...ways.map(visible), ...ways], within);
}

/** Waits for the element that a step acts on. Only a field is looked for by its label first. */
export async function locate(page: Page, target: string, step: Partial<Step> = {}): Promise<Locator> {
  const isField = target === step.into || target === step.of;
  const readings: Reading[] = isField ? ['label', 'role', 'text'] : ['role', 'text', 'label'];
  return pick(waysOf(await scopeOf(page, step), target, readings).map(visible), target, step.nth);
}

/** All that a person sees of a target now. What is typed in a field is not seen as text. */
export async function matches(page: Page, step: Step): Promise<Locator> {
  return visible(anyOf(waysOf(await scopeOf(page, step), step.value, ['text'])));
}
