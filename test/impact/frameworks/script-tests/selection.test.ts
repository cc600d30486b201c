import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkChange } from '../../../../script/check/check.ts';
import { checkOf } from '../../../support/check.ts';
import { repositoryWith } from '../../../support/reach.ts';
import { ROOT } from '../../../support/repository.ts';
import { manifest, serving } from '../../../support/scripts.ts';

const LIB = 'export const total = () => «1→2»;\nexport const count = () => 0;';
const selectionOf = async (files) => (await checkOf(files)).tests;

test('selects the tests that reach the change directly, by a helper, a hook or a request', async () => {
  const { tests, commands } = await selectionOf({
    'package.json': manifest('vitest'),
    'src/lib.ts': LIB,
    'src/app.ts': serving("import { total } from './lib';", { total: 'total()', other: '0' }),
    'test/help.ts': "import { total } from '../src/lib';\nexport const help = () => total();",
    'test/a.test.ts': `import { count, total } from '../src/lib'; import { help } from './help';
      describe('price', () => { it('direct', () => total()); it('miss', () => count()); });
      test.each([1])('helper', () => help());
      describe('set up', () => { beforeEach(() => total()); it('hook', () => {}); });
      test('request', () => request(app).get('/total').expect(200));
      test('other request', () => request(app).get('/other'));`,
  });
  expect(tests.map(({ name }) => name)).toEqual(['price > direct', 'helper', 'set up > hook', 'request']);
  expect(commands).toEqual(['npx vitest run test/a.test.ts']);
});

test("runs Jest in the test's own package, with odd names quoted, and leaves out a test that mocks the change", async () => {
  const { commands } = await selectionOf({
    'web/package.json': manifest('jest'),
    'web/lib.js': LIB,
    'web/$(a) b.test.js': "import { total } from './lib';\nit('a', () => total());",
    'web/mocked.test.js': "import { total } from './lib';\njest.mock('./lib');\nit('a', () => total());",
  });
  expect(commands).toEqual(["(cd ./web && npx jest --runTestsByPath '$(a) b.test.js')"]);
});

test('the printed Vitest command runs the selected file and no other', async () => {
  const testOf = (name) =>
    `import { expect, test } from 'vitest';\nimport { ${name} } from './lib';\ntest('${name}', () => expect(${name}()).toBe(1));`;
  const repository = repositoryWith({
    'web/package.json': manifest('vitest'),
    'web/lib.js': LIB,
    "web/it's total.test.js": testOf('total'),
    'web/count.test.js': testOf('count'),
  });
  const { tests } = await checkChange(await repository.change({ base: 'main', head: 'feature' }), {});
  mkdirSync(join(repository.root, 'web/node_modules'));
  for (const name of ['.bin', 'vitest']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(repository.root, 'web/node_modules', name));
  }
  const env = { PATH: process.env.PATH, NO_COLOR: '1', npm_config_offline: 'true' };
  const run = spawnSync(tests.commands.join('\n'), { cwd: repository.root, env, shell: true, encoding: 'utf8' });
  expect(run.stderr).toContain('expected 2 to be 1');
  expect(run.stdout).toMatch(/Test Files +1 failed \(1\)/);
  expect(run.status).toBe(1);
});
