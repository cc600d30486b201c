// biome-ignore-all lint/suspicious/noTemplateCurlyInString: MyBatis writes its splices this way
import { expect, test } from 'vitest';
import { findingsOf } from '../../support/check.ts';
import { javaFiles } from '../../support/java.ts';
import { MAPPER_XML, mapperXml, mybatisShop, withIbatis } from '../../support/mybatis.ts';
import { reachedBy } from '../../support/reach.ts';

const inXml = (xml) => findingsOf(mybatisShop(xml));

test('a new splice is high at its own line, and an old one is no finding', async () => {
  expect(await inXml('<select id="other">select 1\nwhere a = «#→$»{name}</select>')).toEqual([
    'high sql-injection OrderMapper.xml:4',
  ]);
  expect(await inXml('<select id="other">select «1→2» where a like \'%${name}%\'</select>')).toEqual([]);
});

test('a splice in a fragment is reported once', async () => {
  const includers = '<select id="find"><include refid="by"/></select><select id="count"><include refid="by"/></select>';
  expect(await inXml(`<sql id="by">order by «id→\${sort}»</sql>\n${includers}`)).toEqual([
    'high sql-injection OrderMapper.xml:3',
  ]);
});

test.each([
  ['a number', '<select id="find">select 1 where id = «#→$»{id}</select>', ['low']],
  ['a table', '<select id="other">select 1 from «t→${table}»</select>', ['medium']],
  ['a comment', '<select id="other">select «1→2 <!-- ${a} -->»</select>', []],
  [
    'the property of an include',
    '<sql id="c">«→${alias}.»id</sql><select id="find"><include refid="c"><property name="alias" value="o"/></include></select>',
    [],
  ],
])('%s is not high', async (_, xml, severities) => {
  expect((await inXml(xml)).map((finding) => finding.split(' ')[0])).toEqual(severities);
});

test.each([
  ['', true],
  ['<where><if test="id != null">id = #{id}</if></where>', true],
  ['where 1 = 1 <if test="id != null">and id = #{id}</if>', true],
  ['<trim prefix="WHERE"><choose><when test="a">id = 1</when></choose></trim>', true],
  ['<where><foreach collection="ids" item="i" separator="or">id = #{i}</foreach></where>', true],
  [', b = (select b from other where id = 1)', true],
  ['<where>id = #{id} <if test="a">and a = 1</if></where>', false],
  ['where id in <foreach collection="ids" item="i" open="(" close=")">#{i}</foreach>', false],
  ['<where><choose><when test="a">a = 1</when><otherwise>id = 1</otherwise></choose></where>', false],
  ['<where><if test="a != null">a = 1</if><if test="a == null">id = 1</if></where>', false],
  ['<include refid="key"/>', false],
  ['where (a = 1 or b = 1) and 1 = 1 and c = 1', false],
])('an update that ends in "%s" is unbounded: %s', async (ending, isUnbounded) => {
  const xml = `<update id="close">update orders set a = 1 «where id = #{id}→${ending}»</update><sql id="key">where id = 1</sql>`;
  expect(await inXml(xml)).toEqual(isUnbounded ? ['high unbounded-write OrderMapper.xml:3'] : []);
});

test('a fragment that loses its condition unbounds the statement that includes it', async () => {
  const xml =
    '<sql id="key">«where id = 1→»</sql>\n<delete id="close">delete from orders <include refid="key"/></delete>';
  expect(await inXml(xml)).toEqual(['high unbounded-write OrderMapper.xml:4']);
});

test('a generated mapper gives only low findings', async () => {
  const xml =
    mapperXml(`<sql id="example"><where><foreach collection="oredCriteria">\${criterion.condition}</foreach></where></sql>
    <select id="find">select 1 <if test="orderByClause != null">order by \${orderByClause}</if></select>
    <delete id="close">delete from orders <if test="_parameter != null"><include refid="example"/></if></delete>`);
  const findings = await findingsOf({ ...mybatisShop(''), [MAPPER_XML]: [null, xml] });
  expect(findings.map((finding) => finding.split(' ')[0])).toEqual(['low', 'low', 'low']);
});

test('annotations and @Query are held to the same rules', async () => {
  const Mapper = withIbatis(`interface Mapper {
    @Select("select 1 where a = '«#→$»{a}'") int find(String a);
    @Delete({"<script>delete from t", "«where id = #{id}→<where><if test='id'>id = 1</if></where>»</script>"}) void drop(long id);
    @Query("update Order o set o.a = 1« where o.id = :id→»") void close(long id);
    @Query("delete from Order o where «o.id = :id→(:id is null or o.id = :id)»") void purge(Long id);
    @Query("delete from Order o where o.«id→key» = :id") void safe(long id); }`);
  expect((await findingsOf(javaFiles({ Mapper }))).sort()).toEqual([
    'high sql-injection Mapper.java:2',
    'high unbounded-write Mapper.java:3',
    'high unbounded-write Mapper.java:4',
    'high unbounded-write Mapper.java:5',
  ]);
});

