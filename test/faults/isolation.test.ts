import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, scratchFolder } from '../support/repository.ts';
import { begin } from '../support/runs.ts';
import { PRICES, shopRepository } from '../support/shop.ts';

const storedText = (repo) =>
  readdirSync(join(repo.root, '.ripplegate'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n');

test("a review runs none of the repository's scripts, build files or hooks", async () => {
  const mark = join(scratchFolder(), 'ran');
  const [shell, script] = [`#!/bin/sh\ntouch ${mark}\n`, `require('node:fs').writeFileSync('${mark}', '');\n`];
  const python = `open('${mark}', 'w')\n`;
  const repo = shopRepository().write({
    'package.json': JSON.stringify({ scripts: { prepare: `touch ${mark}` }, dependencies: { next: '15.0.0' } }),
    ...Object.fromEntries(['next', 'vite', 'webpack', 'jest'].map((tool) => [`${tool}.config.js`, script])),
    ...Object.fromEntries(['setup', 'conftest', 'settings', 'manage'].map((name) => [`${name}.py`, python])),
    'build.gradle': `new File('${mark}').createNewFile()\n`,
  });
  for (const name of ['mvnw', 'gradlew', 'git', '.git/hooks/post-index-change', '.git/monitor'])
    writeFileSync(join(repo.root, name), shell, { mode: 0o755 });
  repo.git('config', 'core.fsmonitor', join(repo.root, '.git/monitor'));
  expect((await begin(repo)).step.status).toBe('dispatch');
  expect(existsSync(mark)).toBe(false);
});

test('nothing outside the repository is read through a link, an import or an XML entity', async () => {
  const outside = scratchFolder();
  for (const name of ['Hidden.java', 'hidden.ts']) writeFileSync(join(outside, name), 'class FarAway {}');
  const repo = shopRepository().write({
    'a.ts': `export * from '${outside}/hidden';\nexport * from './linked/hidden';\n`,
    'src/main/resources/M.xml': `<!DOCTYPE mapper [<!ENTITY far SYSTEM "file://${outside}/hidden.ts">]>
      <mapper namespace="shop.Prices"><select id="total">select &far;</select></mapper>`,
  });
  symlinkSync(outside, join(repo.root, 'linked'));
  for (const name of ['Hidden.java', '.ripplegate.yaml'])
    symlinkSync(join(outside, 'Hidden.java'), join(repo.root, name));
  await begin(repo);
  expect(storedText(repo)).toContain(PRICES);
  expect(storedText(repo)).not.toContain('FarAway');
});

test('installing needs nothing but the packages (pitfall 22)', () => {
  const read = (name) => JSON.parse(readFileSync(join(ROOT, name), 'utf8'));
  const packages = Object.entries(read('package-lock.json').packages).filter(([, { dev }]) => !dev);
  // Each has its WASM, or its binary as an optional package. The tests run with install scripts off.
  const withScripts = packages.filter(([, { hasInstallScript }]) => hasInstallScript).map(([name]) => name);
  expect(withScripts.filter((name) => !/\/(esbuild|tree-sitter-\w+)$/.test(name))).toEqual([]);
  expect(packages.filter(([, { resolved }]) => resolved)).toEqual([]);
  expect(Object.keys(read('package.json').scripts).filter((name) => /install|prepare/.test(name))).toEqual([]);
});
