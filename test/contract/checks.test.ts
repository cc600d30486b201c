import { beforeAll, describe, expect, test } from 'vitest';
import { project } from '../support/contract.ts';
import { LANGUAGES } from './languages.ts';

describe.each(Object.entries(LANGUAGES))('%s', (name, language) => {
  const { path, body, callee, comment } = language;
  let shop: ReturnType<typeof project>;
  beforeAll(() => {
    shop = project(language.files);
  });
  const adding = (code) => shop.insert(path, body, `${code}\n`);
  const returning = (code) => shop.replace(path, `${callee}(base)`, code);
  const under = (constraints, steps) => shop.broken(steps, { constraints });
  const harmless = () => returning(`${callee}(base + 1)`);
  const total = language.signature.replace(/\(.*/, '');

  test('template: a placeholder is a declared dependency of a fitting kind', async () => {
    expect(await shop.broken(returning(`{${callee}}(base + {RATE})`), { dependencies: [callee, 'RATE'] })).toEqual([]);
    expect(await shop.broken(returning(`{${callee}}(base + 1)`))).toEqual(['template']);
    expect(await shop.broken(returning('{RATE}(base)'), { dependencies: ['RATE'] })).toEqual(['template']);
  });

  test('context: the target is in scope and holds the expected text', async () => {
    expect(await shop.broken(harmless(), { scope: ['**/?rice.*'] })).toEqual([]);
    expect(await shop.broken(harmless(), { scope: ['docs'] })).toEqual(['context']);
    expect(await shop.broken({ ...harmless(), expect: 'other(base)' })).toEqual(['context']);
  });

  test('compile: the syntax is checked even without a compiler', async () => {
    expect(await shop.broken(returning(`${callee}(base + )) (`))).toEqual(['compile']);
  });

  test('structure: each step happens, and nothing else does', async () => {
    expect(await shop.broken(adding(`${comment}Rounded.`))).toEqual([]);
    expect(await shop.broken(shop.insert(path, body, comment))).toEqual(['structure']);
    expect(await shop.broken(returning(`${callee}(base)`))).toEqual(['structure']);
  });

  test('dependency: each is used, and resolves in its scope', async () => {
    const using = (dependency) => shop.broken(returning(`{${dependency}} + 1`), { dependencies: [dependency] });
    expect(await using('count')).toEqual([]);
    expect(await using('value')).toEqual(['dependency']);
    expect(await shop.broken(adding(`${comment}{RATE}`), { dependencies: ['RATE'] })).toEqual(['dependency']);
  });

  test('max_line_length', async () => {
    const note = adding(comment + 'x'.repeat(20));
    expect(await under({ max_line_length: 32 }, note)).toEqual([]);
    expect(await under({ max_line_length: 20 }, note)).toEqual(['max_line_length']);
    expect(
      await under({ max_line_length: 14 }, [adding(`${comment}x`), shop.replace(path, 'count * RATE', 'count')]),
    ).toEqual([]);
  });

  test.each(language.prints)('no_console_log rejects %j', async (code) => {
    expect(await under({ no_console_log: true }, adding(code))).toEqual(['no_console_log']);
  });

  test.each(language.silent)('no_console_log accepts %j', async (code) => {
    expect(await under({ no_console_log: true }, adding(code))).toEqual([]);
  });

  test('old code is not blamed, and nothing is checked unasked', async () => {
    const [old, altered] = language.oldPrint;
    const rewritten = shop.replace(path, old, `${comment}Kept.\n${old}`);
    expect(await under({ no_console_log: true }, rewritten)).toEqual([]);
    expect(await under({ no_console_log: true }, shop.replace(path, old, altered))).toEqual(['no_console_log']);
    expect(await under({ no_console_log: false }, adding(language.prints[0]))).toEqual([]);
  });

  test('must_use_typescript', async () => {
    expect(await under({ must_use_typescript: true }, harmless())).toEqual(
      name === 'typescript' ? [] : ['must_use_typescript'],
    );
  });

  test('backward_compatible', async () => {
    const signed = (signature) =>
      under({ backward_compatible: true }, shop.replace(path, language.signature, signature));
    expect(await signed(language.widened)).toEqual([]);
    expect(await signed(language.narrowed)).toEqual(['backward_compatible']);
    expect(await signed(language.signature.replace('(', 'Price('))).toEqual(['backward_compatible']);
  });

  test('no_new_dependency', async () => {
    const importing = (code) => under({ no_new_dependency: true }, shop.insert(path, language.top, code));
    expect(await importing(language.known)).toEqual([]);
    expect(await importing(language.unknown)).toEqual(['no_new_dependency']);
  });

  test('forbidden calls, imports and constructs', async () => {
    const banning = (ban, steps) => under({ forbidden: ban }, steps);
    const audit = name === 'go' ? 'Audit' : 'audit';
    expect(await banning({ in: audit, calls: [callee] }, harmless())).toEqual([]);
    expect(await banning({ in: total, calls: [callee] }, harmless())).toEqual(['forbidden']);
    expect(await banning({ in: audit, constructs: ['loop'] }, adding(language.loop))).toEqual([]);
    expect(await banning({ in: total, constructs: ['loop'] }, adding(language.loop))).toEqual(['forbidden']);
    expect(await banning({ imports: [language.module] }, shop.insert(path, language.top, language.known))).toEqual([]);
    expect(await banning({ imports: [language.module] }, shop.insert(path, language.top, language.unknown))).toEqual([
      'forbidden',
    ]);
    expect(await banning({ in: 'misspelt', calls: [callee] }, harmless())).toEqual(['forbidden']);
  });

  test('allowed_entry_points', async () => {
    expect(await under({ allowed_entry_points: ['GET /total'] }, harmless())).toEqual([]);
    expect(await under({ allowed_entry_points: [] }, harmless())).toEqual(['allowed_entry_points']);
  });

  test('covered_by_tests', async () => {
    expect(await under({ covered_by_tests: true }, harmless())).toEqual([]);
    expect(await under({ covered_by_tests: true }, shop.replace(path, 'count + 1', 'count + 2'))).toEqual([
      'covered_by_tests',
    ]);
  });
});

test.each([
  ['a.ts', 'await load();', 'load().then(use);'],
  ['a.js', 'await load().catch(use);', 'load().catch(use);'],
  ['a.py', 'await load()', 'load().add_done_callback(use)'],
])('must_use_async_await in %s', async (path, good, bad) => {
  const old = path.endsWith('.py')
    ? 'async def run():\n    wait()\n'
    : 'async function run() {\n  old().then(use);\n  wait();\n}\n';
  const shop = project({ [path]: old });
  const under = (code) =>
    shop.broken(shop.insert(path, 'wait(', `${code}\n`), { constraints: { must_use_async_await: true } });
  expect(await under(good)).toEqual([]);
  expect(await under(bad)).toEqual(['must_use_async_await']);
});
