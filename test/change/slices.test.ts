import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { splitLines } from '../../script/base/lines.ts';
import { createRepository } from '../support/repository.ts';

const TEN_LINES = Array.from({ length: 10 }, (_, index) => `line ${index + 1}\n`).join('');
const EDITED = TEN_LINES.replace('line 4', 'four');
const LINE_FOUR = [{ startLine: 4, endLine: 4, added: 1, baseStartLine: 4, baseEndLine: 4, removed: 1 }];

const filesOf = async (before, after) => (await createRepository(before).commit(after).change()).files;

describe('lines', () => {
  test('are exact on both sides', async () => {
    const after = TEN_LINES.replace('line 2\n', 'line 2\nnew\nnewer\n').replace('line 5\nline 6\n', '');
    const [file] = await filesOf({ 'a.txt': TEN_LINES }, { 'a.txt': after.replace('line 9', 'nine') });
    expect(file.slices).toEqual([
      { startLine: 3, endLine: 4, added: 2, baseStartLine: 2, baseEndLine: 2, removed: 0 },
      { startLine: 6, endLine: 6, added: 0, baseStartLine: 5, baseEndLine: 6, removed: 2 },
      { startLine: 9, endLine: 9, added: 1, baseStartLine: 9, baseEndLine: 9, removed: 1 },
    ]);
  });

  test('cover the whole of an added or deleted file', async () => {
    const files = await filesOf({ gone: TEN_LINES }, { gone: null, empty: '', new: 'one\ntwo' });
    expect(files).toMatchObject([
      { path: 'empty', status: 'added', slices: [] },
      { path: 'gone', status: 'deleted', slices: [{ startLine: 1, endLine: 10, added: 0, removed: 10 }] },
      { path: 'new', status: 'added', slices: [{ startLine: 1, endLine: 2, added: 2, removed: 0 }] },
    ]);
  });

  test('are the same with CRLF, and other line ends alone change none', async () => {
    const crlf = (text) => text.replaceAll('\n', '\r\n');
    const files = await filesOf(
      { both: crlf(TEN_LINES), converted: TEN_LINES, resaved: TEN_LINES },
      { both: crlf(EDITED), converted: crlf(EDITED), resaved: crlf(TEN_LINES), 'the new': crlf('a\nb\n') },
    );
    expect(files.map(({ slices }) => slices).slice(0, 3)).toEqual([LINE_FOUR, LINE_FOUR, []]);
    expect(files[3]).toMatchObject({ path: 'the new', status: 'added', slices: [{ startLine: 1, endLine: 2 }] });
  });

  test("turn base into head, and add up to git's own counts", async () => {
    const awkward = [
      '',
      '-- a/x',
      '++ b/x',
      '@@ -1 +1 @@',
      'diff --git a b',
      '\\ No newline at end of file',
      'a\rb',
      '中',
    ];
    const text = fc
      .tuple(
        fc.array(fc.constantFrom('{', '}', 'a', 'b', 'c', ...awkward), { maxLength: 25, size: 'max' }),
        fc.boolean(),
      )
      .map(([lines, isEnded]) => lines.join('\n') + (isEnded ? '\n' : ''));
    const pairs = fc.sample(fc.tuple(text, text, text), { seed: 7, numRuns: 300 });
    const versions = pairs.map(([shared, before, after]) => [shared + before + shared, shared + after + shared]);
    const side = (index) => Object.fromEntries(versions.map((pair, name) => [`f ${name}`, pair[index]]));
    const repo = createRepository(side(0)).commit(side(1));
    const { files } = await repo.change();

    const counts = files.map(({ path, slices }) => {
      const total = (key) => slices.reduce((sum, slice) => sum + slice[key], 0);
      return `${total('added')}\t${total('removed')}\t${path}`;
    });
    expect(counts).toEqual(repo.git('diff', '--numstat', '--ignore-cr-at-eol', 'main').split('\n'));
    for (const { path, slices } of files) {
      const [lines, after] = [side(0)[path], side(1)[path]].map(splitLines);
      for (const { startLine, added, baseStartLine, removed } of slices.toReversed()) {
        const place = added > 0 && startLine === 1 ? 0 : baseStartLine - Number(removed > 0);
        lines.splice(
          removed > 0 ? baseStartLine - 1 : place,
          removed,
          ...after.slice(startLine - 1, startLine - 1 + added),
        );
      }
      expect(lines, path).toEqual(after);
    }
  });
});

