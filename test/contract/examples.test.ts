// The worked examples of docs/contracts.md, through the command line.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contentsOf, project } from '../support/contract.ts';
import { ROOT } from '../support/repository.ts';

function example(name) {
  const shop = project({});
  cpSync(join(ROOT, 'docs/contracts', name), shop.root, { recursive: true });
  return shop;
}

test.each([
  [
    'time-zone',
    'date.ts',
    "(date: Date, timeZone?: string): string {\n  return date.toLocaleDateString('en-GB', { timeZone });",
    ['timeZone?', 'timeZone'],
    'backward_compatible',
  ],
  [
    'time-out',
    'api.ts',
    '  const signal = AbortSignal.timeout(TIME_OUT_MS);\n  const response = await',
    ['signal });', 'signal }).then(check);'],
    'must_use_async_await',
  ],
  [
    'token-refresh',
    'use-auth.ts',
    '=> {\n      setToken(await refreshToken());\n    };',
    ['{refreshToken}());', "{refreshToken}(fetch('/')));"],
    'forbidden',
  ],
])(
  '%s',
  (name, file, edited, [good, bad], constraint) => {
    const shop = example(name);
    shop.write({ 'bad.yaml': shop.read('plan.yaml').replace(good, bad) });
    const before = contentsOf(shop.root);
    const rejected = shop.run('contract', 'apply', 'bad.yaml', '--no-compile', '--format', 'json');
    expect(rejected.status).toBe(1);
    expect(rejected.json()).toMatchObject({ status: 'rejected', errors: [{ check: 'constraint', constraint, file }] });
    expect(shop.run('contract', 'apply', 'plan.yaml', '--no-compile').status).toBe(0);
    expect(shop.read(file)).toContain(edited);
    expect(shop.run('contract', 'undo').status).toBe(0);
    expect(contentsOf(shop.root)).toEqual(before);
  },
  60_000,
);
