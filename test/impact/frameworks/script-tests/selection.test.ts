import { expect, test } from 'vitest';
import { checkOf } from '../../../support/check.ts';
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
