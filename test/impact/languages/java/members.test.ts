import { describe, expect, test } from 'vitest';
import { controller, javaFiles } from '../../../support/java.ts';
import { impactOf, reachedBy } from '../../../support/reach.ts';

const reached = (classes, handlers, members?) =>
  reachedBy(javaFiles({ ...classes, Api: controller(handlers, members) }));

describe('dispatch', () => {
  const Pay = 'interface Pay { void pay(); }';
  const Card = 'class Card implements Pay { public void pay() { «→int fee;» } }';
  const Cash = 'class Cash implements Pay { public void pay() {} }';

  test('the only implementation is certain, and the path shows the interface', async () => {
    const { entryPoints } = await impactOf(
      javaFiles({ Pay, Card, Api: controller({ hit: 'pay.pay();' }, 'Pay pay;') }),
    );
    expect(entryPoints).toMatchObject([{ confidence: 'certain' }]);
    const steps = entryPoints[0].path.map(({ owner, link }) => `${link} ${owner}`);
    expect(steps).toEqual(['undefined Api', 'call Pay', 'override Card']);
  });

  test('one of several is likely, and a sibling is not reached', async () => {
    const handlers = { any: 'pay.pay();', card: 'new Card().pay();', cash: 'new Cash().pay();' };
    expect(await reached({ Pay, Card, Cash }, handlers, 'Pay pay;')).toEqual(['Api.any (likely)', 'Api.card']);
  });

  test('a sealed type leads to its permitted records', async () => {
    const Shape = `sealed interface Shape { int area();
      record Square(int side) implements Shape { public int area() { return «1→2»; } }
      record Dot() implements Shape { public int area() { return 0; } } }`;
    const handlers = { any: 'shape.area();', dot: 'new Shape.Dot().area();' };
    expect(await reached({ Shape }, handlers, 'Shape shape;')).toEqual(['Api.any (likely)']);
  });

  test('a generic interface, a default method and an inherited implementation', async () => {
    const classes = {
      Store: 'interface Store<T> { void put(T item); default void putAll(List<T> all) { all.forEach(this::put); } }',
      Disk: 'class Disk { public void put(String item) { «→int size;» } public void put(int item) {} }',
      Names: 'class Names extends Disk implements Store<String> {}',
    };
    const handlers = { one: 'store.put("");', all: 'store.putAll(null);', miss: 'new Disk().put(1);' };
    expect(await reached(classes, handlers, 'Store<String> store;')).toEqual(['Api.all', 'Api.one']);
  });

  test('`super.x()` never lands on an override', async () => {
    const classes = {
      Base: 'class Base { void go() {} }',
      Left: 'class Left extends Base { void go() { «→int step;» } }',
      Right: 'class Right extends Base { void go() { super.go(); } }',
    };
    expect(await reached(classes, { miss: 'new Right().go();', hit: 'new Left().go();' })).toEqual(['Api.hit']);
  });

  test('a removed override reaches the calls that now land on the parent', async () => {
    const classes = {
      Base: 'class Base { void go() {} }',
      Left: 'class Left extends Base { «void go() {}→» }',
      Right: 'class Right extends Base {}',
    };
    expect(await reached(classes, { hit: 'new Left().go();', miss: 'new Right().go();' })).toEqual(['Api.hit']);
  });

  test("an enum constant's body runs for calls on the enum", async () => {
    const Op = 'enum Op { ADD { int apply() { return «1→2»; } }; abstract int apply(); int arity() { return 2; } }';
    expect(await reached({ Op }, { hit: 'op.apply();', miss: 'op.arity();' }, 'Op op;')).toEqual(['Api.hit (likely)']);
  });

  test('a task is traced to whoever makes it, not to every `run()`', async () => {
    const Job = 'class Job implements Runnable { public void run() { «→int step;» } }';
    expect(
      await reached({ Job }, { hit: 'pool.execute(new Job());', miss: 'task.run();' }, 'Pool pool; Runnable task;'),
    ).toEqual(['Api.hit (likely)']);
  });

  test("a call through a library's interface is likely", async () => {
    const Users = 'class Users implements UserLookup { @Override public void find(String name) { «→int hits;» } }';
    const handlers = { hit: 'users.find("");', miss: 'other.find("");' };
    expect(await reached({ Users }, handlers, 'UserLookup users; RoleLookup other;')).toEqual(['Api.hit (likely)']);
  });

  test('a test double is no implementation, and a test no entry point', async () => {
    const tests = javaFiles(
      { Cash, Fake: controller({ fake: 'new Card().pay();' }).replace('Api', 'Fake') },
      'src/test/java/shop',
    );
    const files = { ...javaFiles({ Pay, Card, Api: controller({ hit: 'pay.pay();' }, 'Pay pay;') }), ...tests };
    expect(await reachedBy(files)).toEqual(['Api.hit']);
  });
});

