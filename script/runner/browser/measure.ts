import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { ACCESSIBILITY_STANDARDS, APP_LIMITS, VIEWPORTS } from '../../../constants/browser.ts';
import { clip } from '../../base/clip.ts';
import { unique } from '../../base/collections.ts';
import { maskProse } from '../../base/masking.ts';
import { dependencyFile } from '../../base/paths.ts';
import { incidentText } from './recording.ts';
import type { Session } from './session.ts';

export interface Flaw {
  kind: 'contrast' | 'accessibility' | 'overflow' | 'error';
  text: string;
}

declare const axe: typeof import('axe-core');

const [EXAMPLES, FLAW_CHARACTERS] = [3, 600];

/** Pages often show a section only once it has been scrolled to. */
async function scrollThrough(page: Page): Promise<void> {
  await page.evaluate(async (limit) => {
    for (let top = 0; top < Math.min(document.documentElement.scrollHeight, 4 * limit); top += innerHeight / 2) {
      scrollTo({ top, behavior: 'instant' });
      await new Promise((resolve) => setTimeout(resolve, 60));
    }
    scrollTo({ top: 0, behavior: 'instant' });
  }, APP_LIMITS.pagePixels);
}

async function overflowOf(page: Page): Promise<Flaw[]> {
  const { width, excess, culprits } = await page.evaluate(() => {
    const { clientWidth, scrollWidth } = document.documentElement;
    const wide = Array.from(document.querySelectorAll('body *')).filter(
      (element) => element.getBoundingClientRect().right > clientWidth + 1,
    );
    const names = wide.map(({ localName, classList }) => [localName, ...Array.from(classList)].join('.'));
    return { width: clientWidth, excess: scrollWidth - clientWidth, culprits: names };
  });
  const text = `At ${width} px the page is ${excess} px too wide. ${unique(culprits).slice(0, EXAMPLES).join(', ')}`;
  return excess > 1 ? [{ kind: 'overflow', text: text.trim() }] : [];
}

async function violationsOf(page: Page): Promise<Flaw[]> {
  await page.evaluate(readFileSync(dependencyFile('axe-core/axe.min.js'), 'utf8'));
  const violations = await page.evaluate(
    async (runOnly) => (await axe.run({ runOnly, resultTypes: ['violations'] })).violations,
    ACCESSIBILITY_STANDARDS,
  );
  return violations.map(({ id, help, nodes }) => {
    const places = nodes.slice(0, EXAMPLES).map(({ target, any: [check] }) => {
      const { contrastRatio, expectedContrastRatio } = check?.data ?? {};
      return `${target}${contrastRatio ? ` (${contrastRatio}:1, needs ${expectedContrastRatio})` : ''}`;
    });
    const more = nodes.length > EXAMPLES ? `, and ${nodes.length - EXAMPLES} more` : '';
    return {
      kind: id === 'color-contrast' ? 'contrast' : 'accessibility',
      text: `${help}: ${places.join(', ')}${more}`,
    };
  });
}

/** Loads the page at each width. Leaves `WIDTH.png`, the first screen, and `WIDTH-full.png` in `folder`. */
export async function measure(session: Session, folder: string): Promise<Flaw[]> {
  const [tab, flaws] = [await session.tab(), [] as Flaw[]];
  const limit = setTimeout(() => session.close(), APP_LIMITS.scenarioSeconds * 1000);
  try {
    for (const [name, size] of Object.entries(VIEWPORTS)) {
      await tab.page.setViewportSize(size);
      await tab.page.goto(session.site.url);
      await scrollThrough(tab.page);
      await tab.settle();
      await tab.screenshot(join(folder, `${name}.png`), false);
      await tab.screenshot(join(folder, `${name}-full.png`));
      flaws.push(...(await overflowOf(tab.page)), ...(await violationsOf(tab.page)));
    }
  } catch (error) {
    flaws.push({ kind: 'error', text: `The page cannot be measured: ${(error as Error).message.split('\n', 1)[0]}` });
  } finally {
    clearTimeout(limit);
    await session.close();
  }
  const errors = session.incidents.filter(({ kind }) => kind !== 'dialog').slice(0, APP_LIMITS.incidents);
  flaws.push(...errors.map((incident): Flaw => ({ kind: 'error', text: incidentText(incident) })));
  return unique(flaws, ({ text }) => text).map(({ kind, text }) => ({
    kind,
    text: clip(maskProse(text), FLAW_CHARACTERS),
  }));
}
