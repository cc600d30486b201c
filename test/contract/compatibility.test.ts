import { expect, test } from 'vitest';
import { project } from '../support/contract.ts';

const java = (members) => `public class A { ${members} }`;
const go = (code) => `package a\n${code}\n`;
const withOptions = (members) => `interface Options { ${members} }\nexport function f(options: Options) {}`;
const PRIVATE = 'function f(a) {}\nexport const g = () => f(1);';

test.each([
  [true, 'a.ts', 'export function f(a: string) {}', 'export const f = (a: string | number, b?: number) => {};'],
  [true, 'a.ts', 'export function f() {}', 'function g() {}\nexport { g as f };'],
  [true, 'a.ts', 'export interface I { a: string }', 'export interface I { a: string; b?: number }'],
  [true, 'a.ts', 'export class C { private m() {} }', 'export class C { constructor(a = 1) {} }'],
  [true, 'a.ts', "export type T = 'a';", "export type T = 'a' | 'b';"],
  [true, 'a.js', 'export function f() {}', "export function f() { fetch('/'); }"],
  [true, 'a.js', PRIVATE, 'function f(a, b) {}\nexport const g = () => f(1, 2);'],
  [false, 'a.js', PRIVATE, 'export const g = () => f(1);'],
  [false, 'a.ts', 'export function f() {}', 'function f() {}'],
  [false, 'a.ts', 'export function f(a: string) {}', 'export function f(a: number) {}'],
  [false, 'a.ts', 'export function f(): string {}', 'export function f(): string | null {}'],
  [false, 'a.ts', 'export interface I { a: string }', 'export interface I { a: string; b: number }'],
  [false, 'a.ts', 'export class C { m(a = 1) {} }', 'export class C { m(a) {} }'],
  [false, 'a.ts', 'export default function (a) {}', 'export default function (a, b) {}'],
  [false, 'a.js', 'export function f(a, b) {}', 'export function f(b, a) {}'],
  [false, 'a.js', 'export function f() { return 1; }', 'export async function f() { return 1; }'],
  [false, 'a.js', 'function f(a) {}\nmodule.exports = { f };', 'function f(a, b) {}\nmodule.exports = { f };'],
  [false, 'a.js', 'exports.f = (a) => a;', 'exports.f = (a, b) => a;'],
  [false, 'a.ts', 'export const a = 1;', "export const a = '1';"],
  [true, 'a.ts', 'export const a = 1;', 'export const a = 2;'],
  [false, 'a.js', 'export function f() { return 1; }', "export function f() { return 'a'; }"],
  [true, 'a.js', 'export function f() { return 1; }', 'export function f(a = 1) { return a; }'],
  [false, 'a.ts', withOptions('a: 1'), withOptions('a: 1; b: 2')],
  [true, 'a.ts', withOptions('a: 1'), withOptions('a: 1; b?: 2')],
  [true, 'a.ts', withOptions('a: 1'), `export ${withOptions('a: 1')}`],
  [true, 'A.java', java('public void f(int a) {}'), java('public void f(int a, int b) {} public void f(int c) {}')],
  [false, 'A.java', java('public void f() {}'), java('void f() {}')],
  [false, 'A.java', java('public void f() {}'), java('public void f() throws Exception {}')],
  [false, 'A.java', java('int a;'), java('int a; A(int b) {}')],
  [true, 'A.java', 'interface A { }', 'interface A { default void f() {} }'],
  [false, 'A.java', 'interface A { }', 'interface A { void f(); }'],
  [true, 'a.py', 'import os\ndef _f(a): pass', 'def _f(b, c): pass'],
  [false, 'a.py', 'def f(a, b=1): pass', 'def f(a, *, b=1): pass'],
  [false, 'a.py', 'class C:\n  def m(self): pass', 'class C:\n  def m(self, a): pass'],
  [true, 'a.go', go('type T struct { A int }'), go('type T struct { A int; B int }')],
  [false, 'a.go', go('type I interface { A() }'), go('type I interface { A(); B() }')],
  [false, 'a.go', go('func (t T) F() int { return 1 }'), go('func (t T) F() (int, error) { return 1, nil }')],
])('compatible is %s in %s: %j to %j', async (isCompatible, path, before, after) => {
  const shop = project({ [path]: `${before}\n` });
  const broken = await shop.broken(shop.replace(path, before, after), { constraints: { backward_compatible: true } });
  expect(broken).toEqual(isCompatible ? [] : ['backward_compatible']);
});

test('an export can move, if it is passed on', async () => {
  const code = 'export function f(a: string) {}';
  const shop = project({ 'a.ts': `${code}\n`, 'b.ts': '\n' });
  const steps = [shop.replace('a.ts', code, "export { f } from './b';"), shop.insert('b.ts', '\n', code)];
  expect(await shop.broken(steps, { constraints: { backward_compatible: true } })).toEqual([]);
});
