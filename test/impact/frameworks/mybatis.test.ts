import { expect, test } from 'vitest';
import { controller, javaFiles } from '../../support/java.ts';
import { MAPPER_XML, mapperXml, mybatisShop, withIbatis } from '../../support/mybatis.ts';
import { impactOf, reachedBy } from '../../support/reach.ts';

const reached = (xml, classes?) => reachedBy(mybatisShop(xml, classes));
const COUNT = '<select id="count">select count(*) from orders</select>';

test('a statement reaches the callers of its method only', async () => {
  const { entryPoints } = await impactOf(mybatisShop(`<select id="find">select «1→2»</select>\n${COUNT}`));
  expect(entryPoints.map(({ path }) => path.map(({ name, line, link }) => `${link} ${name}:${line}`))).toEqual([
    ['undefined find:4', 'call find:2', 'sql find:3'],
  ]);
});

test('a deleted statement, and a namespace that is moved away, reach the callers left behind', async () => {
  expect(await reached(`«<select id="find">select 1</select>→»${COUNT}`)).toEqual(['Api.find']);
  expect(await reached([mapperXml(COUNT), mapperXml(COUNT, 'shop.Other')])).toEqual(['Api.count']);
});

test('comments, layout, quoting and the way of saving are no change', async () => {
  const before = mapperXml('<select id="find" resultType="Order">select a, b from orders where a &lt;= #{id}</select>');
  const after = `\uFEFF<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "mapper.dtd" [<!ENTITY t "x">]>
<mapper namespace='shop.OrderMapper'><!-- <select id="count">select 1</select> -->
  <select resultType = 'Order' id='find'>
    select a,b -- it's all
    from orders /* why */ where a <![CDATA[<=]]> #{ id }
  </select>
</mapper>`.replaceAll('\n', '\r\n');
  expect(await impactOf(mybatisShop([before, after]))).toMatchObject({ changed: [], entryPoints: [], blindSpots: [] });
});

test('spaces in a string, and a hint, are a change', async () => {
  expect(await reached(`<select id="find">select 'a« →  »b'</select>`)).toEqual(['Api.find']);
  expect(await reached('<select id="find">select «→/*+ no_index(t) */» 1</select>')).toEqual(['Api.find']);
});

test.each(['select 1</selct>', 'select a < 2</select>', 'select a & 2</select>', '<if test="a < 2">1</if></select>'])(
  'a mapper that does not parse is not analysed: %s',
  async (broken) => {
    const { blindSpots } = await impactOf(mybatisShop(`<select id="find">«select 1</select>→${broken}»`));
    expect(blindSpots).toContainEqual(expect.objectContaining({ file: MAPPER_XML, kind: 'not-analysed' }));
  },
);

test('a fragment reaches its includers across namespaces, and not those of a namesake', async () => {
  const files = mybatisShop(`<sql id="columns">id</sql><sql id="outer"><include refid="common.columns"/></sql>
    <select id="find">select <include refid="outer"/></select><select id="count">select <include refid="columns"/></select>`);
  const common = mapperXml('<sql id="columns">id«, note→»</sql>', 'common');
  expect(await reachedBy({ ...files, 'src/main/resources/common.xml': common })).toEqual(['Api.find']);
});

test('a result map reaches through extends, and a nested select reaches the map that runs it', async () => {
  const find = '<select id="find" resultMap="full">select 1</select>';
  const base =
    '<resultMap id="base"><id column="«a→b»" property="id"/></resultMap><resultMap id="full" extends="base"/>';
  expect(await reached(`${base}${find}<select id="count"><include refid="base"/></select>`)).toEqual(['Api.find']);
  const nested =
    '<resultMap id="full"><collection select="lines"/></resultMap><select id="lines">select «1→2»</select>';
  expect(await reached(nested + find + COUNT)).toEqual(['Api.find']);
});

test('annotations share result maps, run nested selects and call providers', async () => {
  const mapper = (results, sql, nested) =>
    withIbatis(`interface OrderMapper {
      @Results(id = "full", value = { @Result(column = "${results}", many = @Many(select = "lines")) }) @Select("${sql}") Order find(long id);
      @ResultMap("full") @Select("select 1") int count();
      @Select("${nested}") List<Order> lines();
      @InsertProvider(type = Sql.class, method = "insert") void add(Order o);
      @UpdateProvider(Sql.class) void close(long id); }`);
  const Sql = 'class Sql { String insert() { return "a"; } String close() { return "b"; } }';
  expect(await reached('', { Sql, OrderMapper: mapper('«a→b»', 's', 'n') })).toEqual(['Api.count', 'Api.find']);
  expect(await reached('', { Sql, OrderMapper: mapper('a', '«s→t»', 'n') })).toEqual(['Api.find']);
  expect(await reached('', { Sql, OrderMapper: mapper('a', 's', '«n→m»') })).toEqual(['Api.count', 'Api.find']);
  const OrderMapper = mapper('a', 's', 'n');
  expect(await reached('', { OrderMapper, Sql: Sql.replace('"a"', '"«a→c»"') })).toEqual(['Api.add']);
  expect(await reached('', { OrderMapper, Sql: Sql.replace('"b"', '"«b→c»"') })).toEqual(['Api.close']);
});