describe('a stored callback', () => {
  const Bus = `class Bus { List<Consumer<String>> listeners;
    void addListener(Consumer<String> listener) { listeners.add(listener); }
    void fire() { listeners.forEach(each -> each.accept("")); }
    void addOnce(Consumer<String> listener) { listener.accept(""); } }`;
  const handlers = { fires: 'bus.fire();', registers: 'bus.addListener(null);', once: 'bus.addOnce(null);' };

  test.each([
    ['a lambda', 'bus.addListener(text -> { «→int n;» });', ''],
    [
      'an anonymous class',
      'bus.addListener(new Consumer<String>() { public void accept(String text) { note(text); } });',
      '«→int n;»',
    ],
    ['a method reference', 'bus.addListener(this::note);', '«→int n;»'],
  ])('reaches whoever fires it: %s', async (_, registration, edit) => {
    const Audit = `class Audit { Audit(Bus bus) { ${registration} }\n void note(String text) { ${edit} } }`;
    expect(await reached({ Bus, Audit }, handlers, 'Bus bus;')).toEqual(['Api.fires (likely)']);
  });

  test('one that is run at once reaches no other user of the helper', async () => {
    const Audit = 'class Audit { Audit(Bus bus) { bus.addOnce(text -> { «→int n;» }); } }';
    expect(await reached({ Bus, Audit }, handlers, 'Bus bus;')).toEqual([]);
  });
});

describe('constructors and initialisers', () => {
  test('through `new`, `::new`, `this(…)`, `super(…)` and the implicit `super()`', async () => {
    const classes = {
      Cart: 'class Cart { Cart() { «→int size;» } Cart(int size) { this(); } Cart(String name) {} }',
      Implicit: 'class Implicit extends Cart {}',
      Explicit: 'class Explicit extends Cart { Explicit() { super(1); } Explicit(String name) { super(name); } }',
    };
    const handlers = {
      direct: 'new Cart();',
      reference: 'Supplier<Cart> s = Cart::new;',
      delegated: 'new Cart(1);',
      implicit: 'new Implicit();',
      explicit: 'new Explicit();',
      miss: 'new Explicit(""); Function<String, Cart> f = Cart::new;',
    };
    expect(await reached(classes, handlers)).toEqual([
      'Api.delegated',
      'Api.direct',
      'Api.explicit',
      'Api.implicit',
      'Api.reference',
    ]);
  });

  test('an instance initialiser runs in every constructor', async () => {
    const Cart = 'class Cart { { «→int size;» } static void help() {} }';
    expect(await reached({ Cart }, { hit: 'new Cart();', miss: 'Cart.help();' })).toEqual(['Api.hit']);
  });

  test('a static initialiser reaches the readers of what it fills', async () => {
    const Rates =
      'class Rates { static final Map<String, Integer> ALL = new HashMap<>(); static int other; static { ALL.put("eu", «1→2»); } }';
    expect(await reached({ Rates }, { hit: 'Rates.ALL.get("");', miss: 'int x = Rates.other;' })).toEqual(['Api.hit']);
  });

  test("a record's compact constructor and its components", async () => {
    const handlers = { make: 'new Money(1, 2);', read: 'money.cents();', miss: 'money.scale();' };
    const members = 'Money money;';
    expect(
      await reached(
        { Money: 'record Money(int cents, int scale) { Money { «→assert cents > 0;» } }' },
        handlers,
        members,
      ),
    ).toEqual(['Api.make']);
    expect(
      await reached(
        { Money: 'record Money(«int→long» cents, int scale) {}' },
        { read: handlers.read, miss: handlers.miss },
        members,
      ),
    ).toEqual(['Api.read']);
  });
});

