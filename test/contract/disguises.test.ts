import { expect, test } from 'vitest';
import { project } from '../support/contract.ts';

const FILES = {
  'a.ts': 'export function f(db) {\n  HERE;\n}\n',
  'A.java': 'class A {\n  void f() {\n    HERE;\n  }\n}\n',
  'a.py': 'import importlib, sys\n\ndef f():\n    HERE;\n',
  'a.go': 'package a\n\nimport (\n\t"io"\n\t"os"\n)\n\nfunc F() {\n\tHERE;\n}\n',
};
const CONSTRAINTS = {
  no_console_log: true,
  no_new_dependency: true,
  forbidden: [{ calls: ['eval', 'users.wipe', 'Thread.sleep', 'Runtime.exec'] }],
};

test.each([
  ['a.ts', 'let log; ({ log } = console); log(1)', 'no_console_log'],
  ['a.ts', '(0, eval)("1")', 'forbidden'],
  ['a.ts', '(db.users as any)!["wipe"]()', 'forbidden'],
  ['a.ts', 'const { users: all } = db; const clear = all.wipe; clear()', 'forbidden'],
  ['a.ts', 'const { orders: all } = db; all.wipe()', undefined],
  ['A.java', 'java.io.PrintStream out; out = System.out; out.println(1)', 'no_console_log'],
  ['A.java', 'java.io.PrintStream out; out = System.err; out.println(1)', undefined],
  ['A.java', '(System.out).println(1)', 'no_console_log'],
  ['A.java', 'org.joda.time.DateTime.now()', 'no_new_dependency'],
  ['A.java', 'Thread.currentThread().sleep(1)', 'forbidden'],
  ['A.java', 'var runtime = Runtime.getRuntime(); runtime.exec("ls")', 'forbidden'],
  ['A.java', 'class Worker extends Thread {} new Worker().sleep(1)', 'forbidden'],
  ['A.java', 'class Worker extends Thread { void g() { sleep(1); } }', 'forbidden'],
  ['A.java', 'java.util.concurrent.TimeUnit.valueOf("DAYS").sleep(1)', undefined],
  ['a.py', 'sys.stdout.writelines([])', 'no_console_log'],
  ['a.py', 'print(1, file=None)', 'no_console_log'],
  ['a.py', 'importlib.import_module("pendulum")', 'no_new_dependency'],
  ['a.py', 'importlib.import_module("json")', undefined],
  ['a.go', 'io.WriteString(os.Stdout, "")', 'no_console_log'],
])('in %s, %s breaks %s', async (path, code, rule) => {
  const shop = project(FILES);
  expect(await shop.broken(shop.replace(path, 'HERE', code), { constraints: CONSTRAINTS })).toEqual(rule ? [rule] : []);
});

test('a Python local does not resolve before it is assigned, unless a loop leads back', async () => {
  const shop = project(FILES);
  const broken = (code) => shop.broken(shop.replace('a.py', 'HERE', code), { dependencies: ['later'] });
  expect(await broken('a = {later}; later = 1')).toEqual(['dependency']);
  expect(await broken('for i in range(2): a = i and {later}; later = 1')).toEqual([]);
});
