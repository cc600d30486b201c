// See languages/java/jdk.ts. Methods that a project may override are declared with their exact parameters.
const DELETES = `void deleteById(ID id); void delete(T t); void deleteAll(); void deleteAll(Iterable<T> all);
  void deleteAllById(Iterable<ID> ids); boolean existsById(ID id); long count();`;
const LISTS =
  'List<T> findAll(); List<T> findAllById(Iterable<ID> ids); <S extends T> List<S> saveAll(Iterable<S> all);';
const BY_EXAMPLE = `<S extends T> Optional<S> findOne(Example<S> e); <S extends T> List<S> findAll(Example<S> e);
  <S extends T> List<S> findAll(Example<S> e, Sort s); <S extends T> Page<S> findAll(Example<S> e, Pageable p);`;

export const SPRING_DATA_LIBRARIES: Record<string, string> = {
  'org.springframework.data.domain': `
interface Slice<T> extends Iterable<T> { List<T> getContent(); List<T> toList(); Stream<T> stream(); Stream<T> get();
  <U> Slice<U> map(Function<T, U> f); }
interface Page<T> extends Slice<T> { <U> Page<U> map(Function<T, U> f); }
class PageImpl<T> implements Page<T> { PageImpl(List<T> content, Object... a) {} }`,
  'org.springframework.data.repository': `
interface Repository<T, ID> {}
interface CrudRepository<T, ID> extends Repository<T, ID> { <S extends T> S save(S s); Optional<T> findById(ID id);
  <S extends T> Iterable<S> saveAll(Iterable<S> all); Iterable<T> findAll(); Iterable<T> findAllById(Iterable<ID> ids); ${DELETES} }
interface ListCrudRepository<T, ID> extends CrudRepository<T, ID> { ${LISTS} }
interface PagingAndSortingRepository<T, ID> extends CrudRepository<T, ID> { Iterable<T> findAll(Sort s); Page<T> findAll(Pageable p); }
interface ListPagingAndSortingRepository<T, ID> extends PagingAndSortingRepository<T, ID> { List<T> findAll(Sort s); }`,
  'org.springframework.data.jpa.repository': `
interface JpaRepository<T, ID> extends ListPagingAndSortingRepository<T, ID> { ${LISTS} ${BY_EXAMPLE}
  T getOne(ID id); T getById(ID id); T getReferenceById(ID id); <S extends T> S saveAndFlush(S s);
  <S extends T> List<S> saveAllAndFlush(Iterable<S> all); }
interface JpaSpecificationExecutor<T> { Optional<T> findOne(Specification<T> s); List<T> findAll(Specification<T> s);
  List<T> findAll(Specification<T> s, Sort o); Page<T> findAll(Specification<T> s, Pageable p); long count(Specification<T> s); }`,
  'org.springframework.data.mongodb.repository': `
interface MongoRepository<T, ID> extends ListPagingAndSortingRepository<T, ID> { ${LISTS} ${BY_EXAMPLE}
  <S extends T> S insert(S s); <S extends T> List<S> insert(Iterable<S> all); }`,
  'org.springframework.data.elasticsearch.repository':
    'interface ElasticsearchRepository<T, ID> extends PagingAndSortingRepository<T, ID> {}',
};