describe('fields and constants', () => {
  test('a constant reaches its readers, also through another constant, but not a local of its name', async () => {
    const Limits = 'class Limits { static final int MAX = «1→2», MIN = 0; static final int DOUBLE = MAX * 2; }';
    const handlers = {
      direct: 'int x = Limits.MAX;',
      derived: 'int x = Limits.DOUBLE;',
      miss: 'int MAX = Limits.MIN; MAX++;',
    };
    expect(await reached({ Limits }, handlers)).toEqual(['Api.derived', 'Api.direct']);
  });

  test('a new default reaches readers, not writers', async () => {
    const Cart = 'class Cart { int size = «1→2»; }';
    expect(await reached({ Cart }, { reads: 'int x = cart.size;', writes: 'cart.size = 3;' }, 'Cart cart;')).toEqual([
      'Api.reads',
    ]);
  });

  test('an enum constant reaches its name, its case label and `values()`', async () => {
    const State = 'enum State { PAID(«1→2»), SENT(3); State(int code) {} }';
    const handlers = {
      named: 'state = State.PAID;',
      label: 'switch (state) { case PAID: }',
      all: 'State.values();',
      miss: 'state = State.SENT;',
    };
    expect(await reached({ State }, handlers, 'State state;')).toEqual(['Api.all', 'Api.label', 'Api.named']);
  });
});

test("a constant inserted in an enum moves the others' ordinals, and nothing else about them", async () => {
  const handlers = { hit: 'state.ordinal();', miss: 'state = State.SENT;' };
  expect(await reached({ State: 'enum State { PAID, «→PACKED,» SENT }' }, handlers, 'State state;')).toEqual([
    'Api.hit',
  ]);
});

describe('what counts as a change', () => {
  const handlers = { hit: 'cart.add(1);', miss: 'Cart.help();' };
  const cart = (text) => ({ Cart: text.replace(/}$/, 'static void help() {} }'), Base: 'class Base {}' });

  test.each([
    ['an annotation', 'class Cart { «→@Deprecated» void add(int n) {} }'],
    ['a signature', 'class Cart { void add(«int→long» n) {} }'],
    ['a modifier', 'class Cart { «→synchronized» void add(int n) {} }'],
    ['a supertype', 'class Cart «→extends Base» { void add(int n) {} }'],
    ["a class's annotation", '«→@Transactional» class Cart { void add(int n) {} }'],
    ['a deleted method', 'class Cart { «void add(int n) {}→» }'],
    ['a space in a string', 'class Cart { void add(int n) { log("a« →  »b"); } }'],
  ])('%s does', async (_, text) => {
    expect(await reached(cart(text), handlers, 'Cart cart;')).toEqual(['Api.hit']);
  });

  test.each([
    ['a comment', 'class Cart { «→/** Adds. */» void add(int n) { «→// soon\n» } }'],
    ['layout', 'class Cart { void add(int n) {« →\r\n\t»n++; } }'],
    ['the order of members', 'class Cart { «void add(int n) {} int size;→int size; void add(int n) {}» }'],
    ['a logger', '«→@Slf4j» class Cart { void add(int n) {} }'],
    ['a comment between two words', 'class Cart { void« →/**/»add(int n) {} }'],
    ['@SuppressWarnings', 'class Cart { «→@SuppressWarnings("all")» void add(int n) {} }'],
  ])('%s does not', async (_, text) => {
    expect(await reached(cart(text), handlers, 'Cart cart;')).toEqual([]);
  });

  test("a project's annotation reaches what carries it", async () => {
    const classes = {
      Retry: '@interface Retry { int times() default «1→2»; }',
      Cart: 'class Cart { @Retry void add(int n) {} static void help() {} }',
    };
    expect(await reached(classes, handlers, 'Cart cart;')).toEqual(['Api.hit']);
  });

  test('a deleted handler is given at its line in base', async () => {
    const Api = '@RestController class Api {\n«\n@GetMapping("/old") void old() {}→»\n}';
    expect((await impactOf(javaFiles({ Api }))).entryPoints).toMatchObject([
      { name: 'old', line: 4, side: 'base', labels: ['GET /old'] },
    ]);
  });
});

