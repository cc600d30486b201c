import { describe, expect, it } from 'vitest';
import { isCatchAll, matches } from '../../script/check/patterns.ts';

const entry = {
  labels: ['POST /order/{id}/cancel'],
  handler: 'OrderController.cancel',
  file: 'src/shop/web/OrderController.java',
};

describe('patterns', () => {
  it.each([
    'POST /order/*',
    'post /order/**',
    'POST  /order/:key/cancel/',
    '/order/*',
    '* /order/*',
    'POST /order/{id}/cancel/**',
    'OrderController.*',
    'OrderController',
    'OrderController#cancel()',
    'shop.web.OrderController.cancel',
    '*.cancel',
    '*',
  ])('%s names the entry point', (pattern) => {
    expect(matches(pattern, entry)).toBe(true);
  });

  it.each([
    'GET /order/*',
    'POST /order',
    'POST /order/.*',
    'Order.*',
    'cancel',
    'pay.OrderController.*',
    '*web*',
    '([',
  ])('%s does not', (pattern) => {
    expect(matches(pattern, entry)).toBe(false);
  });

  it('lets any verb name a route that takes them all, and matches other labels as text', () => {
    expect(matches('POST /ping', { ...entry, labels: ['ANY /ping'] })).toBe(true);
    expect(matches('kafka 订单*', { ...entry, labels: ['kafka 订单.取消'] })).toBe(true);
  });

  it('knows a catch-all', () => {
    expect(
      ['*', '**', '* *', '*.*', '/**', 'POST /*', 'ANY *', '*Controller.*', '*e*'].filter((each) => !isCatchAll(each)),
    ).toEqual([]);
    expect(['/pay/*', 'Pay*', '*.charge', 'GET /'].filter(isCatchAll)).toEqual([]);
  });
});
