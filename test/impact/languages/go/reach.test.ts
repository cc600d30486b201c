import { expect, test } from 'vitest';
import { impactOf, reachedBy } from '../../../support/reach.ts';
import { api, MODULE } from './fixture.ts';

const reached = (store, handlers, more = {}) =>
  reachedBy({
    ...MODULE,
    'store/store.go': `package store\n${store}\n`,
    'api/api.go': api('"example.com/shop/store"', handlers),
    ...more,
  });

test.each([
  ['the package’s own name', '"example.com/shop/prices/v2"', 'money.Total()'],
  ['an alias', 'p "example.com/shop/prices/v2" // ours', 'p.Total()'],
  ['a dot', '. "example.com/shop/prices/v2"', 'Total()'],
])('follows an import by %s, in a module below the root', async (_, imported, body) => {
  const handlers = await reachedBy({
    'server/go.mod': MODULE['go.mod'],
    'server/prices/v2/total.go': 'package money\nfunc Total() int { return «1→2» }\n',
    'server/stock/total.go': 'package stock\nfunc Total() int { return 1 }\n',
    'server/api/api.go': api(`${imported}\n"example.com/shop/stock"`, { hit: body, miss: 'stock.Total()' }),
  });
  expect(handlers).toEqual(['hit']);
});

test('a local hides a package or a function only within its block', async () => {
  const handlers = await reached(
    'func Load() int { return «1→2» }\ntype T struct{ Load func() }\nfunc New() T { return T{Load: nil} }',
    {
      hit: 'if store := 1; store > 0 {}\n\tstore.Load()',
      miss: 'store := store.New()\n\tstore.Load()',
    },
  );
  expect(handlers).toEqual(['hit']);
});

const STORES = `type Disk struct{}
func (d *Disk) Save() int { return «1→2» }
type Cloud struct{}
func (Cloud) Save() int { return 1 }
type Cached struct{ *Disk }
type Group struct{ Cached; ByName map[string][]Disk }
type Shadow struct{ Disk }
func (Shadow) Save() int { return 3 }
type Alias = Disk
type Box[T any] struct{ item T }
func (b Box[U]) Get() U { return b.item }
func First[T any](list []T) T { return list[0] }
func Open() (Cloud, *Disk, error) { return Cloud{}, nil, nil }
var All = new(Group)`;

test.each([
  ['a literal', '(&store.Disk{}).Save()'],
  ['a second result', '_, d, _ := store.Open()\n\td.Save()'],
  ['embedding, through a package variable', 'store.All.Save()'],
  ['a range over a map’s element', 'for _, d := range store.All.ByName["a"] { d.Save() }'],
  ['an alias', 'var d store.Alias\n\td.Save()'],
  ['a type switch', 'var x any\n\tswitch d := x.(type) {\n\tcase *store.Disk:\n\t\td.Save()\n\t}'],
  ['a generic type', 'store.Box[store.Disk]{}.Get().Save()'],
  ['an inferred type argument', 'store.First([]store.Disk{}).Save()'],
  ['a chain over lines', 'store.All.\n\t\tSave()'],
  ['new of a value', '_ = new(store.All.Save())'],
])('knows the receiver from %s', async (_, body) => {
  expect(await reached(STORES, { hit: body, miss: 'store.Cloud{}.Save()\n\tstore.Shadow{}.Save()' })).toEqual(['hit']);
});

test('an interface is met by having all its methods, with their types, also through embedding', async () => {
  const handlers = await reached(
    `type base struct{}
func (base) Put(key string) error { return «nil→error(nil)» }
type Disk struct{ base }
func (Disk) Size() int { return 0 }
type Putter interface{ Put(string) error }
type Store interface {
\tPutter
\tSize() int
}
type Queue interface {
\tPut(string) error
\tPop()
}
type Counter interface{ Put(int) error }`,
    {
      whole: 'var s store.Store\n\ts.Put("")',
      queue: 'var q store.Queue\n\tq.Put("")',
      counter: 'var c store.Counter\n\tc.Put(1)',
    },
  );
  expect(handlers).toEqual(['whole (likely)']);
});

test('a function in a field or a variable is reached where that is called', async () => {
  const handlers = await reached(
    `func round() int { return «1→2» }
type Rules struct{ Round, Floor func() int }
func New() *Rules { return &Rules{Round: round} }
var ByName = map[string]func() int{"round": round}`,
    { field: 'var x store.Rules\n\tx.Round()', other: 'var x store.Rules\n\tx.Floor()', table: 'store.ByName["a"]()' },
  );
  expect(handlers).toEqual(['field (likely)', 'table (likely)']);
});

