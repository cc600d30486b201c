import { describe, expect, test } from 'vitest';
import { controller, javaFiles } from '../../../support/java.ts';
import { reachedBy } from '../../../support/reach.ts';

// `Order.total` changes. `Quote.total` is its namesake, and must never be taken for it.
const MODEL = {
  Order: 'class Order { int total() { return «1→2»; } Quote quote() { return null; } }',
  Quote: 'class Quote { int total() { return 0; } Order order() { return null; } }',
  Box: 'class Box<T> { T get() { return null; } <R> Box<R> map(Function<T, R> f) { return null; } static <U> Box<U> of(U u) { return null; } }',
  OrderBox: 'class OrderBox extends Box<Order> {}',
  QuoteBox: 'class QuoteBox extends Box<Quote> {}',
};

/** Each body is tried with `X` as `Order`, which must match, and with `X` as `Quote`, which must not. */
const RECEIVERS = {
  field: 'x.total();',
  thisField: 'this.x.total();',
  local: 'X y = null; y.total();',
  shadowingLocal: '{ Other x = null; } x.total();',
  creation: 'new X().total();',
  cast: '((X) anything).total();',
  chain: 'new Other().lower().total();',
  inferredLocal: 'var y = list.get(0); y.total();',
  array: 'X[] all = null; all[0].total();',
  ternary: '(flag ? null : x).total();',
  switchExpression: 'var y = switch (1) { case 1 -> x; default -> null; }; y.total();',
  forEachLoop: 'for (var y : list) y.total();',
  resource: 'try (X y = null) { y.total(); }',
  typePattern: 'if (anything instanceof X y) y.total();',
  switchPattern: 'switch (anything) { case X y -> y.total(); default -> {} }',
  genericClass: 'Box<X> box = null; box.get().total();',
  genericSuperclass: 'new XBox().get().total();',
  genericMethod: 'Box.of(x).get().total();',
  wildcard: 'List<? extends X> some = null; some.get(0).total();',
  lambdaResult: 'Box.of(new Other()).map(o -> o.lower()).get().total();',
  lambdaParameter: 'list.forEach(y -> y.total());',
  assignedLambda: 'Function<X, Integer> f = y -> y.total();',
  methodReference: 'list.stream().map(X::total);',
  boundReference: 'Supplier<Integer> s = x::total;',
  referenceResult: 'Stream.of(new Other()).map(Other::lower).findFirst().get().total();',
  collector: 'list.stream().collect(Collectors.toList()).get(0).total();',
  collectorLambda: 'list.stream().collect(Collectors.toMap(y -> y.total(), y -> y));',
  grouping: 'list.stream().collect(Collectors.groupingBy(y -> "")).get("").get(0).total();',
  comparator: 'list.sort(Comparator.comparing(y -> y.total()));',
  mapEntry: 'Map<String, X> map = null; for (var entry : map.entrySet()) entry.getValue().total();',
  diamond: 'new ArrayList<>(list).get(0).total();',
  anonymousClass: 'new Thread(new Runnable() { public void run() { x.total(); } });',
  localClass: 'class Local { X y; int go() { return y.total(); } }',
  executor: 'java.util.concurrent.Executors.newCachedThreadPool().submit(() -> x.total());',
  qualifiedName: 'new shop.X().total();',
};

function apiFor(type, other) {
  const fill = (text) =>
    text
      .replace(/\bX(?=\b|Box)/g, type)
      .replaceAll('Other', other)
      .replaceAll('lower', type.toLowerCase());
  const handlers = Object.entries(RECEIVERS).map(([name, body]) => [name, fill(body)]);
  return controller(Object.fromEntries(handlers), fill('X x; List<X> list; Object anything; boolean flag;'));
}

describe('a call is resolved by the type of its receiver', () => {
  test('however the receiver is written', async () => {
    const expected = Object.keys(RECEIVERS).map((name) => `Api.${name}`);
    expect(await reachedBy(javaFiles({ ...MODEL, Api: apiFor('Order', 'Quote') }))).toEqual(expected.sort());
  });

  test('and a method of the same name on another type is not reached (pitfalls 5 and 6)', async () => {
    expect(await reachedBy(javaFiles({ ...MODEL, Api: apiFor('Quote', 'Order') }))).toEqual([]);
  });

  test('through a library that is not declared, it is only likely', async () => {
    const Api = controller({
      hit: 'Json.parse("", Order.class).total();',
      miss: 'Json.parse("", Quote.class).total();',
    });
    expect(await reachedBy(javaFiles({ ...MODEL, Api }))).toEqual(['Api.hit (likely)']);
  });

  test('a receiver of unknown type makes it possible', async () => {
    const Api = controller({ raw: 'Box box = null; box.map(y -> y.total());' });
    expect(await reachedBy(javaFiles({ ...MODEL, Api }))).toEqual(['Api.raw (possible)']);
  });
});

