import { beforeAll, expect, test, vi } from 'vitest';
import { Grammar, startParsers } from '../../../../script/impact/grammar.ts';
import { ScriptTree } from '../../../../script/impact/languages/typescript/script-tree.ts';
import { routesReached } from '../../../support/scripts.ts';

beforeAll(startParsers);

const PADDING = `/* ${'long enough to be put off '.repeat(4)} */`;
const GRAMMARS = {
  ts: new Grammar('tree-sitter-typescript/tree-sitter-typescript.wasm'),
  tsx: new Grammar('tree-sitter-typescript/tree-sitter-tsx.wasm'),
};
const nodesOf = ({ root }) =>
  root.descendants().map(({ type, role, start, end, parent }) => `${parent.type} ${role} ${type} ${start}-${end}`);

// Each `…` makes its braces long.
test.each([
  ['ts', 'class A { … @Get({ … a: 1 }) m({ … b, c = {} }: { … b: B }) { … switch (b) { … case 1: { … f(); } } } }'],
  ['ts', 'interface I { … a(): void }\nenum E { … A }\nnamespace N { … export const a = 1; }\nexport { … E };'],
  ['ts', "import { … a } from 'a';\nconst f = () => { … f() }, g = () => ({ … a: 1 });\n{ … f() }"],
  [
    'ts',
    "import a, { b as c, type D, type as e } from 'a'\nimport type E from \"e\";\nimport * as f from 'f';\nimport 'g';",
  ],
  ['ts', "import type from 'a';\nimport b, * as c from 'b';\nimport {\n  d,\n} from 'd';\nimport e = require('e');"],
  ['ts', "function f() { … const a = '}', b = \"{\", c = /[}'/]\\//, d = x / 2 / y; // }\n }"],
  ['ts', 'function f() { … return `}\\`${g({ … a: `{${b}` })}\nimport a from "a";\n`; }'],
  ['ts', 'function f() { … if (a) /}/.test(b); }\nfunction g() { … if (a) /{/.test(b); }'],
  ['tsx', "function F() { … return <p a={ … b} { … ...c}>Don't { … d ? 'x' : <b />} it's http://a.example</p>; }"],
  ['tsx', 'function F() { … return <p>"{ … a ? "x" : "y"}`</p>; }'],
])('the parts of %s add up to the tree of the whole: %s', (extension, source) => {
  for (const text of [source, source.replaceAll('\n', '\r\n')].map((each) => each.replaceAll('…', PADDING))) {
    const file = { path: `a.${extension}`, text };
    const whole = GRAMMARS[extension].parse(file, text, (offset) => offset);
    expect(nodesOf(new ScriptTree(file))).toEqual(nodesOf(whole));
  }
});

test('a syntax error is found inside a part that nothing has entered', () => {
  const text = `function f() { ${PADDING} g(); }\nfunction g() { ${PADDING} const = = 1; }`;
  expect(new ScriptTree({ path: 'a.ts', text }).errorOffset).toBeGreaterThan(text.indexOf('const') - 1);
});

test('of a caller, only the body that holds the name is parsed', async () => {
  const parse = vi.spyOn(Grammar.prototype, 'parse');
  const files = {
    'src/lib.ts': 'export const total = () => «1→2»;',
    'src/orders.ts': `import { total } from './lib';
      export function sum() { ${PADDING} return total(); }
      export function other() { ${PADDING} return untouched(); }`,
  };
  const reached = await routesReached(files, "import { sum } from './orders';", { hit: 'sum()', miss: '0' });
  const parsed = parse.mock.calls.map(([, text]) => text).join();
  parse.mockRestore();
  expect(reached).toEqual(['hit']);
  expect(parsed).toContain('return total()');
  expect(parsed).not.toContain('untouched');
});
