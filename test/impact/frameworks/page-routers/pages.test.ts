import { expect, test } from 'vitest';
import { impactOf, labelsReachedBy } from '../../../support/reach.ts';
import { manifest } from '../../../support/scripts.ts';

const LIB = { 'package.json': manifest('vuex'), 'src/lib.js': 'export const total = () => «1→2»;' };
const REACT = {
  ...LIB,
  'src/Orders.jsx': "import { total } from './lib';\nexport default function Orders() { return <p>{total()}</p>; }",
  'src/Users.jsx': 'export default () => <p>total</p>;\nexport const Shell = () => <main />;',
};
const IMPORTS = "import Orders from './Orders'; import Users, { Shell } from './Users';\n";

test.each([
  `export const App = () => <Routes><Route path="/shop" element={<Shell />}>
    <Route path="orders" element={<Shell><Orders /></Shell>} /><Route index element={<Users />} /></Route></Routes>;`,
  'export const App = () => <Switch><Route path="/shop/orders" component={Orders} /><Route path="/"><Users /></Route></Switch>;',
  `const Lazy = lazy(() => import('./Orders'));
    createBrowserRouter([{ path: '/shop', children: [{ path: 'orders', element: <Lazy /> }, { path: 'u', Component: Users }] }]);`,
  "export const Route = createFileRoute('/_main/shop/orders')({ component: Orders });",
])('a React page: %s', async (routes) => {
  const { entryPoints } = await impactOf({ ...REACT, 'src/routes.jsx': IMPORTS + routes });
  expect(entryPoints).toMatchObject([{ kind: 'page', file: 'src/Orders.jsx', line: 2, labels: ['/shop/orders'] }]);
});

const vue = (script, template = '') =>
  `<template>${template}</template>\n<script setup lang="ts">\n${script}\n</script>`;
const site = (orders, users, more = {}) => ({
  ...LIB,
  'src/router.js': `export default createRouter({ routes: [{ path: '/shop', component: () => import('@/Shell.vue'), children: [
    { path: 'orders', component: () => import('@/Orders.vue') }, { path: '/users', component: () => import('@/Users') }] }] });`,
  'src/Shell.vue': vue(''),
  'src/Orders.vue': orders,
  'src/Users.vue': users,
  ...more,
});
const USES_TOTAL = vue("import { total } from '@/lib';", '{{ total() }}');

test.each([
  ['an import', USES_TOTAL, vue("import router from '@/router';\nrouter.push('/');", 'total'), {}],
  [
    'a mapped Pinia action',
    vue("import { useCart } from '@/cart';\nmapActions(useCart, ['sum']);"),
    vue("import { useCart } from '@/cart';\nmapActions(useCart, ['clear']);"),
    {
      'src/cart.js':
        "import { total } from './lib';\nexport const useCart = defineStore('c', { actions: { sum() { total(); }, clear() {} } });",
    },
  ],
  ['a component', vue("import SumBox from './Sum.vue';", '<sum-box />'), vue(''), { 'src/Sum.vue': USES_TOTAL }],
  [
    'a global component',
    vue('', '<sum-box />'),
    vue('', '<sum-boxes /><!-- <SumBox /> -->'),
    { 'src/components/SumBox.vue': USES_TOTAL },
  ],
  [
    'a Pinia action in a template',
    vue("import { useCart } from '@/cart';\nconst cart = useCart();", '<b @click="cart.sum()" />'),
    vue("import { useCart } from '@/cart';\nuseCart().clear();"),
    {
      'src/cart.js':
        "import { total } from './lib';\nexport const useCart = defineStore('c', { actions: { sum() { total(); }, clear() {} } });",
    },
  ],
  [
    'a Vuex action',
    vue("store.dispatch('cart/sum');"),
    vue("import cart from '@/cart';\nuse(cart).dispatch('other/sum');"),
    {
      'src/cart.js':
        "import { total } from './lib';\nconst actions = { sum() { total(); } };\nexport default { actions };",
    },
  ],
])('a Vue page is reached through %s', async (_, orders, users, more) => {
  expect(await labelsReachedBy(site(orders, users, more))).toEqual(['/shop/orders']);
});

test('a layout reaches the pages inside it', async () => {
  expect(await labelsReachedBy(site(vue(''), vue(''), { 'src/Shell.vue': USES_TOTAL }))).toEqual([
    '/shop/orders',
    '/users',
  ]);
});

test('a view that nothing imports is likely a page from a menu', async () => {
  const files = { ...LIB, 'src/views/a/index.vue': USES_TOTAL, 'src/views/a/components/part.vue': USES_TOTAL };
  expect((await impactOf(files)).entryPoints).toMatchObject([{ file: 'src/views/a/index.vue', confidence: 'likely' }]);
});

test('Nuxt imports composables by itself', async () => {
  const files = {
    'package.json': manifest('nuxt'),
    'composables/cart.ts': 'export const useCart = () => «1→2»;',
    'pages/orders/[id].vue': vue('useCart();'),
    'pages/index.vue': vue('const useCart = () => 0;\nuseCart();'),
  };
  expect(await labelsReachedBy(files)).toEqual(['/orders/:id']);
});

test("a lazy route shows its module's Component", async () => {
  const files = {
    ...LIB,
    'src/orders.jsx': "import { total } from './lib';\nexport function Component() { return <p>{total()}</p>; }",
    'src/routes.jsx': "createBrowserRouter([{ path: '/orders', lazy: () => import('./orders') }]);",
  };
  expect(await labelsReachedBy(files)).toEqual(['/orders']);
});

test('a page may be loaded through a variable, in a list of children from another file', async () => {
  const files = {
    ...LIB,
    'src/Orders.vue': USES_TOTAL,
    'src/shop-routes.js':
      "const Orders = () => import('./Orders.vue');\nexport default [{ path: 'orders', component: Orders }];",
    'src/router.js':
      "import shop from './shop-routes';\ncreateRouter({ routes: [{ path: '/shop', children: [...shop] }] });",
  };
  expect(await labelsReachedBy(files)).toEqual(['/shop/orders']);
});
