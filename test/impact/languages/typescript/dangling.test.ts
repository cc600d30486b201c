import { expect, test } from 'vitest';
import { findingsOf } from '../../../support/check.ts';

const IMPORTED = "import { total } from './lib';\nexport const use = () => total(1);";
const REQUIRED = "const lib = require('./lib');\nexports.use = () => lib.total(1);";
const PICKED = "const { total } = require('./lib');\nexports.use = () => total(1);";

test.each([
  ['a renamed function', 'ts', 'export function «total→sum»(a) {}', IMPORTED, 'high'],
  ['a deleted file', 'ts', ['export function total(a) {}', null], IMPORTED, 'high'],
  ['a withdrawn export', 'ts', '«export →»function total(a) {}\nexport {};', IMPORTED, 'high'],
  ['a name that leaves an export list', 'ts', 'function total(a) {}\nexport { «total→» };', IMPORTED, 'high'],
  ['a new required parameter', 'ts', 'export function total(a«→, b») {}', IMPORTED, 'high'],
  ['a new parameter in JavaScript', 'js', 'exports.total = (a«→, b») => {};', REQUIRED, 'medium'],
  ['a dropped CommonJS export', 'js', 'function total() {}\nmodule.exports = { «total→» };', REQUIRED, 'high'],
  ['a dropped, destructured export', 'js', 'exports.«total→sum» = () => {};', PICKED, 'high'],
  [
    'a renamed method',
    'ts',
    'export class Cart { «total→sum»() {} }',
    "import { Cart } from './lib';\nexport const use = (cart: Cart) => cart.total();",
    'high',
  ],
])('%s leaves a caller dangling', async (_, extension, lib, user, severity) => {
  expect(await findingsOf({ [`lib.${extension}`]: lib, [`use.${extension}`]: user })).toEqual([
    `${severity} dangling-caller use.${extension}:2`,
  ]);
});

test('a renamed file leaves an importer of its old name dangling', async () => {
  const lib = 'export function total(a) { return a; }';
  expect(await findingsOf({ 'lib.ts': [lib, null], 'new.ts': [null, lib], 'use.ts': IMPORTED })).toEqual([
    'high dangling-caller use.ts:2',
  ]);
});

test.each([
  ['an optional parameter', { 'lib.ts': 'export function total(a«→, b = 0, c?») {}' }],
  [
    'a move behind a re-export',
    {
      'lib.ts': "«export function total(a) {}→export * from './new';»",
      'new.ts': [null, 'export const total = (a) => 1;'],
    },
  ],
  [
    'a move to a library',
    { 'lib.ts': '«export function total(a) {}→»', 'use.ts': IMPORTED.replace('./lib', '«./lib→sums»') },
  ],
  [
    'a rename of the caller too',
    { 'lib.ts': 'export function «total→sum»(a) {}', 'use.ts': IMPORTED.replaceAll('total', '«total→sum»') },
  ],
  [
    'a deleted override',
    {
      'lib.ts': "import { Base } from 'library';\nexport class Cart extends Base { «total() {}→» }",
      'use.ts': "import { Cart } from './lib';\nexport const use = (cart: Cart) => cart.total();",
    },
  ],
])('%s leaves nothing dangling', async (_, files) => {
  expect(await findingsOf({ 'use.ts': IMPORTED, ...files })).toEqual([]);
});

test.each([
  ['./Old.vue', ['high dangling-caller router.js:1']],
  ['./«Old→New».vue', []],
])('a lazy import of a moved file: %s', async (specifier, expected) => {
  const page = '<template><p>Orders</p></template>\n<script>export default {};</script>\n';
  const router = `export const routes = [{ path: '/', component: () => import('${specifier}') }];`;
  expect(await findingsOf({ 'Old.vue': [page, null], 'New.vue': [null, page], 'router.js': router })).toEqual(expected);
});
