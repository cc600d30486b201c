import { expect, test, vi } from 'vitest';
import { Grammar } from '../../../../script/impact/grammar.ts';
import { reachedBy } from '../../../support/reach.ts';
import { createRepository } from '../../../support/repository.ts';
import { manifest } from '../../../support/scripts.ts';

const SERVER = {
  'src/main/java/Orders.java': `import org.springframework.web.bind.annotation.*;
    @RestController @RequestMapping("/orders") class Orders {
      @PutMapping("/{id}") int update() { return «1→2»; }
      @PutMapping("/all") int updateAll() { return 0; }
    }`,
};

const client = (api, hit, miss) => ({
  'web/package.json': manifest('next'),
  'web/api.js': `import axios from 'axios';\n${api}`,
  'web/pages/hit.jsx': `import { api } from '../api';\nexport default function Hit({ id }) { ${hit}; }`,
  'web/pages/miss.jsx': `import { api } from '../api';\nexport default function Miss({ id }) { ${miss}; }`,
});

test.each([
  ['fetch', '', "fetch(`/orders/${id}`, { method: 'PUT' })", 'fetch(`/orders/${id}`)', 'Hit'],
  [
    'a joined list',
    'export const api = axios.create();',
    "api.put(['', 'orders', id].join('/'))",
    "api.put(['/orders', 'all'].join('/'))",
    'Hit',
  ],
  ['axios', 'export const api = axios.create();', "api.put('/orders/' + id)", "api.put('/orders/all')", 'Hit'],
  [
    'options and a proxy prefix',
    "export const api = axios.create({ baseURL: '/shop-proxy' });",
    "api({ url: `/orders/${id}`, method: 'put' })",
    "api({ url: `/orders/${id}/lines`, method: 'put' })",
    'Hit (likely)',
  ],
  [
    'wrappers that pass the verb on',
    `const base = process.env.API || 'http://localhost:3000';
     const send = (method, url) => new Promise(() => { axios({ url: base + url, method }).then(() => {}); });
     const store = (url) => send('put', url);
     export const api = { store, read: (...rest) => send('get', ...rest) };`,
    'api.store(`/orders/${id}`)',
    'api.read(`/orders/${id}`)',
    'Hit',
  ],
  [
    'a table of URLs',
    'export const api = { order: (id) => `/orders/${id}`, user: (id) => `/users/${id}` };',
    "fetch(api.order(id), { method: 'PUT' })",
    "fetch(api.user(id), { method: 'PUT' }); router.push(api.order(id))",
    'Hit',
  ],
  [
    'a base class that its heirs give the URL',
    `class Base { save(id) { return axios.put(this.urlOf(id)); } }
     class Orders extends Base { urlOf = (id) => \`/orders/\${id}\`; }
     class Users extends Base { urlOf = (id) => \`/users/\${id}\`; }
     export const api = { orders: new Orders(), users: new Users() };`,
    'api.orders.save(id)',
    'api.users.save(id)',
    'Hit',
  ],
  [
    'a client made for one resource',
    `const resource = (url) => ({ save: (id) => axios.put(\`\${url}/\${id}\`) });
     export const api = { orders: resource('/orders'), users: resource('/users') };`,
    'api.orders.save(id)',
    'api.users.save(id)',
    'Hit',
  ],
  ['a Request', '', "fetch(new Request('/orders/1', { method: 'PUT' }))", "fetch(new Request('/orders/1'))", 'Hit'],
  [
    'a Request in a wrapper',
    'export const api = (url, method) => fetch(new Request(url), { method });',
    "api('/orders/1', 'PUT')",
    "api('/orders/1', 'DELETE')",
    'Hit',
  ],
  ['an unknown client', '', 'id.http.put(`/orders/${id}`)', 'id.log(`/orders/${id}`)', 'Hit (likely)'],
  ['another host', 'export const api = axios;', "api.put('https://shop.example/orders/1')", '', 'Hit (possible)'],
])('a route leads to its pages through %s', async (_, api, hit, miss, page) => {
  expect(await reachedBy({ ...SERVER, ...client(api, hit, miss) })).toEqual([page, 'Orders.update']);
});

test('the pages may be in another repository', async () => {
  const web = createRepository(client('export const api = axios;', 'api.put(`/orders/${id}`)', ''));
  expect(await reachedBy(SERVER, { with: [web.root] })).toEqual(['Hit', 'Orders.update']);
});

test('no grammar for scripts is used where no script names the route', async () => {
  const parse = vi.spyOn(Grammar.prototype, 'parse');
  await reachedBy({ ...SERVER, ...client('', "fetch('/users')", '') });
  expect(new Set(parse.mock.calls.map(([file]) => file.path))).toEqual(new Set(Object.keys(SERVER)));
  parse.mockRestore();
});