describe('files', () => {
  test.each(['订单 模块/A.java', 'quote"and\\slash.txt', 'tab\tand\nbreak', '-rf', ':(top)*.txt'])(
    'keep the odd name %j',
    async (path) => {
      const repo = createRepository({ [path]: TEN_LINES }).write({ [path]: EDITED });
      const { files, head } = await repo.change();
      expect(files).toEqual([{ path, status: 'modified', content: 'text', slices: LINE_FOUR }]);
      expect(head.text(path)).toBe(EDITED);
    },
  );

  test('are renamed once, and each side is read at its own commit', async () => {
    const repo = createRepository({ 'old.txt': TEN_LINES }).commit({ 'old.txt': null, '新/new.txt': EDITED });
    const { files, base, head } = await repo.change();
    expect(files).toEqual([
      { path: '新/new.txt', oldPath: 'old.txt', status: 'renamed', content: 'text', slices: LINE_FOUR },
    ]);
    expect([base.text('old.txt'), head.text('新/new.txt'), head.text('old.txt')]).toEqual([
      TEN_LINES,
      EDITED,
      undefined,
    ]);
  });

  test('that are no text are listed without lines, and a link is never followed', async () => {
    const repo = createRepository({ 'data.txt': 'a\0b', 'run.sh': 'true\n' }).write({ 'data.txt': 'a\0c' });
    symlinkSync('run.sh', join(repo.root, 'link'));
    chmodSync(join(repo.root, 'run.sh'), 0o755);
    repo.git('clone', '--quiet', createRepository({ a: 'a' }).root, 'module');
    const { files, head } = await repo.change();
    expect(files).toEqual([
      { path: 'data.txt', status: 'modified', content: 'binary', slices: [] },
      { path: 'link', status: 'added', content: 'symlink', slices: [] },
      { path: 'module', status: 'added', content: 'submodule', slices: [] },
      { path: 'run.sh', status: 'modified', content: 'text', slices: [] },
    ]);
    expect(head.text('link')).toBeUndefined();
  });
});

describe('no answer changes', () => {
  test.each(['* binary', '* -diff', '* diff=upper', '* export-ignore linguist-generated'])('by %j', async (line) => {
    const repo = createRepository({ '.gitattributes': `${line}\n`, 'A.java': TEN_LINES }).write({ 'A.java': EDITED });
    repo.git('config', 'diff.upper.textconv', 'true');
    expect((await repo.change()).files).toEqual([
      { path: 'A.java', status: 'modified', content: 'text', slices: LINE_FOUR },
    ]);
  });

  test('when an attribute calls binary content text', async () => {
    const files = await filesOf({ '.gitattributes': '* diff\n', blob: 'a\0\n' }, { blob: 'b\0\n' });
    expect(files).toMatchObject([{ content: 'binary', slices: [] }]);
  });

  test('by a filter that the change picks, which is never run', async () => {
    const repo = createRepository({ 'A.java': TEN_LINES });
    repo.git('config', 'filter.undo.clean', 'touch ran; git show main:A.java');
    repo.git('config', 'filter.undo.required', 'true');
    const { files } = await repo.write({ '.gitattributes': '*.java filter=undo\n', 'A.java': EDITED }).change();
    expect(files[1]).toMatchObject({ path: 'A.java', slices: LINE_FOUR });
    expect(repo.git('ls-files', '--others')).toBe('.gitattributes');
  });

  test('by personal git settings', async () => {
    const repo = createRepository({ 'a/中.txt': TEN_LINES, old: TEN_LINES.toUpperCase() });
    repo.write({ 'a/中.txt': EDITED.replace('line 6', 'six'), old: null, new: TEN_LINES.toUpperCase(), extra: 'x\n' });
    const { files } = await repo.change();
    const settings = `color.ui=always diff.noprefix=true diff.context=9 diff.interHunkContext=9 diff.renames=false
      diff.external=false diff.algorithm=patience diff.relative=true core.bigFileThreshold=1 core.abbrev=5
      core.quotePath=true core.autocrlf=true core.safecrlf=true core.splitIndex=true status.showUntrackedFiles=no`;
    for (const setting of settings.split(/\s+/)) repo.git('config', ...setting.split('='));
    expect(files).toHaveLength(3);
    expect((await repo.change()).files).toEqual(files);
  });
});
