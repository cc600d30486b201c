import { expect, test } from 'vitest';
import { controller, javaFiles } from '../../support/java.ts';
import { reachedBy } from '../../support/reach.ts';

const shop = (listener, pay = 'events.publishEvent(new Paid(1));') =>
  javaFiles({
    OrderEvent: 'class OrderEvent {}',
    Paid: 'class Paid extends OrderEvent { Paid(int amount) {} }',
    Shipped: 'class Shipped extends OrderEvent {}',
    Mail: listener,
    Api: controller(
      { pay, retry: 'events.publishEvent(new Paid(0));', ship: 'events.publishEvent(new Shipped());' },
      'ApplicationEventPublisher events;',
    ),
  });
const bean = (method) => `@Component class Mail { ${method} }`;

test.each([
  [bean('@EventListener void on(Paid event) { «→send();» }'), ['Api.pay', 'Api.retry', 'Mail.on']],
  [bean('@TransactionalEventListener(Shipped.class) void on() { «→send();» }'), ['Api.ship', 'Mail.on']],
  [bean('@EventListener void on(OrderEvent event) { «→send();» }'), ['Api.pay', 'Api.retry', 'Api.ship', 'Mail.on']],
  [bean('@Async @EventListener void on(Shipped event) { «→send();» }'), ['Api.ship (likely)', 'Mail.on']],
  [bean('@EventListener(«Paid→Shipped».class) void on() {}'), ['Api.pay', 'Api.retry', 'Api.ship', 'Mail.on']],
  [bean('void on(Paid event) { «→send();» }'), []],
  [
    '@Component class Mail implements ApplicationListener<Shipped> { public void onApplicationEvent(Shipped event) { «→send();» } }',
    ['Api.ship', 'Mail.onApplicationEvent'],
  ],
])('a listener reaches the publishers of its event: %s', async (listener, expected) => {
  expect(await reachedBy(shop(listener))).toEqual(expected);
});

test.each([
  ['events.publishEvent(new Paid(«1→2»));', ['Api.pay', 'Mail.paid']],
  ['int amount = «1→2»;\nevents.publishEvent(new Paid(amount));', ['Api.pay', 'Mail.paid']],
  ['«events.publishEvent(new Paid(1));→»', ['Api.pay', 'Mail.paid']],
  ['log(«1→2»);\nevents.publishEvent(new Paid(1));', ['Api.pay']],
])('a publisher reaches the listeners of what it now sends, and no other publisher: %s', async (pay, expected) => {
  const listeners = bean('@EventListener void paid(Paid event) {}\n@EventListener void shipped(Shipped event) {}');
  expect(await reachedBy(shop(listeners, pay))).toEqual(expected);
});
