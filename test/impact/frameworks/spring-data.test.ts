import { expect, test } from 'vitest';
import { controller, javaFiles } from '../../support/java.ts';
import { reachedBy } from '../../support/reach.ts';

const HEADER =
  'package shop; import java.util.*; import jakarta.persistence.*; import org.springframework.data.jpa.repository.*;';
const HANDLERS = {
  get: 'orders.findById(1L).get().total();',
  byCode: 'orders.findByCode("a");',
  countCode: 'orders.countByCode("a");',
  count: 'orders.count();',
  save: 'orders.save(null);',
  remove: 'orders.deleteById(1L);',
  user: 'users.findById(1L).get().total();',
};
const likely = (...names) => names.map((name) => `Api.${name} (likely)`);

function shop(classes, others = {}) {
  const all = {
    Order: '@Entity class Order {}',
    User: '@Entity class User { int total() { return 1; } }',
    Orders:
      'interface Orders extends JpaRepository<Order, Long> { List<Order> findByCode(String c); long countByCode(String c); }',
    Users: 'interface Users extends JpaRepository<User, Long> {}',
    Api: controller(HANDLERS, 'Orders orders; Users users;'),
    ...classes,
  };
  const withHeader = Object.entries(all).map(([name, text]) => [name, `${HEADER} ${text}`]);
  return reachedBy({ ...javaFiles(Object.fromEntries(withHeader)), ...others });
}

test('an inherited method returns the entity of its repository', async () => {
  expect(await shop({ Order: '@Entity class Order { int total() { return «1→2»; } }' })).toEqual(['Api.get']);
});

test('a column reaches loads, saves and the queries that name it', async () => {
  const order = (field) => ({ Order: `@Entity class Order { ${field} }` });
  expect(await shop(order('@Column(name = "«a→b»") String code;'))).toEqual(
    likely('byCode', 'countCode', 'get', 'save'),
  );
  expect(await shop(order('String code = "«a→b»";'))).toEqual(likely('save'));
  expect(await shop(order('@Transient «int→long» code;'))).toEqual([]);
  expect(await shop(order('@io.swagger.Schema("«a→b»") String code;'))).toEqual([]);
});

test('a callback reaches the operations that fire it, from a superclass or a listener', async () => {
  const Base = '@MappedSuperclass class Base { @PreRemove void check() { «→fail();» } }';
  expect(await shop({ Base, Order: '@Entity class Order extends Base {}' })).toEqual(likely('remove'));
  const Audit = 'class Audit { @PrePersist void stamp(Object o) { «→fail();» } }';
  expect(await shop({ Audit, Order: '@Entity @EntityListeners(Audit.class) class Order {}' })).toEqual(likely('save'));
});

test('a converter reaches the entities that use it', async () => {
  const Codes =
    'class Codes implements AttributeConverter<Long, String> { public Long convertToEntityAttribute(String s) { return «1L→2L»; } }';
  const Order = '@Entity class Order { @Convert(converter = Codes.class) Long key; }';
  expect(await shop({ Codes, Order })).toEqual(likely('byCode', 'get'));
});

test('an entity is saved with its holder only by cascade, and loaded with it surely only if eager', async () => {
  const Line = '@Entity class Line { «int→long» price; }';
  const order = (options) => `@Entity class Order { @OneToMany(${options}) List<Line> lines; }`;
  expect(await shop({ Line, Order: order('cascade = CascadeType.ALL, fetch = FetchType.EAGER') })).toEqual(
    likely('byCode', 'get', 'save'),
  );
  expect(await shop({ Line, Order: order('') })).toEqual(['Api.byCode (possible)', 'Api.get (possible)']);
});

test('a custom fragment runs for calls on the repository', async () => {
  const classes = {
    Search: 'interface Search { void search(); }',
    SearchImpl: 'class SearchImpl implements Search { public void search() { «→go();» } }',
    Orders: 'interface Orders extends JpaRepository<Order, Long>, Search {}',
    Users: 'interface Users extends JpaRepository<User, Long> { void search(); }',
    Api: controller({ hit: 'orders.search();', miss: 'users.search();' }, 'Orders orders; Users users;'),
  };
  expect(await shop(classes)).toEqual(['Api.hit']);
});

test('a migration reaches the repository, the entity manager and JPQL', async () => {
  const handlers = {
    count: 'orders.count();',
    managed: 'manager.find(Order.class, 1);',
    jpql: 'manager.createQuery("select o from Order o");',
    user: 'users.count(); manager.find(User.class, 1);',
  };
  const classes = {
    Order: '@Entity @Table(name = "`T_Order`") class Order {}',
    Api: controller(handlers, 'Orders orders; Users users; EntityManager manager;'),
  };
  const migration = { 'db/V2__alter.sql': [null, 'ALTER TABLE t_order DROP COLUMN a;'] };
  expect(await shop(classes, migration)).toEqual(likely('count', 'jpql', 'managed'));
});

test('a generic service reaches only the callers that use it for this entity', async () => {
  const classes = {
    Order: '@Entity class Order { «int→long» code; }',
    Crud: 'interface Crud<T> { void keep(T t); }',
    Base: 'abstract class Base<T> implements Crud<T> { JpaRepository<T, Long> all; public void keep(T t) { all.save(t); } }',
    OrderService: 'interface OrderService extends Crud<Order> {}',
    OrderServiceImpl: 'class OrderServiceImpl extends Base<Order> implements OrderService { Orders orders; }',
    UserService: 'class UserService extends Base<User> {}',
    Api: controller(
      { hit: 'orders.keep(null);', miss: 'users.keep(null);' },
      'OrderService orders; UserService users;',
    ),
  };
  expect(await shop(classes)).toEqual(likely('hit'));
});

test('an entity with no annotation is known by its repository', async () => {
  const plain = { 'src/main/java/shop/User.java': 'package shop; class User { «int→long» age; }' };
  expect(await shop({}, plain)).toEqual(likely('user'));
});
