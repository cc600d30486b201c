import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contentsOf, project } from '../support/contract.ts';
import { requireProgram } from '../support/programs.ts';
import { ROOT } from '../support/repository.ts';
import { LANGUAGES } from './languages.ts';

const SLOW = { timeout: 240_000 };
const TSCONFIG = '{ "compilerOptions": { "strict": true, "lib": ["es5"], "types": [], "skipLibCheck": true } }';

function installed(files, program) {
  const shop = project({ ...files, '.gitignore': 'node_modules\n' });
  mkdirSync(join(shop.root, 'node_modules/.bin'), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules/.bin', program), join(shop.root, 'node_modules/.bin', program));
  return shop;
}

const compiled = (shop, steps, rest = {}) => shop.apply(steps, rest, { compile: true, dryRun: true });

test.for([
  ['typescript', undefined, "round('x')", /TS2345/],
  ['javascript', undefined, 'round(base as number)', /SyntaxError/],
  ['java', 'javac', 'round("x")', /incompatible types/],
  ['python', 'python3', 'nearest(value=1, value=2)', /repeated/],
  ['go', 'go', 'round(string(base))', /cannot use/],
])('%s: only new errors count', SLOW, async ([name, program, wrong, message], context) => {
  if (program) requireProgram(context, program);
  const { files, path, callee } = LANGUAGES[name];
  const shop = name === 'typescript' ? installed({ ...files, 'tsconfig.json': TSCONFIG }, 'tsc') : project(files);
  const before = contentsOf(shop.root);
  const good = await compiled(shop, shop.replace(path, `${callee}(base)`, `${callee}(base + 1)`));
  expect(good.errors).toEqual([]);
  if (name !== 'python') expect(/Only the syntax/.test(good.notes.join())).toBe(name === 'javascript');
  const step = shop.replace(path, `${callee}(base)`, wrong);
  const { errors } = await compiled(shop, step);
  expect(errors).toMatchObject([
    { check: 'compile', file: path, line: step.target_location.line, error: expect.stringMatching(message) },
  ]);
  expect(contentsOf(shop.root)).toEqual(before);
});

test('javac does not blame new code for a library that it cannot see', SLOW, async (context) => {
  requireProgram(context, 'javac');
  const { files, path, top, body } = LANGUAGES.java;
  const shop = project(files);
  const steps = [shop.insert(path, top, 'import org.slf4j.MDC;\n'), shop.insert(path, body, 'MDC.clear();\n')];
  expect(await compiled(shop, steps)).toMatchObject({ errors: [], notes: [expect.stringContaining('libraries')] });
});

test("the project's formatter wraps a long new line, and no other", SLOW, async () => {
  const old = 'const  untidy=[1,2];\r\n\r\nexport function run(first, second) {\r\n\treturn 1;\r\n}\r\n';
  const shop = installed({ 'a.js': old }, 'biome');
  const step = shop.replace('a.js', 'return 1;', 'return Math.max(first + second, first - second);');
  const verdict = await shop.apply(step, { constraints: { max_line_length: 40 } }, { compile: true });
  expect(verdict.errors).toEqual([]);
  expect(shop.read('a.js')).toBe(old.replace('1;', 'Math.max(\r\n\t\tfirst + second,\r\n\t\tfirst - second,\r\n\t);'));
});

test.for([
  [
    'javac',
    { 'A.java': 'class A { static int f() { return 1; } }', 'B.java': 'class B { int n = A.f(); }' },
    'int f() { return 1; }',
    'long f() { return 1; }',
  ],
  [
    'go',
    {
      'a/a.go': 'package a\n\nfunc F() int { return 1 }\n',
      'b/b.go': 'package b\n\nimport "shop/a"\n\nvar N int = a.F()\n',
      'go.mod': 'module shop\n',
    },
    'F() int',
    'F() int64',
  ],
])('%s compiles the users of a declaration that changes', SLOW, async ([program, files, old, code], context) => {
  requireProgram(context, program);
  const [shop, [path, user]] = [project(files), Object.keys(files)];
  expect((await compiled(shop, shop.replace(path, old, code))).errors).toMatchObject([
    { check: 'compile', file: user },
  ]);
});
