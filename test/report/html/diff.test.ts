import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffRows } from '../../../script/report/html/diff.ts';
import { createRepository } from '../../support/repository.ts';

test("the rows are those of git's own unified diff", async () => {
  const fates = fc.array(fc.constantFrom(...'kkkkkkkkarc'), { minLength: 1, maxLength: 40, size: 'max' });
  const linesOf = (fate, dropped, mark) =>
    fate.flatMap((kind, line) => (kind === dropped ? [] : [`line ${line}${kind === 'c' ? mark : ''}`]));
  const pairs = fc
    .sample(fates, { seed: 5, numRuns: 80 })
    .map((fate) => [linesOf(fate, 'a', ''), linesOf(fate, 'r', '!')]);
  const side = (index) =>
    Object.fromEntries(pairs.map((pair, name) => [name, pair[index].map((line) => `${line}\n`).join('')]));
  const repo = createRepository(side(0)).commit(side(1));
  const { files } = await repo.change();
  expect(files.length).toBeGreaterThan(50);
  const marks = { same: ' ', added: '+', removed: '-', gap: '@@' };
  for (const { path, slices } of files) {
    const [before, after] = pairs[path];
    const rows = diffRows(slices, before, after);
    const patch = repo.git('diff', '--unified=3', 'main', '--', path).replace(/^@@.*/gm, '@@').split('\n').slice(5);
    expect(rows.map(({ kind, text }) => marks[kind] + text)).toEqual(patch);
    for (const { baseLine, headLine, text } of rows) {
      if (baseLine) expect(before[baseLine - 1]).toBe(text);
      if (headLine) expect(after[headLine - 1]).toBe(text);
    }
  }
});
