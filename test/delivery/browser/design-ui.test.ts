import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeEach, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { machineNamed } from '../../../script/cli/workflows.ts';
import { bestOf, endingOf, nextMove } from '../../../script/delivery/design-ui/trend.ts';
import { playwright } from '../../../script/runner/browser/chrome.ts';
import { requireBrowser } from '../../support/browser.ts';
import { folderIn } from '../../support/delivery.ts';
import { createRepository, ripplegate } from '../../support/repository.ts';
import { begin } from '../../support/runs.ts';

beforeEach((context) => void requireBrowser(context));

const WORDS = 'A ferry <b>timetable</b>';
const page = (round, more = '') =>
  `<!doctype html><html lang="en"><title>Ferries</title><body style="background: hsl(${round * 60} 60% 88%)"><h1>Ferries ${round}</h1>${more}`;
const FLAWS =
  '<p style="color: #bbb; width: 900px" class="wide">Faint</p><img src="missing.png"><script>console.error("Oops")</script>';

async function design(repo, options = {}) {
  const driver = await begin(repo, { machine: await machineNamed('design-ui'), ...options });
  const hand = (result) => {
    writeFileSync(driver.step.dispatch[0].result, stringify(result));
    return driver.next();
  };
  return Object.assign(driver, {
    make(html?) {
      if (html) writeFileSync(join(folderIn(driver.prompt()), 'index.html'), html);
      return hand({ concept: 'A harbour board <script>alert(1)</script>' });
    },
    use: () =>
      ripplegate(['drive', driver.step.run], { cwd: repo.root, input: 'use:\n  - open: /\n  - see: Ferries\n' }),
    score(score) {
      const names = ['quality', 'originality', 'craft', 'functionality'];
      const scores = Object.fromEntries(names.map((name) => [name, { score, reason: 'So the screenshot shows.' }]));
      return hand({ scores, changes: ['Set the times larger.'] });
    },
  });
}

test('five rounds are measured, scored and kept; the best wins, and the user can pick another', async (context) => {
  const repo = createRepository({ 'README.md': '' });
  let driver = await design(repo, { words: WORDS, rounds: 5 });
  const rubricIn = (prompt) => prompt.match(/`quality` \(weight.*?\n\n## The drive/s)[0];
  const rubric = rubricIn(driver.prompt());
  expect((await driver.make()).problems[0]).toContain('There is no index.html');
  await driver.make(page(1, FLAWS));
  await driver.exec();
  expect(rubricIn(driver.prompt())).toBe(rubric);
  for (const flaw of [
    /375 px the page is \d+ px too wide. p.wide/,
    /contrast.*needs 4.5:1/,
    /alternative text/,
    /Oops/,
    /missing.png: 404/,
  ])
    expect(driver.prompt()).toMatch(flaw);
  expect((await driver.score(8)).problems[0]).toContain('You have not used');
  expect(driver.use().stdout).toContain('Console error: Oops');
  await driver.score(8);
  expect(driver.prompt()).toMatch(/Refine round 1.*craft 5:.*Measured: .*Set the times larger/s);
  expect((await driver.make()).problems[0]).toContain('is still that of round 1');

  // A start with no words resumes it.
  driver = await design(repo);
  for (const [index, score] of [8, 7, 6, 7].entries()) {
    await driver.make(page(index + 2));
    await driver.exec();
    driver.use();
    await driver.score(score);
  }
  expect((await driver.exec()).question.text).toContain('Round 2 scored best');
  await driver.answer('3');
  const done = await driver.exec();
  expect(done).toMatchObject({ status: 'done', passed: true, chosen: 3, totals: [7, 8, 7, 6, 7] });
  expect(readFileSync(join(repo.root, done.page), 'utf8')).toBe(page(3));
  expect(existsSync(join(repo.root, '.ripplegate/work', `design-${done.run}`))).toBe(false);

  const browser = await playwright().chromium.launch({ executablePath: requireBrowser(context) });
  context.onTestFinished(() => browser.close());
  const gallery = await browser.newPage({ offline: true });
  await gallery.goto(pathToFileURL(join(repo.root, done.gallery)).href);
  expect(await gallery.locator('header').innerText()).toContain(WORDS);
  expect(await gallery.locator('.chosen').innerText()).toMatch(/Round 3.*Refines round 2.*<script>/s);
  expect(
    await gallery.locator('img').evaluateAll((images) => images.filter((image) => image.naturalWidth).length),
  ).toBe(10);
});

test('bad requests get one clear error', async () => {
  const repo = createRepository({ 'README.md': '' });
  await expect(design(repo)).rejects.toThrow('Say what page to design');
  await expect(design(repo, { words: WORDS, rounds: 2 })).rejects.toThrow('5 to 15 rounds');
});

function follow(totals, originality = 7) {
  const rounds = [];
  for (const total of totals) {
    if (endingOf(rounds)) break;
    rounds.push({ ...nextMove(rounds), total, flaws: [], scores: { originality: { score: originality } } });
  }
  return { moves: rounds.map(({ kind, from }) => from ?? kind), ending: endingOf(rounds), best: bestOf(rounds).round };
}

test('the trend refines the best round, changes a stalled or stock direction, and stops at a plateau', () => {
  expect(follow([6, 7, 6.5, 7.1, 6, 6.5, 9])).toEqual({
    moves: ['begin', 1, 2, 2, 'pivot', 5],
    ending: 'plateau',
    best: 4,
  });
  expect(follow([5, 6], 3).moves).toEqual(['begin', 'pivot']);
  expect(follow(Array(9).fill(6))).toMatchObject({ ending: 'plateau', best: 5 });
  expect(follow(Array.from({ length: 20 }, (_, round) => 2 + round / 3))).toMatchObject({ ending: 'limit', best: 15 });
});
