import { expect, test } from 'vitest';
import { findingsOf } from '../../../support/check.ts';
import { labelsReachedBy } from '../../../support/reach.ts';

const app = (body) => `import Fastify from 'fastify';\nconst app = Fastify();\n${body}`;

test('a plugin takes its prefix from its registration, and its hooks stay inside it', async () => {
  const files = {
    'app.js': app(
      "import orders from './orders';\napp.register(orders, { prefix: '/orders' });\napp.get('/other', () => {});",
    ),
    'orders.js': `export default async function (fastify) {
      fastify.addHook('onRequest', () => «1→2»);
      fastify.route({ method: ['GET', 'HEAD'], url: '/:id', handler() {} });
      fastify.post('/', { schema: {}, handler: () => {} });
    }`,
  };
  expect(await labelsReachedBy(files)).toEqual(['GET /orders/:id', 'HEAD /orders/:id', 'POST /orders']);
});

test('folders give the prefixes of autoloaded plugins, and a decoration is followed member by member', async () => {
  const files = {
    'app.js': app("app.register(autoload, { dir: join(import.meta.dirname, 'routes'), options: { prefix: '/api' } });"),
    'store.js': `import fp from 'fastify-plugin';
      const open = () => ({ find() { «1→2» }, save() {} });
      export default fp(async (fastify) => { fastify.decorate('store', open()); });`,
    'routes/shops/_shop/index.js': `export default async (fastify) => {
      const { store } = fastify;
      fastify.get('/', () => store.find());
      fastify.put('/', () => fastify.store.save());
    };`,
  };
  expect(await labelsReachedBy(files)).toEqual(['GET /api/shops/:shop']);
});

test('a hook that leaves the options of a route is a removed guard', async () => {
  const source = app("app.get('/a', { «onRequest: [app.authenticate]→» }, () => {});");
  expect(await findingsOf({ 'app.js': source })).toEqual(['high guard-removed app.js:3']);
});

test.each([
  ['fp(plugin)', 'GET /a'],
  ['fp(plugin, { encapsulate: true })', 'GET /orders/a'],
  ['traced(plugin)', 'GET /orders/a'],
])('under a prefix, %s serves %s', async (wrapped, label) => {
  const source = app(`import fp from 'fastify-plugin'; import traced from 'tracing';
    const plugin = async (fastify) => { fastify.get('/a', () => «1→2»); };
    app.register(${wrapped}, { prefix: '/orders' });`);
  expect(await labelsReachedBy({ 'app.js': source })).toEqual([label]);
});
