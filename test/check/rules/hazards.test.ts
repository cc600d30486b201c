import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../support/check.ts';

const spliced = (name) => `$\u007b${name}}`;
const mapper = (statements) => ({
  'src/OrderMapper.java': 'package shop; interface OrderMapper { void a(String name); void b(String name); }',
  'src/main/resources/OrderMapper.xml': `<mapper namespace="shop.OrderMapper">\n${statements}\n</mapper>`,
});

describe('hazards in SQL', () => {
  it.each([
    ['high sql-injection', `<select id="a">select * from t where n = «#{name}→${spliced('name')}»</select>`],
    ['high unbounded-write', '<delete id="a">delete from t« where n = #{name}→»</delete>'],
    [
      'high unbounded-write',
      '<sql id="w">«where n = 1→»</sql><delete id="a">delete from t <include refid="w"/></delete>',
    ],
    ['medium unbounded-write', '«→<delete id="a">delete from t</delete>»'],
  ])('gives %s for %s', async (finding, statements) => {
    expect(await findingsOf(mapper(statements))).toEqual([`${finding} OrderMapper.xml:2`]);
  });

  it('passes one that was there before, also under another name', async () => {
    const statement = (id, columns) =>
      mapper(`<select id="${id}">select ${columns} from t order by ${spliced('name')}</select>`);
    expect(await findingsOf(statement('a', '«*→n»'))).toEqual([]);
    const renamed = { 'src/OrderMapper.java': 'package shop; interface OrderMapper { void «a→c»(String name); }' };
    expect(await findingsOf({ ...statement('«a→c»', '*'), ...renamed })).toEqual([]);
  });
});