test('a method or an include that is left without its mapping dangles', async () => {
  const count = '<select id="count">select 1</select>';
  expect(await inXml(`<select id="«find→seek»">select 1</select>${count}`)).toEqual([
    'high dangling-caller OrderMapper.java:2',
  ]);
  const include = '«<sql id="c">a</sql>→»\n<select id="find">select <include refid="c"/></select>';
  expect(await inXml(include)).toEqual(['high dangling-caller OrderMapper.xml:4']);
  const renamed = {
    OrderMapper: 'interface OrderMapper { int «count→total»(); }',
    Api: 'class Api { OrderMapper orders; void run() { orders.«count→total»(); } }',
  };
  expect(await findingsOf(mybatisShop(count, renamed))).toEqual(['high dangling-caller OrderMapper.java:2']);
  expect(await findingsOf(mybatisShop(count.replace('count', '«count→total»'), renamed))).toEqual([]);
});

test('a statement that moves into an annotation does not dangle', async () => {
  const OrderMapper = withIbatis('interface OrderMapper { «→@Select("select 1")» int count(); }');
  expect(await findingsOf(mybatisShop('«<select id="count">select 1</select>→»', { OrderMapper }))).toEqual([]);
});

test('a statement that is renamed as it loses its WHERE is still high', async () => {
  const xml = '<update id="«shut→end»">update orders set status = 2« where id = #{id}→»</update>';
  expect(await inXml(xml)).toEqual(['high unbounded-write OrderMapper.xml:3']);
});

test.each([
  ['@Param("«id→key»") long id', '#{id}', ['high dangling-caller OrderMapper.xml:3']],
  ['@Param("a") long a«, @Param("id") long id→»', '#{id}', ['high dangling-caller OrderMapper.xml:3']],
  ['@Param("«id→key»") long id', '#{«id→key»}', []],
  ['«@Param("id") →»long key', '#{id}', []],
])('the parameters %s against %s', async (parameters, value, findings) => {
  const OrderMapper = withIbatis(`interface OrderMapper { int seek(${parameters}); }`);
  const xml = `<select id="seek">select 1 where id = ${value}</select>`;
  expect(await findingsOf(mybatisShop(xml, { OrderMapper }))).toEqual(findings);
});

test.each([
  ['jdbc.update("delete from cart« where id = ?→»");', 'high unbounded-write'],
  ['String sql = "update cart set a = 1" «+ " where id = ?"→»; jdbc.update(sql);', 'high unbounded-write'],
  ['String sql = "delete from cart«→ "; sql += "» where id = ?"; jdbc.update(sql);', ''],
  ['log.info("delete from cart« where needed→»");', ''],
  [`jdbc.query("select 1 from cart where name = «?", name→'" + name + "'"»);`, 'high sql-injection'],
  ['jdbc.query("select 1 from cart where id = «?", id→" + id»);', ''],
  ['carts.delete(new QueryWrapper<Cart>()«.eq("id", id)→»);', 'high unbounded-write'],
  ['lambdaUpdate().set(Cart::getName, name)«.eq(Cart::getId, id)→».update();', 'high unbounded-write'],
  ['var w = new UpdateWrapper<Cart>(); w.set("a", 1)«.eq("id", id)→»; carts.update(null, w);', 'high unbounded-write'],
  ['var w = new QueryWrapper<Cart>(); «w.eq("id", id)→narrow(w)»; carts.delete(w);', ''],
  ['carts.delete(new QueryWrapper<Cart>(«).eq("id", id→example»));', ''],
])('SQL in Java: %s', async (code, finding) => {
  const files = javaFiles({ Carts: `class Carts { void run(long id, String name) { ${code} } }` });
  expect((await findingsOf(files)).map((each) => each.replace(/ \S+$/, '')).join()).toBe(finding);
});

test('the case of keywords is no change, but that of a table is', async () => {
  const reached = (sql) => reachedBy(mybatisShop(`<select id="count">${sql}</select>`));
  expect(await reached('«select 1 from→SELECT 1 FROM» orders')).toEqual([]);
  expect(await reached('select 1 from «orders→ORDERS»')).toEqual(['Api.count']);
});
