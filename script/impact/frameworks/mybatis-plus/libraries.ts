// See languages/java/jdk.ts. Methods that a project may override are declared with their exact parameters.
const CONDITIONS =
  'eq ne gt ge lt le allEq between notBetween like notLike likeLeft likeRight isNull isNotNull in notIn inSql notInSql ' +
  'groupBy orderBy orderByAsc orderByDesc having or and nested apply last exists notExists select set setSql';

const chained = (wrapper: string, rest: string): string =>
  `class ${wrapper}<T> { ${CONDITIONS.replace(/\w+/g, `${wrapper}<T> $&(Object... a);`)} ${rest} }`;
const RESULTS = 'List<T> list(); T one(); Optional<T> oneOpt(); <E extends IPage<T>> E page(E page);';

export const MYBATIS_PLUS_LIBRARIES: Record<string, string> = {
  'com.baomidou.mybatisplus.core.metadata': `
interface IPage<T> { List<T> getRecords(); IPage<T> setRecords(List<T> l); <R> IPage<R> convert(Function<T, R> f); }`,
  'com.baomidou.mybatisplus.extension.plugins.pagination': 'class Page<T> implements IPage<T> {}',
  'com.baomidou.mybatisplus.core.mapper': `
interface BaseMapper<T> { int insert(T t); int updateById(T t); int update(T t, Wrapper<T> w); int update(Wrapper<T> w);
  int deleteById(Serializable id); int deleteById(T t); int delete(Wrapper<T> w); int deleteBatchIds(Collection<?> ids);
  T selectById(Serializable id); T selectOne(Wrapper<T> w); T selectOne(Wrapper<T> w, boolean strict);
  List<T> selectList(Wrapper<T> w); List<T> selectList(IPage<T> p, Wrapper<T> w); Long selectCount(Wrapper<T> w);
  List<T> selectBatchIds(Collection<?> ids); List<T> selectByIds(Collection<?> ids); List<T> selectByMap(Map<String, Object> m);
  <P extends IPage<T>> P selectPage(P page, Wrapper<T> w); boolean exists(Wrapper<T> w); }`,
  'com.baomidou.mybatisplus.extension.service': `
interface IService<T> { boolean save(T t); boolean saveBatch(Collection<T> c); boolean saveBatch(Collection<T> c, int size);
  boolean saveOrUpdate(T t); boolean saveOrUpdate(T t, Wrapper<T> w); boolean updateById(T t);
  boolean update(T t, Wrapper<T> w); boolean update(Wrapper<T> w); boolean remove(Wrapper<T> w);
  boolean removeById(Serializable id); boolean removeById(T t); boolean removeByIds(Collection<?> ids);
  T getById(Serializable id); Optional<T> getOptById(Serializable id); T getOne(Wrapper<T> w); T getOne(Wrapper<T> w, boolean strict);
  Optional<T> getOneOpt(Wrapper<T> w); List<T> list(); List<T> list(Wrapper<T> w); List<T> list(IPage<T> p, Wrapper<T> w);
  List<T> listByIds(Collection<?> ids); List<T> listByMap(Map<String, Object> m); long count(); long count(Wrapper<T> w);
  <E extends IPage<T>> E page(E page); <E extends IPage<T>> E page(E page, Wrapper<T> w); BaseMapper<T> getBaseMapper();
  QueryChainWrapper<T> query(); LambdaQueryChainWrapper<T> lambdaQuery(); UpdateChainWrapper<T> update(); }`,
  'com.baomidou.mybatisplus.extension.service.impl': `
class ServiceImpl<M extends BaseMapper<T>, T> implements IService<T> { protected M baseMapper; public M getBaseMapper(); }`,
  'com.baomidou.mybatisplus.extension.conditions.query': [
    chained('QueryChainWrapper', RESULTS),
    chained('LambdaQueryChainWrapper', RESULTS),
  ].join('\n'),
};
