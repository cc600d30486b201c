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
  [false, 'a.ts', 'export function f<T>(a: T) {}', 'export function f<T extends string>(a: T) {}'],
  [false, 'a.ts', 'export const f = <T>(a: T) => a;', 'export const f = <T, U>(a: T) => a;'],
  [true, 'a.ts', 'export function f<T extends string>(a: T): T[] {}', 'export function f<U, V = 1>(a: U): U[] {}'],
  [true, 'a.ts', 'export function f(a: string): string {}', 'export function f<T extends string>(a: T): T {}'],
  [false, 'a.ts', 'export function f(a: 1 | 2, b: 1 | 2) {}', 'export function f<T extends 1>(a: T, b: T) {}'],
  [false, 'a.ts', 'export interface I { a: string }', 'export interface I<T> { a: string }'],
  [true, 'a.ts', 'export interface I { a: string }', 'export interface I<T = string> { a: T }'],
  [false, 'a.ts', 'export type A<T = string> = T[];', 'export type A<T = number> = T[];'],
  [false, 'a.ts', 'export class C<K, V> { m(k: K): V {} }', 'export class C<V, K> { m(k: K): V {} }'],
  [true, 'a.ts', 'export class C<K> { m(k: K) {} }', 'export class C<T> { m(k: T) {} }'],
  [false, 'a.ts', 'export class C<T> {}', 'export class C {}'],
  [false, 'a.ts', 'export class C extends Error {}', 'export class C {}'],
  [false, 'a.ts', 'export class C {}', 'export abstract class C {}'],
  [false, 'a.ts', 'export interface I extends A, B {}', 'export interface I extends A {}'],
  [false, 'a.ts', 'export interface I {}', 'export interface I extends A {}'],
  [false, 'a.ts', 'export interface I { a: 1 }', 'export interface I { readonly a: 1 }'],
  [false, 'a.ts', 'export function f() {}', 'export function* f() {}'],
  [false, 'A.java', 'class A<T> {}', 'class A<T, U> {}'],
  [false, 'A.java', 'class A<T> {}', 'class A<T extends Number> {}'],
  [true, 'A.java', 'class A {}', 'class A<T> {}'],
  [true, 'A.java', 'class A<T extends B & C> { T f(T a) {} }', 'class A<U extends C> { U f(U a) {} }'],
  [false, 'A.java', 'class A implements Runnable {}', 'class A {}'],
  [false, 'A.java', 'class A {}', 'final class A {}'],
  [false, 'A.java', 'record A(int a) {}', 'record A(int a, int b) {}'],
  [false, 'A.java', java('<T> void f(T a) {}'), java('<T extends Number> void f(T a) {}')],
  [true, 'A.java', java('void f(Object a) {}'), java('<T> void f(T a) {}')],
  [false, 'A.java', java('int a;'), java('final int a = 1;')],
  [false, 'A.java', java('void f(List<? extends B> a) {}'), java('void f(List<B> a) {}')],
  [false, 'a.py', 'def f[T](a: T): pass', 'def f[T: int](a: T): pass'],
  [true, 'a.py', 'def f[T: int](a: T) -> T: pass', 'def f[U](a: U) -> U: pass'],
  [false, 'a.py', 'class C[T]: pass', 'class C[T, U]: pass'],
  [false, 'a.py', 'T = TypeVar("T")\ndef f(a: T): pass', 'T = TypeVar("T", bound=int)\ndef f(a: T): pass'],
  [
    true,
    'a.py',
    'T = TypeVar("T")\nclass C(Generic[T]):\n  def m(self, a: T): pass',
    'T = TypeVar("T")\nclass C[U]:\n  def m(self, a: U): pass',
  ],
  [false, 'a.py', 'class C(ValueError): pass', 'class C(Exception): pass'],
  [false, 'a.py', '@dataclass\nclass C:\n  a: int', '@dataclass\nclass C:\n  a: int\n  b: int'],
  [true, 'a.py', '@dataclass\nclass C:\n  a: int', '@dataclass\nclass C:\n  a: int = 0\n  b: int = 1'],
  [false, 'a.py', 'class C(BaseModel):\n  a: int', 'class C(BaseModel):\n  a: str'],
  [true, 'a.py', 'def f(a: int): pass', 'def f(a: Union[int, dict[str, int]]): pass'],
  [false, 'a.py', 'def f(): return [1]', 'def f(): yield 1'],
  [false, 'a.go', go('func F[T any](a T) {}'), go('func F[T comparable](a T) {}')],
  [true, 'a.go', go('func F[T int](a T) {}'), go('func F[U ~int | string](a U) {}')],
  [false, 'a.go', go('type S struct{}'), go('type S[T any] struct{}')],
  [false, 'a.go', go('func F() {}'), go('func F[T any]() {}')],
  [true, 'a.go', go('type S[T any] []T\nfunc (s S[T]) F(a T) {}'), go('type S[U any] []U\nfunc (s S[V]) F(a V) {}')],
  [false, 'a.go', go('type ID int'), go('type ID string')],
  [false, 'a.go', go('func (t T) F() {}'), go('func (t *T) F() {}')],
  [false, 'a.go', go('type I interface { A() }'), go('type I interface { A(); io.Closer }')],
  [false, 'a.go', go('type T struct { sync.Mutex }'), go('type T struct {}')],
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
