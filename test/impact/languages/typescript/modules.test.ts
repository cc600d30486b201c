import { expect, test } from 'vitest';
import { impactOf } from '../../../support/reach.ts';
import { routesReached } from '../../../support/scripts.ts';

const TOTAL = 'export function total() { return «1→2»; }\nexport function count() { return 0; }';
const TWIN = { 'src/twin.ts': 'export function total() { return 0; }' };

test.each([
  ['a renamed import', {}, "import { total as sum, count } from './price.js';", 'sum()', 'count()'],
  ['a namespace', {}, "import * as price from './price';", 'price.total()', 'price.count()'],
  ['a dynamic import', {}, '', "(await import('./price')).total()", "(await import('./twin')).total()"],
  ['a shadowed name', {}, "import { total } from './price';", 'total()', '[].map((total) => total())'],
  [
    'barrels',
    {
      'src/lib/index.ts': "export * from './inner';",
      'src/lib/inner.ts': "export { total as default, total as sum } from '../price';",
    },
    "import { sum } from './lib'; import { total } from './twin';",
    'sum()',
    'total()',
  ],
  [
    'a re-exported namespace',
    { 'src/lib.ts': "export * as price from './price'; export * as twin from './twin';" },
    "import { price, twin } from './lib';",
    'price.total()',
    'twin.total()',
  ],
  [
    'a default export',
    { 'src/lib.ts': "import { total } from './price'; export default total;" },
    "import anything from './lib'; import { total } from './twin';",
    'anything()',
    'total()',
  ],
  [
    'inherited tsconfig paths, saved with a BOM, comments and CRLF',
    {
      'tsconfig.json': '{ "extends": "./config/base" }',
      'config/base.json':
        '\uFEFF{ // shared\r\n"compilerOptions": { "baseUrl": "..", "paths": { "#a/*": ["src/*"], } } }',
    },
    "import { total } from '#a/price'; import { total as other } from 'price';",
    'total()',
    'other()',
  ],
  [
    'a workspace package that names its build output',
    {
      'packages/shop/package.json': '{ "name": "@shop/core", "exports": { ".": { "import": "./dist/index.js" } } }',
      'packages/shop/src/index.ts': "export * from '../../../src/price';",
    },
    "import { total } from '@shop/core'; import { total as other } from '@shop/other';",
    'total()',
    'other()',
  ],
])('follows %s', async (_, files, imports, hit, miss) => {
  expect(await routesReached({ 'src/price.ts': TOTAL, ...TWIN, ...files }, imports, { hit, miss })).toEqual(['hit']);
});

test.each([
  'function total() { return «1→2»; }\nfunction count() {}\nmodule.exports = { total, count };',
  'function total(total) { return «1→2»; }\nfunction count() {}\nmodule.exports = { total, count };',
  'exports.total = () => «1→2»;\nmodule.exports.count = () => 0;',
  'module.exports = { total() { return «1→2»; }, count() {} };',
  'const price = {};\nprice.total = () => «1→2»;\nprice.count = () => 0;\nmodule.exports = price;',
  'class Price { total() { return «1→2»; } count() {} }\nmodule.exports = new Price();',
])('follows CommonJS: %s', async (source) => {
  const files = { 'src/price.js': source, 'src/all/index.js': "module.exports.price = require('../price');" };
  const imports = "const { price } = require('./all');\nconst { total: sum, count } = require('./price');";
  const routes = { member: 'price.total()', picked: 'sum()', miss: 'price.count() + count()' };
  expect(await routesReached(files, imports, routes)).toEqual(['member', 'picked']);
});

test('a module that is used as a whole may run any of its exports', async () => {
  const routes = { hit: 'price[req.query.name]()', miss: 'price.count()' };
  expect(await routesReached({ 'src/price.ts': TOTAL }, "import * as price from './price';", routes)).toEqual([
    'hit (likely)',
  ]);
});

test('an import or a re-export that now leads elsewhere affects its users', async () => {
  const files = { 'src/a.ts': 'export const total = 1, count = 1;', 'src/b.ts': 'export const total = 2, count = 2;' };
  const lib = { 'src/lib.ts': "export { count } from './«a→b»';\nexport const other = 0;" };
  const imports = "import { total } from './«a→b»'; import { count, other } from './lib';";
  const routes = { imported: 'total', exported: 'count', miss: 'other' };
  expect(await routesReached({ ...files, ...lib }, imports, routes)).toEqual(['exported', 'imported']);
});

test('circular imports and re-exports end', async () => {
  const files = {
    'src/a.ts': "export * from './b'; import { pong } from './b'; export const ping = () => pong(«1→2»);",
    'src/b.ts': "export * from './a'; import { ping } from './a'; export const pong = () => ping();",
  };
  const routes = { hit: 'pong().x', miss: 'missing()' };
  expect(await routesReached(files, "import { pong, missing } from './a';", routes)).toEqual(['hit']);
});

test('a changed manifest lists its dependencies', async () => {
  const { dependencies } = await impactOf({ 'package.json': '{ "dependencies": { "a": "«1→2»", "b": "1" } }' });
  expect(dependencies).toEqual([{ file: 'package.json', name: 'a', from: '1', to: '2' }]);
});