describe('blind spots', () => {
  test('a changed file that does not parse is not analysed', async () => {
    const { blindSpots } = await impactOf(javaFiles({ Cart: 'class Cart {\nvoid add() { int n = «1→»; } }' }));
    expect(blindSpots).toContainEqual(expect.objectContaining({ kind: 'not-analysed', line: 3 }));
  });

  test('reflection that names the method', async () => {
    const Loader = (name) => `class Loader { void go(Class<?> c) { c.getMethod("${name}").invoke(c); } }`;
    const spotsWith = async (name) =>
      (await impactOf(javaFiles({ Cart: 'class Cart { void add() { «→int n;» } }', Loader: Loader(name) }))).blindSpots;
    expect(await spotsWith('add')).toMatchObject([{ kind: 'reflection', file: 'src/main/java/shop/Loader.java' }]);
    expect(await spotsWith('remove')).toEqual([]);
  });

  test.each(['@Override', ''])('a callback that only a library calls, marked with "%s"', async (mark) => {
    const Hook = `class Hook implements LibraryHook { ${mark} public void fire() { «→int n;» } }`;
    expect((await impactOf(javaFiles({ Hook }))).blindSpots).toMatchObject([{ kind: 'unresolved', line: 2 }]);
  });

  test('a chain of calls too long to follow', async () => {
    const Cart = 'class Cart { Cart next() { return this; } void add() { «→int n;» } }';
    const Api = controller({ deep: `new Cart()${'.next()'.repeat(5000)}.add();` });
    expect((await impactOf(javaFiles({ Cart, Api }))).blindSpots).toMatchObject([{ kind: 'not-analysed' }]);
  });

  test('a file in another language', async () => {
    expect((await impactOf({ 'src/main/kotlin/Cart.kt': 'val size = «1→2»' })).blindSpots).toMatchObject([
      { kind: 'unsupported' },
    ]);
  });
});

describe('a method that the source never calls', () => {
  test('runs at the end of a try that holds its object', async () => {
    const Lock =
      'class Lock implements AutoCloseable { static Lock take() { return null; } public void close() { «→free();» } }';
    const handlers = { pay: 'try (Lock lock = Lock.take()) {}', look: 'Lock lock = Lock.take();' };
    expect(await reached({ Lock }, handlers)).toEqual(['Api.pay']);
  });

  test.each([
    ['@Subscribe', '', 1],
    ['', 'class Front { @Delegate Audit audit; }', 1],
    ['@Deprecated @Transactional', '', 0],
  ])('is a blind spot if a library may call it: %s%s', async (annotation, other, count) => {
    const Audit = `class Audit { ${annotation} public void note(String text) { «→log();» } } ${other}`;
    expect((await impactOf(javaFiles({ Audit }))).blindSpots).toHaveLength(count);
  });
});
