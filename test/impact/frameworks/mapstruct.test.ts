import { expect, test } from 'vitest';
import { controller, javaFiles } from '../../support/java.ts';
import { reachedBy } from '../../support/reach.ts';

const mapstruct = (text) => `package shop; import java.util.*; import org.mapstruct.*; ${text}`;
const likely = (...names) => names.map((name) => `Api.${name} (likely)`);
const HANDLERS = { one: 'views.one(null);', all: 'views.all(null);', user: 'views.user(null);' };

function shop({ rules = '', members = '', options = '', ...classes }) {
  return reachedBy(
    javaFiles({
      Money: 'class Money { long cents; }',
      Order: 'class Order { Money price; String note; String secret; }',
      OrderView: 'class OrderView { String price; String note; String label; }',
      User: 'class User { String note; }',
      UserView: 'class UserView { String note; }',
      Views: mapstruct(`@Mapper${options} interface Views { ${rules} OrderView one(Order order);
        List<OrderView> all(List<Order> orders); UserView user(User user); ${members} }`),
      Api: controller(HANDLERS, 'Views views;'),
      ...classes,
    }),
  );
}

test('a mapping reaches the generated methods that delegate to its own', async () => {
  expect(await shop({ rules: '@Mapping(target = "label", source = "«note→secret»")' })).toEqual([
    'Api.all (likely)',
    'Api.one',
  ]);
});

test('a property reaches the methods that copy it', async () => {
  const Order = 'class Order { String note; String secret = "«a→b»"; }';
  expect(await shop({ Order })).toEqual([]);
  expect(await shop({ Order, rules: '@Mapping(target = "label", source = "secret")' })).toEqual(likely('all', 'one'));
  const OrderView = 'class OrderView { «String→Integer» note; }';
  expect(await shop({ OrderView })).toEqual(likely('all', 'one'));
  expect(await shop({ OrderView, rules: '@Mapping(target = "note", ignore = true)' })).toEqual([]);
});

test('a helper is chosen by its types, in the mapper or in a class that it uses', async () => {
  const helper = 'String text(Money money) { return "«a→b»"; }';
  expect(await shop({ members: `default ${helper}` })).toEqual(likely('all', 'one'));
  expect(await shop({ Texts: `class Texts { public ${helper} }`, options: '(uses = Texts.class)' })).toEqual(
    likely('all', 'one'),
  );
  expect(await shop({ Texts: `class Texts { public ${helper} }` })).toEqual([]);
});

test('a named helper runs only where a mapping or an expression asks for it', async () => {
  const members = '@Named("loud") default String shout(String s) { return "«a→b»"; }';
  expect(await shop({ members })).toEqual([]);
  expect(await shop({ members, rules: '@Mapping(target = "note", qualifiedByName = "loud")' })).toEqual(
    likely('all', 'one'),
  );
  expect(await shop({ members, rules: '@Mapping(target = "label", expression = "java(shout(null))")' })).toEqual(
    likely('all', 'one'),
  );
});

test('an after-mapping method runs for its own target', async () => {
  expect(await shop({ members: '@AfterMapping default void done(@MappingTarget UserView view) { «→go();» }' })).toEqual(
    likely('user'),
  );
});

test('the methods of a generic base mapper are told apart by mapper', async () => {
  const classes = {
    Base: 'interface Base<D, E> { D toView(E entity); }',
    Views: mapstruct('@Mapper interface Views extends Base<OrderView, Order> {}'),
    Users: mapstruct('@Mapper interface Users extends Base<UserView, User> {}'),
    User: 'class User { «String→Long» note; }',
    Api: controller({ miss: 'views.toView(null);', hit: 'users.toView(null);' }, 'Views views; Users users;'),
  };
  expect(await shop(classes)).toEqual(likely('hit'));
});