test('a session call names its statement by id', async () => {
  const handlers = {
    hit: 'session.selectOne(NS + "find");',
    bare: 'session.selectOne("find");',
    miss: 'session.selectOne("other.find");',
  };
  const Api = controller(handlers, 'SqlSession session; static final String NS = "shop.OrderMapper.";');
  expect(await reached('<select id="find">select «1→2»</select>', { Api })).toEqual(['Api.bare (likely)', 'Api.hit']);
});

test('a statement of an inherited method reaches only its own mapper, also through a generic service', async () => {
  const files = javaFiles({
    Dao: 'interface Dao<T> { T find(long id); }',
    OrderMapper: 'interface OrderMapper extends Dao<Order> {}',
    UserMapper: 'interface UserMapper extends Dao<User> {}',
    User: 'class User {}',
    Crud: 'class Crud<D extends Dao<T>, T> { D dao; T get() { return dao.find(1); } }',
    Orders: 'class Orders extends Crud<OrderMapper, Order> {}',
    Users: 'class Users extends Crud<UserMapper, User> {}',
    Api: controller(
      { direct: 'a.find(1);', other: 'b.find(1);', served: 'orders.get();', otherServed: 'users.get();' },
      'OrderMapper a; UserMapper b; Orders orders; Users users;',
    ),
  });
  const shop = mybatisShop('<select id="find">select «1→2»</select>');
  expect(await reachedBy({ ...shop, ...files })).toEqual(['Api.direct', 'Api.served']);
});

const NOTE_STATEMENTS = `<resultMap id="map" type="order"><result column="n" property="note"/></resultMap>
  <select id="find" resultMap="map">select n from orders</select>${COUNT}
  <insert id="add">insert into orders values (#{note})</insert><update id="close">update t set a = #{id}</update>`;

test('a property reaches the statements that read it or fill it', async () => {
  const order = (members) => ({ Order: `class Order { long id; ${members} }` });
  expect(await reached(NOTE_STATEMENTS, order('«String→Integer» note;'))).toEqual(['Api.add', 'Api.find']);
  expect(await reached(NOTE_STATEMENTS, order('String getNote() { return "«a→b»"; }'))).toEqual(['Api.add']);
  expect(await reached(NOTE_STATEMENTS, order('void setNote(String n) { «→n.trim();» }'))).toEqual(['Api.find']);
  expect(
    await reached(NOTE_STATEMENTS, order('@Schema("«a→b»") String note; String getNote() { return note; }')),
  ).toEqual([]);
});

test('a column fills the property of its name', async () => {
  const Order = 'class Order { «int→long» paidAt; }';
  const select = (columns) => `<select id="find" resultType="shop.Order">select ${columns} from orders</select>`;
  expect(await reached(select('paid_at'), { Order })).toEqual(['Api.find (likely)']);
  expect(await reached(select('id'), { Order })).toEqual([]);
});

test('an expression reaches a static member', async () => {
  const xml = `<select id="find"><if test="@shop.Rules@isOpen(id)">1</if></select><select id="count">select isOpen</select>`;
  const Rules = 'class Rules { static boolean isOpen(long id) { return «true→false»; } }';
  expect(await reached(xml, { Rules })).toEqual(['Api.find']);
});

test('a type handler reaches the mappings that name it, in the direction that changed', async () => {
  const xml = `<resultMap id="map"><result property="note" typeHandler="shop.Json"/></resultMap>${COUNT}
    <select id="find" resultMap="map">select 1</select><insert id="add">#{note,typeHandler=shop.Json}</insert>`;
  const handler = (name) => ({
    Json: `class Json extends BaseTypeHandler<String> { @Override void ${name}() { «→go();» } }`,
  });
  expect(await reached(xml, handler('getNullableResult'))).toEqual(['Api.find']);
  expect(await reached(xml, handler('setNonNullParameter'))).toEqual(['Api.add']);
});

test('a plugin reaches the statements of the kind that it intercepts', async () => {
  const Audit = `@Component @Intercepts(@Signature(type = Executor.class, method = "update"))
    class Audit implements Interceptor { Object intercept(Invocation call) { return «1→2»; } }`;
  const { entryPoints } = await impactOf(mybatisShop(NOTE_STATEMENTS, { Audit }));
  expect(entryPoints.map(({ handler, through }) => `${handler} ${through}`)).toEqual([
    'Api.add Audit',
    'Api.close Audit',
  ]);
});

test('an emptied mapper is not analysed', async () => {
  const { blindSpots } = await impactOf(mybatisShop([mapperXml(COUNT), '']));
  expect(blindSpots.map(({ kind }) => kind)).toContain('not-analysed');
});
