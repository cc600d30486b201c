import { expect, test } from 'vitest';
import { controller, javaFiles } from '../../support/java.ts';
import { mybatisShop } from '../../support/mybatis.ts';
import { impactOf, reachedBy } from '../../support/reach.ts';

const SHOP = mybatisShop(`<select id="find">select * from users u, shop.\`ORDERS\` o</select>
  <select id="count">select orders from open_orders</select><insert id="add">insert into orders values (1)</insert>
  <update id="close">insert into t values (1) on duplicate key update orders = 1</update>`);
const USERS = ['Api.add (likely)', 'Api.find (likely)'];
const added = (name, text) => ({ ...SHOP, [`src/main/resources/db/${name}`]: [null, text] });

test.each([
  'ALTER TABLE IF EXISTS "public"."orders" ADD COLUMN a int',
  '\uFEFF-- why;\r\nalter table [orders] drop column a\r\nGO\r\n',
  'rename table orders to old_orders;',
  'drop table a, orders;',
  'create unique index i on orders (a);',
  'DELIMITER $$\ncreate trigger t before insert on orders for each row begin update t set a = 1; end$$',
])('%j reaches the statements that use the table', async (sql) => {
  expect(await reachedBy(added('V2__alter.sql', sql))).toEqual(USERS);
});

test('changed rows reach no plain insert, and a plain index is only possible', async () => {
  expect(await reachedBy(added('V2__rows.sql', "update orders set a = ';';"))).toEqual(['Api.find (likely)']);
  expect(await reachedBy(added('V2__index.sql', 'create index i on orders (a);'))).toEqual([
    'Api.add (possible)',
    'Api.find (possible)',
  ]);
});

test('in a schema file only the edited table counts, and remarks do not', async () => {
  const schema =
    "create table orders (a «int→bigint»);\ncreate table t (a int comment '«x→y»') auto_increment=«1→9»; -- «a→b»";
  expect(await reachedBy({ ...SHOP, 'schema.sql': schema })).toEqual(USERS);
});

test('a table reaches the users of a view on it', async () => {
  const files = {
    ...added('V2__alter.sql', 'alter table items add a int;'),
    'views.sql': 'create or replace view open_orders as select * from items;',
  };
  expect(await reachedBy(files)).toEqual(['Api.count (likely)']);
});

test('an unknown statement and an unused table are blind spots', async () => {
  const { blindSpots } = await impactOf(
    added('V2__x.sql', 'set names utf8;\ndo $$ begin perform 1; end $$;\ndrop table nobody;'),
  );
  expect(blindSpots.map(({ kind, line }) => `${kind} ${line}`)).toEqual(['unsupported 2', 'unresolved 3']);
});

test.each([
  [
    'log.xml',
    '<databaseChangeLog><changeSet id="1"><addColumn tableName="orders"/><rollback><dropTable tableName="t"/></rollback></changeSet></databaseChangeLog>',
  ],
  [
    'log.yaml',
    'databaseChangeLog:\n- changeSet:\n    id: 1\n    changes:\n    - addColumn:\n        tableName: orders\n',
  ],
  [
    'alias.yaml',
    'a: 1\nall: &all\n- changeSet: {changes: [{dropTable: {tableName: orders}}]}\ndatabaseChangeLog: *all\n',
  ],
  ['name.yaml', 'name: &name orders\ndatabaseChangeLog:\n- changeSet: {changes: [{dropTable: {tableName: *name}}]}\n'],
  ['merge.yaml', 'a: &a {tableName: orders}\ndatabaseChangeLog:\n- changeSet: {changes: [{dropTable: {<<: *a}}]}\n'],
  ['log.json', '{"databaseChangeLog": [{"changeSet": {"id": 1, "changes": [{"sql": {"sql": "drop table orders"}}]}}]}'],
])('the Liquibase change log %s reaches them too', async (name, text) => {
  expect(await reachedBy(added(name, text))).toEqual(USERS);
});

test.each(['*missing', '&all [*all]'])('a change log that is %s is a blind spot', async (value) => {
  const { blindSpots } = await impactOf(added('log.yaml', `databaseChangeLog: ${value}\n`));
  expect(blindSpots.map(({ kind }) => kind)).toEqual(['not-analysed']);
});

test('a Flyway migration in Java reaches them too', async () => {
  const V2__Alter = `package shop; import org.flywaydb.core.api.migration.*;
    class V2__Alter extends BaseJavaMigration { public void migrate(Context c) { c.run("alter table orders " + "add a int"); } }`;
  expect(await reachedBy({ ...SHOP, ...javaFiles({ V2__Alter: [null, V2__Alter] }) })).toEqual(USERS);
});

test('SQL in Java strings is a use, and prose is not', async () => {
  const handlers = {
    plain: 'jdbc.query("select a from orders where id = " + id);',
    pieces: 'sql.append("select a").append(" from orders");',
    constant: 'jdbc.update("delete from " + TABLE);',
    prose: 'log.info("Loading from orders");',
    other: 'jdbc.query("select orders from users");',
  };
  const files = javaFiles({ Api: controller(handlers, 'static final String TABLE = "orders";') });
  expect(await reachedBy({ ...files, 'V2__a.sql': [null, 'drop table orders;'] })).toEqual(
    ['constant', 'pieces', 'plain'].map((name) => `Api.${name} (likely)`),
  );
});

test('another service with a table of the same name is only possible', async () => {
  const service = (name, schema) => ({
    [`${name}/pom.xml`]: `<project><artifactId>${name}</artifactId></project>`,
    [`${name}/src/main/resources/schema.sql`]: schema,
    ...javaFiles({ Api: controller({ [name]: 'jdbc.query("select a from orders");' }) }, `${name}/src/main/java/shop`),
  });
  const files = {
    ...service('one', 'create table orders (a «int→text»);'),
    ...service('two', 'create table orders (a int);'),
  };
  expect(await reachedBy(files)).toEqual(['Api.one (likely)', 'Api.two (possible)']);
});

test('a query kept in a file of its own is a blind spot', async () => {
  const { blindSpots } = await impactOf({ 'find.sql': 'select «a→b» from orders' });
  expect(blindSpots.map(({ kind }) => kind)).toContain('unsupported');
});
