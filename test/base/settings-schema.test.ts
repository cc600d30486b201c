import { expect, test } from 'vitest';
import { InputError } from '../../script/base/errors.ts';
import { parseSettings } from '../../script/base/settings-schema.ts';

const parse = (source, path = '.ripplegate.yaml') => parseSettings(source, path);

test.each([
  'protected:\n  - POST /pay/{id}\n',
  '\ufeffprotected:\r\n- "POST /pay/{id}"  # money\r\n',
  "---\nprotected: ['POST /pay/{id}']\n...\n",
  'protected: POST /pay/{id}\nexclude:\nbase: ~\nwith: null\nencoding: ""',
  '# rules\rprotected:\r  - POST /pay/{id}\r',
  'protected:\u00a0POST\u00a0/pay/{id}',
  '{"protected": ["POST /pay/{id}"]}',
])('%j protects the same route', (source) => {
  expect(parse(source)).toEqual({ protected: ['POST /pay/{id}'] });
});

test.each(['', '# nothing yet\n', '---\n'])('%j sets nothing', (source) => {
  expect(parse(source)).toEqual({});
});

test('values stay as typed, and short forms are filled in', () => {
  const source = 'base: 1.10\ndismissed: [{ id: 012e345, reason: no }]\nentryPoints: ["@Job"]\naskAboveTokens: 5000';
  expect(parse(source)).toEqual({
    base: '1.10',
    dismissed: [{ id: '012e345', reason: 'no' }],
    entryPoints: [{ annotation: 'Job', kind: 'custom' }],
    askAboveTokens: 5000,
  });
});

test.each([
  ['protect: [a]', /"protect".*the settings are base, /],
  ['- a', /expected object/],
  ['failOn: severe', /failOn: .*"high"/],
  ['encoding: klingon', /encoding: not a known encoding/],
  ['dismissed: [{ id: a }]', /dismissed\.0\.reason/],
  ['protected:\n  - *Controller.pay', /in quotes/],
  ['protected: [a]\nprotected: [b]', /unique at line 2/],
  ['protected:\n\t- a', /line 2/],
  [Buffer.from('base: main', 'utf16le').toString(), /not saved as UTF-8/],
])('%j is refused in one line', (source, cause) => {
  expect(() => parse(source)).toThrow(InputError);
  expect(() => parse(source)).toThrow(cause);
  expect(() => parse(source)).toThrow(/^\.ripplegate\.yaml is not valid: [^\n]+ Correct it and run again\.$/);
});

test('failOn in a folder is refused, since it would not be obeyed', () => {
  expect(() => parse('failOn: low', 'pay/.ripplegate.yaml')).toThrow("failOn belongs in the root's");
});
