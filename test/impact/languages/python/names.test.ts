import { expect, test } from 'vitest';
import { impactOf, reachedBy } from '../../../support/reach.ts';
import { api } from './fixture.ts';

const TOTAL = 'def total():\n    return «1→2»\n';

test.each([
  ['a name', 'from shop.prices import total', 'total()'],
  ['an alias', 'from shop.prices import total as sum_up', 'sum_up()'],
  ['a dotted module', 'import shop.prices', 'shop.prices.total()'],
  ['a module alias', 'import shop.prices as p', 'p.total()'],
  ['a relative module', 'from . import prices', 'prices.total()'],
  ['a module in a variable', 'from . import prices', 'source = prices\n    source.total()'],
  ['a module in a table', 'import shop.prices as p\nSOURCES = {"p": p}', 'SOURCES["p"].total()'],
  ['a wildcard', 'from .prices import *', 'total()'],
  ['a re-export under another name', 'from shop import grand_total', 'grand_total()'],
  ['a list in brackets', 'from .prices import (  # noqa\n    total,\n)', 'total()'],
  ['an import in the function', '', 'from .prices import total\n    return total()'],
  ['an f-string', 'from .prices import total', 'return f"{total()}"'],
])('follows %s, and not a namesake in another module', async (_, imports, body) => {
  const reached = await reachedBy({
    'backend/src/shop/__init__.py': 'from .prices import total as grand_total\n',
    'backend/src/shop/prices.py': TOTAL,
    'backend/src/shop/stock.py': 'def total():\n    return 0\n',
    'backend/src/shop/api.py': api(`${imports}\nfrom . import stock`, { hit: body, miss: 'stock.total()' }),
  });
  expect(reached).toEqual(['hit']);
});

test('a local, a parameter, a keyword, a string or a comment is not the function', async () => {
  const reached = await reachedBy({
    'prices.py': TOTAL,
    'api.py': api('from prices import total', {
      hit: 'return [total() for _ in range(2)]',
      local: 'total = int\n    return total()',
      'parameter(total)': 'return total()',
      comprehension: 'return [total() for total in (int, str)]',
      keyword: 'return dict(total="total()")  # total()',
    }),
  });
  expect(reached).toEqual(['hit']);
});

test('a module inside a package does not hide a library of its name', async () => {
  const reached = await reachedBy({
    'shop/__init__.py': '',
    'shop/json.py': 'def loads(text):\n    return «1→2»\n',
    'shop/api.py': api('import json\nfrom shop import json as own', { hit: 'own.loads("")', miss: 'json.loads("")' }),
  });
  expect(reached).toEqual(['hit']);
});

test('each of two services imports its own package', async () => {
  const service = (name, value) => ({
    [`${name}/app/prices.py`]: `def total():\n    return ${value}\n`,
    [`${name}/app/api.py`]: api('from app.prices import total', { [name]: 'total()' }),
  });
  expect(await reachedBy({ ...service('orders', '«1→2»'), ...service('stock', '1') })).toEqual(['orders']);
});

test('a constant reaches its readers, and a statement the variable that it fills', async () => {
  const reached = await reachedBy({
    'limits.py': 'MOST = «5→6»\nDOUBLE = MOST * 2\nLEAST = 1\nNAMES = []\nNAMES.append(«"a"→"b"»)\n',
    'api.py': api('from limits import *', { double: 'DOUBLE', least: 'LEAST', names: 'NAMES' }),
  });
  expect(reached).toEqual(['double', 'names (likely)']);
});

test('a decorator reaches what it wraps', async () => {
  const reached = await reachedBy({
    'api.py': api(
      'def timed(f):\n    def wrapper():\n        return «f()→f() or 0»\n    return wrapper\n@timed\ndef slow(): pass',
      { hit: 'slow()', miss: 'pass' },
    ),
  });
  expect(reached).toEqual(['hit (likely)']);
});

test('a changed import rebinds the functions that use the name', async () => {
  const reached = await reachedBy({
    'api.py': api('from «json→yaml» import load', { hit: 'load("")', miss: 'app.load' }),
  });
  expect(reached).toEqual(['hit']);
});

