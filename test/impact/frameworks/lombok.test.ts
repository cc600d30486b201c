import { expect, test } from 'vitest';
import { controller, javaFiles } from '../../support/java.ts';
import { reachedBy } from '../../support/reach.ts';

const withLombok = (text) => `package shop; import lombok.*; import lombok.experimental.*; ${text}`;
const reached = (text, handlers) =>
  reachedBy(javaFiles({ Item: withLombok(text), Api: controller(handlers, 'Item item;') }));

test('a field reaches the callers of its accessors (pitfall 7)', async () => {
  const handlers = { get: 'item.getCode();', set: 'item.setCode(1);', miss: 'item.getName();' };
  expect(await reached('@Getter @Setter class Item { «int→long» code; String name; }', handlers)).toEqual([
    'Api.get',
    'Api.set',
  ]);
});

test('boolean and fluent accessors have their own names', async () => {
  expect(
    await reached('@Data class Item { boolean isSold = «false→true»; }', {
      hit: 'item.isSold();',
      miss: 'item.setSold(true);',
    }),
  ).toEqual(['Api.hit']);
  expect(
    await reached('@Data @Accessors(fluent = true) class Item { int code = «1→2»; }', {
      hit: 'item.code();',
      miss: 'item.code(3);',
    }),
  ).toEqual(['Api.hit']);
});

test('a written getter replaces the generated one', async () => {
  expect(
    await reached('@Data class Item { int code = «1→2»; int getCode() { return 0; } }', { miss: 'item.getCode();' }),
  ).toEqual([]);
});

test('builders and constructors take the field', async () => {
  const handlers = {
    built: 'Item.builder().name("").code(1).build();',
    made: 'new Item(1, "");',
    miss: 'Item.builder().name("").build();',
  };
  expect(await reached('@Builder @AllArgsConstructor class Item { «int→long» code; String name; }', handlers)).toEqual([
    'Api.built',
    'Api.made',
  ]);
});

test('a chain goes on through generated members', async () => {
  const text = '@Data @Builder class Item { Item next; String name; int total() { return «1→2»; } }';
  const handlers = {
    getter: 'item.getNext().total();',
    builder: 'Item.builder().build().total();',
    miss: 'item.getName().total();',
  };
  expect(await reached(text, handlers)).toEqual(['Api.builder', 'Api.getter']);
});

test("another library's @Data generates nothing", async () => {
  const Item = 'package shop; import other.Data; /* not lombok */ @Data class Item { int code = «1→2»; }';
  expect(await reachedBy(javaFiles({ Item, Api: controller({ miss: 'item.getCode();' }, 'Item item;') }))).toEqual([]);
});
