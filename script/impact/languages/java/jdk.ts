// Only what carries a project's types through a chain, or tells overloads apart. Any other method of these
// types gives a foreign type (see types.ts). A functional interface lists its abstract method first.

const BOXES = ['Integer', 'Long', 'Double', 'Float', 'Short', 'Byte']
  .map(
    (name) => `final class ${name} extends Number implements Comparable<${name}> { static ${name} valueOf(Object o); }`,
  )
  .join('\n');

const subtypes = (kind: string, parameters: string, parent: string, names: string): string =>
  names
    .split(' ')
    .map((name) => `${kind} ${name}${parameters} ${parent}${parameters} {}`)
    .join('\n');

export const JDK: Record<string, string> = {
  'java.lang': `
class Object { String toString(); boolean equals(Object o); int hashCode(); }
final class String implements CharSequence, Comparable<String>, Serializable {
  static String valueOf(Object o); static String format(Object... a); static String join(Object... a);
  String trim(); String substring(int... at); String toLowerCase(); String toUpperCase(); String concat(String s);
  String replace(Object a, Object b); String replaceAll(String a, String b); String[] split(Object... a);
  byte[] getBytes(Object... a); char charAt(int at); int length(); int indexOf(Object... a); boolean isEmpty(); }
interface CharSequence {}
final class StringBuilder implements CharSequence { StringBuilder append(Object o); }
class Number implements Serializable { int intValue(); long longValue(); double doubleValue(); }
${BOXES}
final class Boolean implements Serializable { static boolean parseBoolean(String s); }
final class Character implements Serializable {}
final class Class<T> { T cast(Object o); T newInstance(); T[] getEnumConstants(); String getName(); String getSimpleName();
  Constructor<T> getConstructor(Object... a); Constructor<T> getDeclaredConstructor(Object... a); }
final class System { static long currentTimeMillis(); static long nanoTime(); static String getProperty(String... a); }
class Enum<E> implements Comparable<E>, Serializable { String name(); int ordinal(); }
class Throwable implements Serializable { String getMessage(); Throwable getCause(); }
${subtypes('class', '', 'extends Throwable', 'Exception Error')}
${subtypes('class', '', 'extends Exception', 'RuntimeException InterruptedException')}
${subtypes('class', '', 'extends RuntimeException', 'IllegalArgumentException IllegalStateException')}
interface Comparable<T> { int compareTo(T other); }
interface Runnable { void run(); }
class Thread implements Runnable {}
interface Iterable<T> { Iterator<T> iterator(); void forEach(Consumer<T> action); }
class ThreadLocal<T> { T get(); void set(T value); static <S> ThreadLocal<S> withInitial(Supplier<S> s); }
class InheritableThreadLocal<T> extends ThreadLocal<T> {}`,
  'java.lang.reflect': 'final class Constructor<T> { T newInstance(Object... a); }',
  'java.io': 'interface Serializable {}\nclass IOException extends Exception {}',
  'java.math': subtypes('class', '', 'extends Number', 'BigDecimal BigInteger'),
  'java.util.function': `
interface Function<T, R> { R apply(T t); static <U> Function<U, U> identity();
  <V> Function<T, V> andThen(Function<R, V> f); <V> Function<V, R> compose(Function<V, T> f); }
interface BiFunction<T, U, R> { R apply(T t, U u); }
interface UnaryOperator<T> extends Function<T, T> { T apply(T t); }
interface BinaryOperator<T> extends BiFunction<T, T, T> { T apply(T t, T u); }
interface Consumer<T> { void accept(T t); Consumer<T> andThen(Consumer<T> c); }
interface BiConsumer<T, U> { void accept(T t, U u); }
interface Supplier<T> { T get(); }
interface Predicate<T> { boolean test(T t); Predicate<T> and(Predicate<T> p); Predicate<T> or(Predicate<T> p);
  Predicate<T> negate(); static <U> Predicate<U> not(Predicate<U> p); }
interface BiPredicate<T, U> { boolean test(T t, U u); }`,
  'java.util': `
class Date implements Serializable { long getTime(); }
interface Iterator<E> { E next(); }
interface Collection<E> extends Iterable<E> { Stream<E> stream(); Stream<E> parallelStream(); int size(); boolean isEmpty();
  boolean add(E e); boolean contains(Object o); boolean removeIf(Predicate<E> p); <A> A[] toArray(A[] a); }
interface List<E> extends Collection<E> { E get(int at); E remove(int at); E set(int at, E e); E getFirst(); E getLast();
  List<E> subList(int from, int to); void sort(Comparator<E> c); void replaceAll(UnaryOperator<E> f);
  static <T> List<T> of(T... a); static <T> List<T> copyOf(Collection<T> c); }
interface Set<E> extends Collection<E> { static <T> Set<T> of(T... a); static <T> Set<T> copyOf(Collection<T> c); }
interface SortedSet<E> extends Set<E> { E first(); E last(); }
interface Queue<E> extends Collection<E> { E poll(Object... a); E peek(); E remove(); E element(); }
interface Deque<E> extends Queue<E> { E pop(); E getFirst(); E getLast(); E pollFirst(); E pollLast(); E peekFirst(); E peekLast(); }
class ArrayList<E> implements List<E> { ArrayList() {} ArrayList(int size) {} ArrayList(Collection<E> c) {} }
class HashSet<E> implements Set<E> { HashSet() {} HashSet(int size) {} HashSet(Collection<E> c) {} }
class LinkedList<E> implements List<E>, Deque<E> {}
class LinkedHashSet<E> extends HashSet<E> {}
class TreeSet<E> implements SortedSet<E> {}
class ArrayDeque<E> implements Deque<E> {}
class PriorityQueue<E> implements Queue<E> {}
class Stack<E> implements List<E> { E pop(); E peek(); }
interface Map<K, V> { V get(Object key); V getOrDefault(Object key, V other); V put(K key, V value); V remove(Object key);
  V putIfAbsent(K key, V value); Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet(); int size();
  boolean isEmpty(); boolean containsKey(Object key); void forEach(BiConsumer<K, V> action);
  V computeIfAbsent(K key, Function<K, V> f); V computeIfPresent(K key, BiFunction<K, V, V> f);
  V compute(K key, BiFunction<K, V, V> f); V merge(K key, V value, BiFunction<V, V, V> f);
  interface Entry<K, V> { K getKey(); V getValue(); } }
${subtypes('class', '<K, V>', 'implements Map', 'HashMap TreeMap EnumMap WeakHashMap Hashtable')}
${subtypes('interface', '<K, V>', 'extends Map', 'SortedMap NavigableMap')}
class LinkedHashMap<K, V> extends HashMap<K, V> {}
class Properties extends Hashtable<Object, Object> { String getProperty(String... a); }
final class Optional<T> { T get(); T orElse(T other); T orElseGet(Supplier<T> s); T orElseThrow(Object... a); boolean isPresent();
  Optional<T> filter(Predicate<T> p); Optional<T> or(Supplier<Optional<T>> s); Stream<T> stream();
  <U> Optional<U> map(Function<T, U> f); <U> Optional<U> flatMap(Function<T, Optional<U>> f);
  void ifPresent(Consumer<T> c); void ifPresentOrElse(Consumer<T> c, Runnable r);
  static <U> Optional<U> of(U value); static <U> Optional<U> ofNullable(U value); static <U> Optional<U> empty(); }
interface Comparator<T> { int compare(T one, T other); Comparator<T> reversed();
  <U> Comparator<T> thenComparing(Function<T, U> f); static <S, U> Comparator<S> comparing(Function<S, U> f, Object... a);
  static <S, U> Comparator<S> comparingInt(Function<S, U> f); static <S, U> Comparator<S> comparingLong(Function<S, U> f); }
final class Arrays { static <T> List<T> asList(T... a); static <T> Stream<T> stream(T[] a); }
final class Objects { static <T> T requireNonNull(T value, Object... a); }
final class Collections { static <T> List<T> singletonList(T t); static <T> Set<T> singleton(T t); static <T> List<T> emptyList();
  static <T> Set<T> emptySet(); static <K, V> Map<K, V> emptyMap(); static <K, V> Map<K, V> singletonMap(K k, V v);
  static <T> List<T> unmodifiableList(List<T> l); static <T> void sort(List<T> l, Comparator<T> c); }
final class ServiceLoader<S> implements Iterable<S> { static <T> ServiceLoader<T> load(Class<T> c, Object... a); }`,
  'java.util.stream': `
interface Stream<T> { Stream<T> filter(Predicate<T> p); Stream<T> peek(Consumer<T> c); Stream<T> distinct(); Stream<T> parallel();
  Stream<T> sorted(); Stream<T> sorted(Comparator<T> c); Stream<T> limit(long n); Stream<T> skip(long n);
  <R> Stream<R> map(Function<T, R> f); <R> Stream<R> flatMap(Function<T, Stream<R>> f); void forEach(Consumer<T> c);
  <A, R> R collect(Collector<T, A, R> c); List<T> toList(); Optional<T> findFirst(); Optional<T> findAny(); long count();
  Optional<T> min(Comparator<T> c); Optional<T> max(Comparator<T> c); Optional<T> reduce(BinaryOperator<T> f);
  T reduce(T first, BinaryOperator<T> f); boolean anyMatch(Predicate<T> p); boolean allMatch(Predicate<T> p);
  boolean noneMatch(Predicate<T> p); static <U> Stream<U> of(U... a); static <U> Stream<U> concat(Stream<U> a, Stream<U> b); }
interface Collector<T, A, R> {}
final class Collectors { static <T> Collector<T, ?, List<T>> toList(); static <T> Collector<T, ?, Set<T>> toSet();
  static <T> Collector<T, ?, String> joining(Object... a);
  static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<T, K> k, Function<T, V> v);
  static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<T, K> k, Function<T, V> v, BinaryOperator<V> m, Object... a);
  static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<T, K> k);
  static <T, K, A, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> k, Collector<T, A, D> d);
  static <T, U, A, R> Collector<T, ?, R> mapping(Function<T, U> f, Collector<U, A, R> d); }`,
  'java.util.concurrent': `
interface Callable<V> { V call(); }
interface Future<V> { V get(Object... a); }
interface Executor { void execute(Runnable r); }
interface ExecutorService extends Executor { <T> Future<T> submit(Callable<T> c); Future<?> submit(Runnable r); }
interface ScheduledExecutorService extends ExecutorService {}
class ThreadPoolExecutor implements ExecutorService {}
class ScheduledThreadPoolExecutor extends ThreadPoolExecutor implements ScheduledExecutorService {}
class CompletableFuture<T> implements Future<T> { T join(); CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> c);
  <U> CompletableFuture<U> thenApply(Function<T, U> f); <U> CompletableFuture<U> thenCompose(Function<T, Future<U>> f);
  static <U> CompletableFuture<U> supplyAsync(Supplier<U> s, Object... a); static <U> CompletableFuture<U> completedFuture(U u); }
interface ConcurrentMap<K, V> extends Map<K, V> {}
${subtypes('class', '<K, V>', 'implements ConcurrentMap', 'ConcurrentHashMap ConcurrentSkipListMap')}
interface BlockingQueue<E> extends Queue<E> { E take(); }
${subtypes('class', '<E>', 'implements BlockingQueue', 'LinkedBlockingQueue ArrayBlockingQueue')}
class CopyOnWriteArrayList<E> implements List<E> {}
class CopyOnWriteArraySet<E> implements Set<E> {}`,
  'java.util.concurrent.atomic': 'class AtomicReference<V> { V get(); V getAndSet(V value); }',
};
