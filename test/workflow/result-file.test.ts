import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readResult } from '../../script/workflow/result-file.ts';
import { scratchFolder } from '../support/repository.ts';

const CLEAN = 'F1:\n  quote: |\n    a: b # c\n  list: [E1, E2]\n';

function read(content) {
  const file = join(scratchFolder(), 'result.yaml');
  writeFileSync(file, content);
  return readResult(file);
}

const FORMS = {
  clean: CLEAN,
  'a BOM and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
  'a code fence': `\`\`\`yaml\n${CLEAN}\`\`\`\n`,
  'a fence between remarks': `Here it is:\n\n\`\`\`\n${CLEAN}\`\`\`\n\nDone.`,
  JSON: JSON.stringify({ F1: { quote: 'a: b # c\n', list: ['E1', 'E2'] } }, null, 2),
};

test.each(Object.entries(FORMS))('reads a result: %s', (_, content) => {
  expect(read(content).data).toEqual({ F1: { quote: 'a: b # c\n', list: ['E1', 'E2'] } });
});

test.each([
  'Safe: total is never null',
  '`total` is rounded',
  '@Transactional is gone',
  'where id = #{id}',
  '"a" is now "b"',
  '{id} is read from the path',
  '*all* rows',
  'null',
  '010',
])('keeps the unquoted text %s', (text) => {
  expect(read(`S1, S2: ${text}\nnext: x\n`).data).toEqual({ 'S1, S2': text, next: 'x' });
});

test('names the fault of a file that is no YAML', () => {
  expect(read('a: 1\na: 2\n').fault).toMatch(/not valid YAML: Map keys must be unique at line 2/);
});

test('joins loose text that runs over several lines, and keeps comments out of values', () => {
  const text = 'a: first: one\n  second\nb:   # a note: here\n  c: no   # why: because\n  d: [\n    x,\n    y\n    ]\n';
  expect(read(text).data).toEqual({ a: 'first: one second', b: { c: 'no', d: ['x', 'y'] } });
});
