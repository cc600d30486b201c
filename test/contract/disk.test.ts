import { chmodSync, existsSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Repository } from '../../script/change/repository.ts';
import { undoEdit, writeAll } from '../../script/contract/disk.ts';
import { contentsOf, project, stepAt, TASK_ID } from '../support/contract.ts';
import { scratchFolder } from '../support/repository.ts';

const undo = async ({ root }) => undoEdit(await Repository.open(root));
const creating = (path, code_template = 'x\n') => stepAt('insert', path, 1, 0, { code_template });

test('a rejected plan leaves every byte as it was, and so does apply and then undo', { timeout: 60_000 }, async () => {
  const line = fc.constantFrom('a();', '// 价格 😀', '\tb("é");', '');
  const file = fc.tuple(fc.constantFrom('', '\ufeff'), fc.array(line, { minLength: 2 }), fc.constantFrom('\n', '\r\n'));
  const step = fc.record({
    path: fc.constantFrom('a.ts', 'b.js', 'new/deep/c.ts'),
    line: fc.constantFrom(1, 1, 1, 2),
    code: fc.constantFrom('c();\n', 'd("ü");\ne();\n', 'f();\n', 'console.log(1);\n', '(;\n'),
  });
  const [shop, seen] = [project({}), new Set()];
  const property = fc.asyncProperty(
    file,
    file,
    fc.array(step, { minLength: 1, maxLength: 3 }),
    async (one, other, steps) => {
      const [a, b] = [one, other].map(([mark, lines, end]) => mark + lines.join(end));
      const before = contentsOf(shop.write({ 'a.ts': a, 'b.js': b }).root);
      const plan = steps.map(({ path, line, code }) => stepAt('insert', path, line, 0, { code_template: code }));
      const { status } = await shop.apply(plan, { constraints: { no_console_log: true } });
      seen.add(status);
      if (status === 'accepted') {
        expect(contentsOf(shop.root)).not.toEqual(before);
        await undo(shop);
      }
      expect(contentsOf(shop.root)).toEqual(before);
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 20 });
  expect(seen.size).toBe(2);
});

test('an edit keeps the BOM, the line ends, the mode, and bytes that are not UTF-8', async () => {
  const latin = (text) => Buffer.from(text, 'latin1');
  const shop = project({ 'a.ts': '\ufeffa("😀", 1);\r\nb();\r\n', 'b.py': latin('x = "\xe9" + y\n') });
  chmodSync(join(shop.root, 'a.ts'), 0o755);
  const { errors } = await shop.apply([
    stepAt('replace', 'a.ts', 1, 7, { expect: '1);\nb', code_template: '2);\nc();\nd' }),
    stepAt('replace', 'b.py', 1, 10, { expect: 'y', code_template: 'z' }),
  ]);
  expect(errors).toEqual([]);
  expect(shop.read('a.ts')).toBe('\ufeffa("😀", 2);\r\nc();\r\nd();\r\n');
  expect(readFileSync(join(shop.root, 'b.py'))).toEqual(latin('x = "\xe9" + z\n'));
  expect(statSync(join(shop.root, 'a.ts')).mode & 0o777).toBe(0o755);
});

test('a path outside the scope or the repository is rejected, also through a link', async () => {
  const [shop, outside] = [project({ 'src/a.txt': 'a\n', 'other.txt': 'b\n' }), scratchFolder()];
  symlinkSync(outside, join(shop.root, 'src/out'));
  symlinkSync('../other.txt', join(shop.root, 'src/link.txt'));
  for (const path of ['../x.txt', join(outside, 'x.txt'), 'src/out/x.txt', 'src/link.txt', '.git/x', 'src/a.txt/x']) {
    const { errors } = await shop.apply([creating('src/a.txt'), creating(path)]);
    expect(new Set(errors.map(({ check }) => check)), path).toEqual(new Set(['context']));
  }
  expect([contentsOf(outside), shop.read('src/a.txt'), shop.read('other.txt')]).toEqual([{}, 'a\n', 'b\n']);
  expect(existsSync(join(shop.root, '.ripplegate'))).toBe(false);
});

test('steps that overlap are rejected, and a misplaced one is told where its text is', async () => {
  const shop = project({ 'a.txt': 'one two\nthree\n' });
  expect(await shop.broken([shop.remove('a.txt', 'one two'), shop.remove('a.txt', 'two')])).toEqual(['context']);
  const { errors } = await shop.apply(stepAt('delete', 'a.txt', 2, 0, { expect: 'two' }));
  expect(errors[0].error).toContain('line 1, column 4');
});

test('if one file cannot be written, none is', async () => {
  const shop = project({ 'a.txt': 'a' });
  const before = contentsOf(shop.root);
  const after = Buffer.from('b');
  const rewrites = [
    { path: 'a.txt', before: Buffer.from('a'), after },
    { path: 'new', after },
    { path: 'new/inner', after },
  ];
  await expect(writeAll(await Repository.open(shop.root), TASK_ID, rewrites)).rejects.toThrow(/Nothing was changed/);
  expect(contentsOf(shop.root)).toEqual(before);
});

test('undo never discards later work', async () => {
  const shop = project({ 'a.txt': 'a\n' });
  await shop.apply(creating('a.txt'));
  shop.write({ 'a.txt': 'later\n' });
  await expect(undo(shop)).rejects.toThrow(/has changed since/);
  expect(shop.read('a.txt')).toBe('later\n');
});

test.each([[['new/']], [['new', 'new/a.ts']]])(
  'a folder is no target, even one that is yet to be made: %j',
  async (paths) => {
    const steps = paths.map((path) => stepAt('insert', path, 1, 0, { code_template: 'a();' }));
    expect(await project({ 'a.ts': '' }).broken(steps)).toEqual(['context']);
  },
);
