import { expect, test } from 'vitest';
import { matchRequest, routeWords, UNKNOWN_PART } from '../../script/impact/requests.ts';

/** In these tables, `~` is a part that is known only at run time. */
const request = (verb, url, base?) => ({
  verb,
  url: url.replaceAll('~', UNKNOWN_PART),
  base: base?.replaceAll('~', UNKNOWN_PART),
});

test.each([
  ['get', '/orders/~', undefined, 'GET /orders/{id}', 'certain'],
  ['GET', '/orders/7?full=~', undefined, 'GET /orders/:id', 'certain'],
  ['GET', 'https://shop.example:8080/orders/{orderId}/', undefined, 'GET /orders/<int:id>', 'certain'],
  ['GET', '/orders/~', undefined, 'GET /orders/{id:\\d{1,9}}', 'certain'],
  ['PUT', 'orders', '/api/', 'ANY /api/orders', 'certain'],
  ['GET', '~/orders', undefined, 'GET /orders', 'certain'],
  ['GET', '/', undefined, 'GET /', 'certain'],
  ['GET', '/orders', '/shop-admin', 'GET /orders', 'likely'],
  ['GET', '/api/orders', undefined, 'GET /orders', 'likely'],
  ['GET', '/orders', '~', 'GET /api/v1/orders', 'likely'],
  ['GET', '/orders~', undefined, 'GET /orders', 'likely'],
  [undefined, '/orders', undefined, 'POST /orders', 'likely'],
  ['GET', '/settings/theme', undefined, 'GET /settings/:key', 'likely'],
  ['GET', '/files/a/b', undefined, 'GET /files/**', 'likely'],
  ['GET', '/orders/~', undefined, 'GET /orders/list', 'possible'],
  ['GET', '/orders', '~', 'GET /shop/orders', 'possible'],
  ['POST', '/orders', undefined, 'GET /orders', undefined],
  ['GET', '/orders', undefined, 'GET /shop/orders', undefined],
  ['GET', '/users/orders', undefined, 'GET /orders', undefined],
  ['GET', '/api/v2/orders', undefined, 'GET /api/v1/orders', undefined],
  ['GET', '/orders/~/items', undefined, 'GET /orders/{id}', undefined],
  ['GET', '~', undefined, 'GET /orders', undefined],
  ['GET', '/api/orders', undefined, 'GET /', undefined],
])('%s %s with base %s against %s is %s', (verb, url, base, label, confidence) => {
  expect(matchRequest(request(verb, url, base), label)).toBe(confidence);
});

test('a route that fits better takes the request', () => {
  const labels = ['GET /orders/{id}', 'GET /orders/list'];
  const matches = (url) => labels.map((label) => matchRequest(request('GET', url), label, labels));
  expect(matches('/orders/list')).toEqual([undefined, 'certain']);
  expect(matches('/orders/~')).toEqual(['certain', undefined]);
});

test("a route's words leave out parameters and common prefixes", () => {
  expect(routeWords('GET /api/v1/orders/{id}/line-items')).toEqual(['items', 'line', 'orders']);
});
