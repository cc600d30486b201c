import { expect, test } from 'vitest';
import { stockFaults, Vocabulary } from '../../script/review/stock.ts';

const vocabulary = new Vocabulary(`
  POST /order/cancel: OrderController.cancel
  // 释放库存
  public void cancelOrder(Long orderId) {
    if (order == null) return;
    int count = stockDao.release(orderId, limit);
    retries = 3;
  }`);
const faults = (...sentences) =>
  stockFaults(sentences.map((given) => ({ label: 'S1', role: 'slices', vocabulary, ...given })));

test.each([
  'Looks good to me.',
  'No issues found.',
  'n/a',
  'TODO',
  'Lorem ipsum dolor sit amet, consectetur adipiscing elit.',
  'The modification aligns with established conventions and maintains stability.',
  'Reviewed `cancelOrder` carefully; no problems were identified.',
  'The change to stockDao.release appears safe from a concurrency perspective.',
  'No impact on POST /order/cancel.',
  'The count logic works as expected.',
  '未发现问题。',
  '已仔细检查 cancelOrder，逻辑正确，没有风险。',
])('refuses: %s', (text) => {
  expect(faults({ text })).toHaveLength(1);
});

test.each([
  'Changes retries from 2 to 3.',
  'Adds cancelOrder.',
  'Safe: order is checked for null.',
  'Cancelling now also releases the stock.',
  'No change for POST /order/cancel: it never passes a missing order.',
  'count is a local variable, so threads do not share it.',
  '取消订单时会释放库存。',
  'order 为空时直接返回。',
])('accepts: %s', (text) => {
  expect(faults({ text })).toEqual([]);
});

test('one frame with different names cannot clear three directions, but may clear two', () => {
  const filled = Object.entries({ logic: 'orderId', data: 'stockDao', errors: 'cancelOrder' }).map(([role, name]) => ({
    role,
    text: `The way ${name} is written keeps every invariant.`,
  }));
  expect(faults(...filled)).toHaveLength(3);
  expect(faults(...filled.slice(1))).toEqual([]);
});

test('one long frame cannot describe unrelated files, but may describe the same edit in each', () => {
  const inFiles = (shared) =>
    ['alphaRate', 'betaLimit', 'gammaSize', 'deltaKey'].map((name) => ({
      vocabulary: new Vocabulary(`${name} ${shared}`),
      text: `Here ${name} ${shared} is rewritten in a manner that preserves prior semantics whenever other modules depend upon its output.`,
    }));
  expect(faults(...inFiles(''))).toHaveLength(4);
  expect(faults(...inFiles('oldLogger'))).toEqual([]);
});

test('a sentence in other words than the code passes among ones that name it', () => {
  const named = ['Adds cancelOrder.', 'Changes retries from 2 to 3.'].map((text) => ({ text }));
  expect(faults(...named, { text: 'Buyers get their goods back on the shelf.' })).toEqual([]);
  expect(faults(...named, { text: 'Looks good to me.' })).toHaveLength(1);
});