test('a method with no caller is reached through its type only if a library would call it', async () => {
  const store = (result) =>
    `import "io"\ntype log struct{}\nfunc (log) Write() { println(«1→2») }\nfunc New() ${result} { return log{} }`;
  expect(await reached(store('io.Writer'), { hit: 'store.New()' })).toEqual(['hit (likely)']);
  expect(await reached(store('log'), { miss: 'store.New()' })).toEqual([]);
});

test('a constant changes with its place in an iota list', async () => {
  const handlers = await reached('const (\n\tNew = iota\n«→\tHeld\n»\tPaid\n)', {
    paid: '_ = store.Paid',
    fresh: '_ = store.New',
  });
  expect(handlers).toEqual(['paid']);
});

test('a tagged field reaches the users of its struct, and a plain one only its own', async () => {
  const handlers = await reached(
    'type Order struct {\n\tName string `json:"name" binding:"«max=5→max=9»"`\n}\ntype Pool struct {\n\tSize «int→int64»\n\tIdle int\n}',
    { order: 'var o store.Order\n\t_ = o', size: '_ = store.Pool{Size: 1}', idle: '_ = store.Pool{}.Idle' },
  );
  expect(handlers).toEqual(['order (likely)', 'size']);
});

test('what init assigns reaches its readers, and main is an entry point', async () => {
  const handlers = await reached(
    'var Limit int\nfunc init() { Limit = «1→2» }',
    { hit: '_ = store.Limit', miss: '' },
    {
      'main.go': 'package main\nimport "example.com/shop/store"\nfunc main() { println(store.Limit) }\n',
      'store/store_test.go': 'package store\nfunc init() { println(Limit) }\n',
    },
  );
  expect(handlers).toEqual(['hit (likely)', 'init', 'main (likely)']);
});

test.each([
  ['comments and layout', 'package a\n// «Old→New»\nfunc F() { g(«1, 2→\n\t1, /* one */\n\t2,\n») }\n'],
  [
    'line ends and a byte order mark',
    ['package a\nfunc F() { g(`a\nb`) }\n', '\uFEFFpackage a\r\nfunc F() { g(`a\r\nb`) }\r\n'],
  ],
])('%s change nothing', async (_, content) => {
  const { changed, blindSpots } = await impactOf({ 'a.go': content });
  expect([changed, blindSpots]).toEqual([[], []]);
});

test('braces and slashes in strings are text', async () => {
  const { changed } = await impactOf({ 'a.go': 'package a\nfunc F() { g("}", \'}\', "//«a→b»") }\nfunc G() {}\n' });
  expect(changed.map(({ name }) => name)).toEqual(['F']);
});

test('a syntax error and an uncalled exported function are blind spots', async () => {
  const { blindSpots } = await impactOf({
    'a/a.go': 'package a\nfunc f() { g(«1→1 +») }\n',
    'b/b.go': 'package b\nfunc F[T interface{ *T }](x T) { x.«a→b»() }\n',
  });
  expect(blindSpots.map(({ file, kind }) => `${file} ${kind}`)).toEqual(
    expect.arrayContaining(['a/a.go not-analysed', 'b/b.go unresolved']),
  );
});

test.each([
  ['on one line with another', 'var a = 1; var Limit = «1→2»'],
  ['over several lines', 'var Limit = 1 +\n\t2 *\n\t«1→2» // Per page.'],
  ['beside another name', 'var a, Limit = 1, «1→2»'],
  ['in a long raw string', `const Limit = \`${'func Other() {\n'.repeat(20)}«1→2»\``],
])('a variable that is declared %s is found', async (_, store) => {
  const handlers = { hit: '_ = store.Limit', miss: '_ = store.Other' };
  expect(await reached(`${store}\nvar Other = 3`, handlers)).toEqual(['hit']);
});

test('a local that hides an imported package has its own methods', async () => {
  const store = 'type Cart struct{}\nfunc (c Cart) Total() int { return «1→2» }\nfunc Total() int { return 0 }';
  const handlers = { hit: 'store := store.Cart{}\n\t_ = store.Total()', miss: '_ = store.Total()' };
  expect(await reached(store, handlers)).toEqual(['hit']);
});
