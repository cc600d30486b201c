import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ripplegate } from '../support/repository.ts';
import { controller, ORDERS, PRICES, prices, shopRepository } from '../support/shop.ts';

const PROTECTING = { '.ripplegate.yaml': 'protected: [POST /refund]\n' };

function afterEdit(repo, path, session_id = 'one') {
  const event = {
    hook_event_name: 'PostToolUse',
    cwd: repo.root,
    session_id,
    tool_input: { file_path: join(repo.root, path) },
  };
  const { stdout, stderr } = ripplegate(['hook'], { input: JSON.stringify(event) });
  return stderr + (stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext);
}

test('tells each conversation once, with the path', () => {
  const repo = shopRepository(PROTECTING);
  expect(afterEdit(repo, PRICES)).toMatch(/POST \/refund \(certain\): RefundController.submit \(.*\) → Prices.total/);
  expect(afterEdit(repo.write({ [PRICES]: prices('amount + 6') }), PRICES)).toBe('');
  expect(afterEdit(repo, PRICES, 'two')).toContain('POST /refund');
});

test('is silent about an edit that reaches nothing protected', () => {
  const repo = shopRepository(PROTECTING).write({ [ORDERS]: controller('Order', '/order', 'return 1;') });
  expect(afterEdit(repo, ORDERS)).toBe('');
});

test('is not switched off by editing the settings', () => {
  const repo = shopRepository(PROTECTING).write({ '.ripplegate.yaml': null });
  expect(afterEdit(repo, PRICES)).toContain('POST /refund');
});

test('leaves no trace in a project that protects nothing', () => {
  const repo = shopRepository({ '.ripplegate.yaml': 'language: zh\n' });
  expect(afterEdit(repo, PRICES)).toBe('');
  expect(existsSync(join(repo.root, '.ripplegate'))).toBe(false);
});
