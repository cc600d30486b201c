import { expect, test } from 'vitest';
import { findingsOf } from '../../../support/check.ts';
import { impactOf, labelsReachedBy } from '../../../support/reach.ts';

const APP = "const express = require('express');\nconst app = express();\n";
const shop = ({ app = "app.use('/orders', orders);", routes = '', handlers = '' }) => ({
  'app.js': `${APP}const orders = require('./routes');\nconst { requireLogin, log } = require('./checks');\n${app}`,
  'routes.js': `const router = require('express').Router();
    const orders = require('./handlers');
    const { requireLogin } = require('./checks');
    router.route('/').get(orders.list).post(requireLogin, orders.create);
    ${routes}
    module.exports = router;`,
  'handlers.js': `exports.list = (req, res) => { ${handlers} };\nexports.create = catchErrors(async () => {});`,
  'checks.js': 'exports.requireLogin = (req, res, next) => next();\nexports.log = (req, res, next) => next();',
});
const EDITED_LOG = { 'checks.js': 'exports.requireLogin = () => {};\nexports.log = (req, res, next) => next(«→1»);' };

test('a named handler is the entry point, with every prefix above it', async () => {
  const app = "const api = express.Router();\napi.use('/orders', orders);\napp.use(['/v1', '/v2'], api);";
  const { entryPoints } = await impactOf(shop({ app, handlers: '«→res.end()»' }));
  expect(entryPoints).toMatchObject([
    { file: 'handlers.js', name: 'list', line: 1, labels: ['GET /v1/orders', 'GET /v2/orders'], confidence: 'certain' },
  ]);
});

test('a table of mounts keeps each prefix with its router', async () => {
  const app = `const table = [{ path: '/orders', router: orders }, { path: '/users', router: express.Router() }];
    table.forEach((row) => app.use(row.path, row.router));`;
  expect(await labelsReachedBy(shop({ app, handlers: '«→res.end()»' }))).toEqual(['GET /orders']);
});

test('routes may be added by a function that is given the router', async () => {
  const files = {
    'app.js': `${APP}const api = express.Router();\nrequire('./routes')(api);\napp.use('/api', api);`,
    'routes.js': `module.exports = (server) => {
      const size = «1→2»;
      server.all('/a', (req, res) => res.json(size));
      server.get('/b', (req, res) => res.json(req.get('/c', 1)));
    };`,
  };
  expect(await labelsReachedBy(files)).toEqual(['ANY /api/a']);
});

test('a router may come in a destructured parameter', async () => {
  const source = `import express from 'express';
    export default ({ app }: { app: express.Application }) => {
      app.get('/before', () => {});
      app.use(() => «1→2»);
      app.get('/after', () => {});
    };`;
  expect(await labelsReachedBy({ 'a.ts': source })).toEqual(['GET /after']);
});

test('a controller class serves through bound methods', async () => {
  const source = `import { Router } from 'express';
    export class Orders {
      router: Router = Router();
      constructor() { this.router.get('/a', this.a.bind(this)); this.router.get('/b', this.b); }
      a() { «1→2» }
      b = () => {};
    }`;
  expect((await impactOf({ 'a.ts': source })).entryPoints).toMatchObject([{ handler: 'Orders.a', labels: ['GET /a'] }]);
});

test('a new route affects no other', async () => {
  expect(await labelsReachedBy(shop({ routes: "«→router.get('/new', () => {});»" }))).toEqual(['GET /orders/new']);
});

test('middleware reaches the routes after it and below its path', async () => {
  const app = `app.get('/orders/early', () => {});
    app.use('/orders', log);
    app.get('/orders-old', () => {});
    app.use('/orders', orders);`;
  expect(await labelsReachedBy({ ...shop({ app }), ...EDITED_LOG })).toEqual(['GET /orders', 'POST /orders']);
});

test('an error handler reaches the routes before it', async () => {
  const app = "app.get('/a', () => {});\napp.use((error, req, res, next) => «1→2»);\napp.use((req, res) => «1→2»);";
  expect(await labelsReachedBy({ 'app.js': APP + app })).toEqual(['GET /a']);
});

