import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { createRepository, ROOT, ripplegate, scratchFolder } from '../support/repository.ts';

const BROWSER_PACKAGES = /playwright|axe-core/;

test('the bundle holds no browser package', () => {
  const entryPoints = [join(ROOT, 'script/cli/main.ts')];
  const { metafile } = buildSync({
    entryPoints,
    bundle: true,
    packages: 'external',
    platform: 'node',
    write: false,
    metafile: true,
    logLevel: 'silent',
  });
  const imported = Object.values(metafile.inputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  expect(imported).toContain('commander');
  expect(imported.filter((path) => BROWSER_PACKAGES.test(path))).toEqual([]);
});

test('a review starts without a browser, and loads none of its packages', () => {
  const repo = createRepository({ 'a.js': 'export const a = () => 1;\n' }).write({
    'a.js': 'export const a = () => 2;\n',
  });
  const spy = join(scratchFolder(), 'spy.cjs');
  writeFileSync(spy, "process.on('exit', () => process.stderr.write(Object.keys(require.cache).join()));");
  const env = { RIPPLEGATE_BROWSER: '/no/browser', NODE_OPTIONS: `--require ${JSON.stringify(spy)}` };
  const { stdout, stderr } = ripplegate(['start', 'analysis-diff-risk'], { cwd: repo.root, env });
  expect(stdout).toContain('dispatch');
  expect(stderr).toContain('spy.cjs');
  expect(stderr).not.toMatch(BROWSER_PACKAGES);
});
