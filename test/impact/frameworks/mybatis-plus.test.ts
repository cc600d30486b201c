import { expect, test } from 'vitest';
import { controller, javaFiles } from '../../support/java.ts';
import { reachedBy } from '../../support/reach.ts';

const IMPORTS = ['annotation', 'core.mapper', 'extension.service', 'extension.service.impl']
  .map((name) => `import com.baomidou.mybatisplus.${name}.*;`)
  .join(' ');
const HANDLERS = {
  get: 'orders.getById(1).total();',
  chain: 'orders.lambdaQuery().eq(Order::getNote, 1).list().get(0).total();',
  save: 'orders.save(null);',
  count: 'orders.count();',
  open: 'orders.open();',
  user: 'users.selectById(1).total();',
};

function shop(classes, others = {}) {
  const all = {
    Order: '@TableName("t_order") class Order { int total() { return 1; } }',
    User: 'class User { int total() { return 1; } }',
    OrderMapper: 'interface OrderMapper extends BaseMapper<Order> { default int open() { return 1; } }',
    UserMapper: 'interface UserMapper extends BaseMapper<User> {}',
    Orders: 'interface Orders extends IService<Order> { void open(); }',
    OrdersImpl:
      'class OrdersImpl extends ServiceImpl<OrderMapper, Order> implements Orders { public void open() { baseMapper.open(); } }',
    Api: controller(HANDLERS, 'Orders orders; UserMapper users;'),
    ...classes,
  };
  const withImports = Object.entries(all).map(([name, text]) => [name, `package shop; ${IMPORTS} ${text}`]);
  return reachedBy({ ...javaFiles(Object.fromEntries(withImports)), ...others });
}

test('results and baseMapper keep their types', async () => {
  expect(await shop({ Order: 'class Order { int total() { return «1→2»; } }' })).toEqual(['Api.chain', 'Api.get']);
  const OrderMapper = 'interface OrderMapper extends BaseMapper<Order> { default int open() { return «1→2»; } }';
  expect(await shop({ OrderMapper })).toEqual(['Api.open']);
});

test('an override of an inherited method runs for calls on the service', async () => {
  const OrdersImpl = `class OrdersImpl extends ServiceImpl<OrderMapper, Order> implements Orders {
    @Override public boolean save(Order o) { return «true→false»; } }`;
  expect(await shop({ OrdersImpl })).toEqual(['Api.save']);
});

test('a column reaches loads and saves, and a field that is no column reaches none', async () => {
  const loadsAndSaves = ['Api.chain (likely)', 'Api.get (likely)', 'Api.save (likely)'];
  expect(await shop({ Order: 'class Order { @TableField("«a→b»") String code; }' })).toEqual(loadsAndSaves);
  expect(await shop({ Order: 'class Order { @TableField(exist = false) «int→long» code; }' })).toEqual([]);
  expect(await shop({ Order: 'class Order { «→@TableLogic» int gone; }' })).toContain('Api.count (likely)');
});

test('a migration finds the entity by annotation or by name', async () => {
  const migration = (table) => ({ 'db/V2__alter.sql': [null, `alter table ${table} add x int;`] });
  expect(await shop({}, migration('t_order'))).toEqual(
    ['chain', 'count', 'get', 'save'].map((name) => `Api.${name} (likely)`),
  );
  expect(await shop({}, migration('`user`'))).toEqual(['Api.user (likely)']);
  expect(await shop({}, migration('`order`'))).toEqual([]);
});

test('a fill handler reaches the saves of entities that ask for it', async () => {
  const Filler = 'class Filler implements MetaObjectHandler { public void insertFill(MetaObject o) { «→o.go();» } }';
  const order = (fill) => `class Order { @TableField(fill = FieldFill.${fill}) long at; }`;
  expect(await shop({ Filler, Order: order('INSERT_UPDATE') })).toEqual(['Api.save (likely)']);
  expect(await shop({ Filler, Order: order('UPDATE') })).toEqual([]);
});

test('an annotation on a mapper holds for its inherited methods', async () => {
  expect(await shop({ UserMapper: '«→@DS("replica")» interface UserMapper extends BaseMapper<User> {}' })).toEqual([
    'Api.user',
  ]);
});

test('a tenant handler reaches every supplied statement', async () => {
  const Tenants =
    '@Component class Tenants implements TenantLineHandler { public boolean ignoreTable(String t) { return «true→false»; } }';
  expect(await shop({ Tenants })).toEqual(
    ['chain', 'count', 'get', 'save', 'user'].map((name) => `Api.${name} (likely)`),
  );
});