test('a changed local reaches the inner handlers that read it', async () => {
  const reached = await reachedBy({
    'api.py': `from flask import Flask
def create():
    app = Flask(__name__)
    size = «10→20»
    @app.get("/a")
    def hit(): return size
    @app.get("/b")
    def miss(): return 1
    return app
`,
  });
  expect(reached).toEqual(['create.hit']);
});

test.each([
  ['comments and docstrings', 'def f():\n    """«Old→New»."""\n    return 1  «# a→# b»\n'],
  ['quotes, brackets and commas', `def f():\n    return «g('a', 1)→(g(\n        "a",\n        1,\n    ))»\n`],
  [
    'line ends and a byte order mark',
    ['def f():\n    return """a\nb"""\n', '\uFEFFdef f():\r\n    return """a\r\nb"""\r\n'],
  ],
  ['tabs', ['def f():\n    if x:\n        g()\n', 'def f():\n\tif x:\n\t\tg()\n']],
])('%s change nothing', async (_, content) => {
  const { changed, blindSpots } = await impactOf({ 'a.py': content });
  expect([changed, blindSpots]).toEqual([[], []]);
});

test.each([
  ['indentation', 'def f():\n    if x:\n        g()\n«    →»    h()\n'],
  ['an operator', 'def f():\n    return a «<→<=» b\n'],
  ['a space in a string', 'def f():\n    return "a« →»#b"\n'],
  ['code after a comment and a carriage return', '# a\rdef f():\r    g()\r    return «1→2»\r'],
  ['async', '«→async »def f():\n    pass\n'],
])('%s is a change', async (_, content) => {
  expect((await impactOf({ 'a.py': content })).changed.map(({ name }) => name)).toEqual(['f']);
});

test('what cannot be followed is a blind spot', async () => {
  const { blindSpots } = await impactOf({
    'broken.py': 'def f():\n    return «1→(1»\n',
    'load.py': 'import os\nos.umask(«1→2»)\n',
    'visitor.py':
      'class V:\n    def run(self, k):\n        getattr(self, f"on_{k}")()\n    def on_a(self):\n        return «1→2»\n',
  });
  const kinds = blindSpots.map(({ file, kind }) => `${file} ${kind}`);
  expect(kinds).toEqual(
    expect.arrayContaining(['broken.py not-analysed', 'load.py unresolved', 'visitor.py reflection']),
  );
});

test('tests are no entry points, and a script is one', async () => {
  const { entryPoints } = await impactOf({
    'prices.py': TOTAL,
    'src/shop/test_api.py': api('from prices import total', { miss: 'total()' }),
    'tool.py': 'from prices import total\nif __name__ == "__main__":\n    total()\n',
  });
  expect(entryPoints.map(({ kind, labels }) => [kind, ...labels])).toEqual([['startup', 'python tool.py']]);
});

test('a class is read alike wherever a member stands, whatever lies between the members', async () => {
  const shop = `class Shop:
    def first(self): return self.inner()
    @staticmethod
    # Between a decorator and its method.
    def other(
        text="def inner(self):",
    ):
        pass
        # After a body.
    class Options:
        def inner(self): return self.unrelated()
    async def inner(self):
        return «1→2»
    if True:
        def last(self): return self.inner()
`;
  const handlers = { a: 'Shop().first()', b: 'Shop().last()', miss: 'Shop.other(), Shop.Options().inner()' };
  expect(await reachedBy({ 'shop.py': shop, 'api.py': api('from shop import Shop', handlers) })).toEqual(['a', 'b']);
});

test.each([
  ['a signature', 'def f(a«→ b»): pass\ndef g(): pass'],
  ['a method between others', 'class A:\n    x = 1\n    def f(self):\n        return «1→1 +* 2»\n    y = 2'],
  ['a decorator that is left behind', 'def f(): pass\n@cache\n«def g(): pass→»\n'],
])('a syntax error in %s is a blind spot', async (_, code) => {
  const { blindSpots } = await impactOf({ 'a.py': code });
  expect(blindSpots.map(({ kind }) => kind)).toContain('not-analysed');
});
