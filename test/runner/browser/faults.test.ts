import { existsSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { transcriptOf } from '../../../script/runner/browser/recording.ts';
import { NOTE_SCENARIOS, notesApp, playIn, requireBrowser } from '../../support/browser.ts';

beforeEach((context) => void requireBrowser(context));

test('the working app passes, and a look gives a screenshot and the tree', async () => {
  const recordings = await playIn(notesApp(), Object.values(NOTE_SCENARIOS).join(''));
  expect(recordings.map(({ failure }) => failure)).toEqual([undefined, undefined, undefined]);
  const { screenshot, tree } = recordings[0].entries.at(-1);
  expect(existsSync(screenshot)).toBe(true);
  expect(tree).toMatch(/list "Notes":\n\s+- listitem: Buy milk/);
});

test.for([
  ['dead button', 'add', /FAILED at step 4.*Screenshot: .*Expected: the page shows Buy milk\nSeen: it does not/s],
  ['lost on reload', 'add', /FAILED at step 6.*5\. reload.*Expected: the page shows listitem "Buy milk"/s],
  ['display only', 'search', /FAILED at step 6.*Expected: the page no longer shows Buy milk\nSeen: it is still there/s],
  ['shadowed route', 'count', /FAILED at step 4.*Seen: 404 {"error":"No such note"}/s],
  ['console error', 'add', /FAILED.*Console error: The theme is missing at http:\S+:12/s],
])('%s fails with its evidence', async ([fault, scenario, evidence]) => {
  const [recording] = await playIn(notesApp(fault), NOTE_SCENARIOS[scenario]);
  expect(transcriptOf(recording)).toMatch(evidence);
});