describe('overloads', () => {
  test.each([
    ['int', 'long', '1', '1L'],
    ['long', 'Integer', '1', 'Integer.valueOf(1)'],
    ['String', 'Object', '"a" + 1', 'new Object()'],
    ['List<String>', 'Collection<String>', 'new ArrayList<>()', 'new HashSet<String>()'],
    ['Api', 'String', 'this', 'Library.text()'],
    ['String...', 'String', '"a", "b"', '"a"'],
    ['byte[]', 'String', '"a".getBytes()', '"a"'],
    ['Function<String, String>', 'Supplier<String>', 's -> s', '() -> ""'],
    ['Runnable', 'Supplier<String>', '() -> { }', '() -> { return ""; }'],
  ])('%s is told from %s', async (changed, other, hit, miss) => {
    const Log = `class Log { static void put(${changed} a) { «→a.hashCode();» } static void put(${other} a) {} }`;
    const Api = controller({ hit: `Log.put(${hit});`, miss: `Log.put(${miss});` });
    expect(await reachedBy(javaFiles({ Log, Api }))).toEqual(['Api.hit']);
  });

  test('commas inside an argument are not counted', async () => {
    const Log = 'class Log { static void put(Object a) { «→a.hashCode();» } static void put(Object a, Object b) {} }';
    const forms = [
      '"a, b)"',
      "','",
      'List.of(1, 2)',
      'new int[] {1, 2}',
      'new HashMap<String, String>()',
      '1 /* a, b */',
    ];
    const handlers = Object.fromEntries(forms.map((form, at) => [`hit${at}`, `Log.put(${form});`]));
    const Api = controller({ ...handlers, miss: 'Log.put(1 < 2, 3 > 4);' });
    expect(await reachedBy(javaFiles({ Log, Api }))).toEqual(Object.keys(handlers).map((name) => `Api.${name}`));
  });

  test('one that the source leaves open is likely', async () => {
    const Log = 'class Log { static void put(Date a) { «→a.hashCode();» } static void put(String a) {} }';
    expect(await reachedBy(javaFiles({ Log, Api: controller({ open: 'Log.put(Library.value());' }) }))).toEqual([
      'Api.open (likely)',
    ]);
  });

  test('an added one reaches the calls that it captures', async () => {
    const Log = 'class Log { static void put(Object a) {} «→static void put(String a) {}» }';
    const Api = controller({ hit: 'Log.put("");', miss: 'Log.put(1);' });
    expect(await reachedBy(javaFiles({ Log, Api }))).toEqual(['Api.hit']);
  });
});

describe('imports', () => {
  const tax = (name, edit) => `package ${name}; public class Tax { public static int rate() { return ${edit}; } }`;
  const user = (name, imports, call) =>
    `package shop; ${imports} @RestController class ${name} { @GetMapping("/") void get() { ${call}; } }`;
  const taxes = { 'eu/Tax': tax('eu', '«1→2»'), 'us/Tax': tax('us', '1') };

  test('single, wildcard and static ones choose between classes of one name', async () => {
    const files = javaFiles({
      ...taxes,
      Single: user('Single', 'import eu.Tax; import us.*;', 'Tax.rate()'),
      Wildcard: user('Wildcard', 'import eu.*;', 'Tax.rate()'),
      Static: user('Static', 'import static eu.Tax.rate;', 'rate()'),
      AllStatic: user('AllStatic', 'import static eu.Tax.*;', 'rate()'),
      Miss: user('Miss', 'import us.Tax; import eu.*;', 'Tax.rate()'),
    });
    expect(await reachedBy(files)).toEqual(['AllStatic.get', 'Single.get', 'Static.get', 'Wildcard.get']);
  });

  test('a swapped import changes the members that use the name, and a tidied one nothing', async () => {
    const files = javaFiles({
      'eu/Tax': tax('eu', '1'),
      'us/Tax': tax('us', '2'),
      Swapped: user('Swapped', 'import «eu→us».Tax;', 'Tax.rate()'),
      Tidied: user('Tidied', 'import eu.«*→Tax»;', 'Tax.rate()'),
    });
    expect(await reachedBy(files)).toEqual(['Swapped.get']);
  });
});

describe('modules that declare the same class', () => {
  const sources = {
    ...javaFiles({ Tax: 'class Tax { static int rate() { return «1→2»; } }' }, 'tax-eu/src/main/java/shop'),
    ...javaFiles({ Tax: 'class Tax { static int rate() { return 1; } }' }, 'tax-us/src/main/java/shop'),
    ...javaFiles({ Api: controller({ hit: 'Tax.rate();' }) }, 'paris/src/main/java/shop'),
    ...javaFiles({ Api: controller({ miss: 'Tax.rate();' }) }, 'tax-eu-like/src/main/java/shop'),
  };
  const needs = { 'tax-eu': '', 'tax-us': '', paris: 'tax-eu', 'tax-eu-like': 'tax-us' };
  const pom = (name, needed) =>
    `<project><artifactId>${name}</artifactId><dependencies><dependency><artifactId>${needed}</artifactId></dependency></dependencies></project>`;

  test.each([
    ['pom.xml', pom],
    ['build.gradle', (_, needed) => `dependencies {\n  implementation project(':${needed}')\n}`],
  ])('are kept apart by %s', async (buildFile, content) => {
    const builds = Object.entries(needs).map(([name, needed]) => [`${name}/${buildFile}`, content(name, needed)]);
    expect(await reachedBy({ ...sources, ...Object.fromEntries(builds) })).toEqual(['Api.hit']);
  });
});