test('a Passport strategy reaches the routes that name it', async () => {
  const app = `const passport = require('passport');
    passport.use(new (require('passport-jwt').Strategy)(«1→2»));
    app.get('/a', passport.authenticate('jwt'), () => {});
    app.get('/b', passport.authenticate('local'), () => {});`;
  expect(await labelsReachedBy({ 'app.js': APP + app })).toEqual(['GET /a']);
});

test("a client's calls are no routes", async () => {
  const source =
    "import axios from 'axios';\nconst app = axios.create();\nexport const a = (b) => app.get('/a', «b→b()»);";
  expect(await labelsReachedBy({ 'a.js': source })).toEqual([]);
});

test.each([
  [{ routes: "router.get('/a', «requireLogin, →»() => {});" }, ['high guard-removed routes.js:5']],
  [{ app: "«app.use(requireLogin);→»\napp.use('/orders', orders);" }, ['high guard-removed handlers.js:1']],
  [
    { app: "«app.use(requireLogin);→»\napp.use('/orders', orders);\n«→app.use(requireLogin);»" },
    ['high guard-removed handlers.js:1'],
  ],
  [{ app: "«→app.use(requireLogin);»\napp.get('/a', «requireLogin, →»() => {});" }, []],
  [{ app: "app.get('/a', «log, →»() => {});" }, []],
  [{ routes: "router.get('/«a→b»', () => {});" }, ['high route-changed routes.js:5']],
  [{ app: "app.use('/«orders→sales»', orders);" }, ['high route-changed app.js:5']],
])('check of %j', async (parts, findings) => {
  expect(await findingsOf(shop(parts))).toEqual(findings);
});

test('an application mounts the routers of the controllers that it is given', async () => {
  const source = `import express, { Router } from 'express';
    interface Controller { router: Router }
    class Posts implements Controller { router = Router(); constructor() { this.router.get('/posts', () => «1→2»); } }
    class App {
      app = express();
      constructor(controllers: Controller[]) { this.mount(controllers); }
      mount(controllers: Controller[]) { controllers.forEach((each) => { this.app.use('/v2', each.router); }); }
    }
    new App([new Posts()]);`;
  expect(await labelsReachedBy({ 'app.ts': source })).toEqual(['GET /v2/posts']);
});

test('middleware that refuses requests is a guard, whatever its name', async () => {
  const source = `import express from 'express';
    const gate = (req, res, next) => (req.user ? next() : res.sendStatus(401));
    express().get('/a', «gate, →»() => {});`;
  expect(await findingsOf({ 'app.js': source })).toEqual(['medium guard-removed app.js:3']);
});

test.each([
  ["['get', 'POST'].forEach((verb) => app[verb.toLowerCase()]('/a', list));"],
  ["for (const verb of ['get', 'post']) app[verb]('/a', list);"],
])('a loop may give the verbs: %s', async (loop) => {
  const source = `${APP}function list() { «1→2» }\n${loop}\napp['listeners']('/b', list);`;
  expect(await labelsReachedBy({ 'app.js': source })).toEqual(['GET /a', 'POST /a']);
});

test('a table does not give one row the verb of another', async () => {
  const source = `${APP}const rows = [['get', '/a'], ['post', '/b']];
    rows.forEach(([verb, path]) => app[verb](path, () => «1→2»));`;
  expect(await labelsReachedBy({ 'app.js': source })).not.toContain('POST /a');
});

test.each([
  ['call', "«app.use('/orders', orders);→»"],
  ['row', "const rows = [«{ at: '/orders', orders }→»];\nrows.forEach((row) => app.use(row.at, row.orders));"],
])('the routes of a router that loses its %s are gone', async (_, app) => {
  const findings = await findingsOf(shop({ app }));
  expect(findings).not.toEqual([]);
  for (const finding of findings) expect(finding).toMatch(/^high route-changed/);
});

test('a router without a prefix that is mounted no more is gone, though its labels stay', async () => {
  expect((await findingsOf(shop({ app: '«app.use(orders);→»' })))[0]).toMatch(/^high route-changed/);
});

test("a new row of a table leaves the other rows' routes alone", async () => {
  const app = `const rows = [{ at: '/orders', to: orders }«→, { at: '/users', to: express.Router() }»];
    rows.forEach((row) => app.use(row.at, row.to));`;
  expect(await labelsReachedBy(shop({ app }))).toEqual([]);
});
