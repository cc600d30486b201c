import { expect, test } from 'vitest';
import { project } from '../support/contract.ts';

const FILES = {
  'a.ts': "import { say, warn } from './b';\nHERE;\n",
  'b.ts': 'export const say = console.log;\nexport const { warn } = console;\n',
};

test.each([
  [true, 'say(1)'],
  [false, 'warn(1)'],
  [true, "const key = 'log'; console[key](1)"],
  [false, "const log = 'warn'; console[log](1)"],
  [true, 'const { ...rest } = console; rest.log(1)'],
  [true, 'const io = { out: console }; io.out.log(1)'],
  [false, 'const io = { console: { log() {} } }; io.console.log(1)'],
])('console.log is found (%s) in %s', async (isFound, code) => {
  const shop = project(FILES);
  const broken = await shop.broken(shop.replace('a.ts', 'HERE', code), { constraints: { no_console_log: true } });
  expect(broken).toEqual(isFound ? ['no_console_log'] : []);
});
