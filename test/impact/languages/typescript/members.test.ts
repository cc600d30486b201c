import { expect, test } from 'vitest';
import { routesReached } from '../../../support/scripts.ts';

const CLASSES = `
export interface Store { save(): void }
export class Orders implements Store { save() { «→audit();» } load() {} }
export class Users implements Store { save() {} }
`;
const reached = (source, routes) =>
  routesReached({ 'src/lib.ts': CLASSES }, `import { Orders, Users, Store } from './lib';\n${source}`, routes);

test.each([
  ['a constructor', '', 'new Orders().save()', 'new Users().save()'],
  ['a cast', '', '(req.a as Orders).save()', '(req.a as Users).save()'],
  [
    'an awaited result',
    'async function open() { return new Orders(); }',
    '(await open()).save()',
    '(await open()).load()',
  ],
  [
    'a promise',
    'declare function open(): Promise<Orders>;',
    'open().then((o) => o.save())',
    'open().then((o) => o.load())',
  ],
  [
    'a list',
    'const all: Orders[] = [], users: Array<Users> = [];',
    'all.filter(Boolean).map((o) => o.save())',
    'users[0].save()',
  ],
  ['a map', 'const all = new Map<string, Orders>();', "all.get('a')?.save()", "all.get('a')?.load()"],
  ['a tuple', 'const [a, b] = [new Orders(), new Users()];', 'a.save()', 'b.save()'],
  [
    'a generic base class',
    'class Base<T> { item: T; get it() { return this.item; } }\nclass A extends Base<Orders> {}\nclass B extends Base<Users> {}',
    'new A().it.save()',
    'new B().it.save()',
  ],
  [
    'a parameter property',
    'class A { constructor(private o: Orders, private u: Users) {} hit() { this.o.save(); } miss() { this.u.save(); } }',
    'new A().hit()',
    'new A().miss()',
  ],
  [
    'an untyped parameter, from its callers',
    'class A { constructor(o) { this.o = o; } hit() { this.o.save(); } miss() { this.o.load(); } }\nconst a = new A(new Orders());',
    'a.hit()',
    'a.miss()',
  ],
  [
    'an heir',
    'class Rush extends Orders {}\nclass Own extends Orders { save() {} }',
    'new Rush().save()',
    'new Own().save()',
  ],
])('finds the receiver through %s', async (_, source, hit, miss) => {
  expect(await reached(source, { hit, miss })).toEqual(['hit']);
});

test('a call through an interface is likely, and one on an unknown receiver possible', async () => {
  const routes = {
    typed: '(req.a as Store).save()',
    unknown: '(anything as any).save()',
    library: 'req.session.save()',
  };
  expect(await reached('let anything;', routes)).toEqual(['typed (likely)', 'unknown (possible)']);
});

test('a class that is used as an interface need not declare it', async () => {
  const source =
    'interface Saver { save(): void }\nconst saver: Saver = new Orders();\ninterface Other { save(): void }';
  expect(await reached(source, { hit: 'saver.save()', miss: '(req.a as Other).save()' })).toEqual(['hit (likely)']);
});

test.each([
  [
    'a factory',
    'export function make() { function a() { «1→2» } const b = () => {}; return { a, b }; }\nexport const it = make();',
  ],
  ['a literal', 'export const it = Object.freeze({ a: () => «1→2», b() {} });'],
  ['a spread', 'const part = { a() { «1→2» } };\nexport const it = { ...part, b() {} };'],
  [
    'a prototype',
    'function It() {}\nIt.prototype.a = function () { «1→2» };\nIt.prototype.b = function () {};\nexport const it = new It();',
  ],
  [
    'an assigned group',
    "const schema = new Schema();\nschema.statics = { a() { «1→2» }, b() {} };\nexport const it = model('It', schema);",
  ],
  ['static members', 'export class it { static a() { «1→2» } static b() {} }'],
  ['a namespace', 'export namespace it { export function a() { «1→2» } export function b() {} }'],
])('tells apart the members of %s', async (_, source) => {
  const routes = { hit: 'it.a()', miss: 'it.b()' };
  const found = await routesReached({ 'src/it.ts': source }, "import { it } from './it';", routes);
  expect(found.map((name) => name.replace(' (likely)', ''))).toEqual(['hit']);
});

test('a setting reaches those who read it, or hand on what holds it', async () => {
  const files = {
    'src/config.ts': `export const config = { mail: { host: '«a→b»', port: 25 }, name: 'shop' };
      export enum State { Open = «1→2», Closed = 9 }
      export const portOf = (mail) => mail.port;`,
  };
  const routes = {
    read: 'config.mail.host',
    whole: 'config.mail',
    state: 'State.Open',
    miss: '[config.name, config.mail.port, State.Closed, portOf(config.mail), portOf({})]',
  };
  expect(await routesReached(files, "import { config, State, portOf } from './config';", routes)).toEqual([
    'read',
    'state',
    'whole (likely)',
  ]);
});

test('a type is the contract of the handlers that name it, and only possible for the rest', async () => {
  const files = {
    'src/lib.ts': 'export interface Order { id: «string→number» }\nexport const load = (): Order => ({});',
  };
  const routes = { named: 'req.body as Order', indirect: 'load()', miss: '0' };
  expect(await routesReached(files, "import { type Order, load } from './lib';", routes)).toEqual([
    'indirect (possible)',
    'named (likely)',
  ]);
});

test.each([
  [
    'a field that is set from itself',
    `class Hooks<T> { all: T[]; drop(at) { this.all = [...this.all.slice(0, at), ...this.all.slice(at)]; } }
     export const items = () => new Hooks<unknown>().all;`,
  ],
  ['a function that spreads its own results', 'export const items = () => [...items(), ...items(), ...items()];'],
])('the items of %s are worked out in good time', async (_, source) => {
  const files = { 'src/items.ts': source, 'src/lib.ts': 'export class Price { total() { return «1→2»; } }' };
  const imports = "import { items } from './items'; import { Price } from './lib';";
  const routes = { hit: 'new Price().total()', guess: 'items().map((item) => item.total())' };
  expect(await routesReached(files, imports, routes)).toEqual(['guess (possible)', 'hit']);
});

test('a literal may be given to a function that is only declared', async () => {
  const files = {
    'src/lib.ts': `interface Store { open(options: object): void }
      export const start = (store: Store) => store.open(options);
      const options = { size: «1→2» };`,
  };
  expect(await routesReached(files, "import { start } from './lib';", { hit: 'start(req.store)' })).toEqual([
    'hit (likely)',
  ]);
});

test.each([
  ['by name', "import { Base } from './base';\nexport class Heir extends Base"],
  ['under another name', "import { Base as Parent } from './base';\nexport class Heir extends Parent"],
  ['through a variable', "import { Base } from './base';\nconst Parent = Base;\nexport class Heir extends Parent"],
])("a use on `this` counts in a class that extends the method's class %s", async (_, heir) => {
  const files = {
    'src/base.ts': 'export class Base { total() { return «1→2»; } }',
    'src/heir.ts': `${heir} { run() { return this.total(); } }`,
    'src/other.ts': "import './base';\nexport class Other { total() {} run() { return this.total(); } }",
  };
  const imports = "import { Heir } from './heir'; import { Other } from './other';";
  expect(await routesReached(files, imports, { hit: 'new Heir().run()', miss: 'new Other().run()' })).toEqual(['hit']);
});
