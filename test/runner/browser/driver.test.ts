import { createServer } from 'node:http';
import { beforeEach, expect, test, vi } from 'vitest';
import { parseScenarios } from '../../../script/delivery/evaluation/recordings.ts';
import { listen } from '../../../script/runner/app/ports.ts';
import { transcriptOf } from '../../../script/runner/browser/recording.ts';
import { NOTE_SCENARIOS, notesApp, playIn, requireBrowser } from '../../support/browser.ts';

beforeEach((context) => void requireBrowser(context));

/** An app that serves one page. `more` may answer a request first. */
const serving = (page, more = '') => ({
  'page.html': `<!doctype html><title>Page</title>${page}`,
  'server.mjs': `import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
createServer((request, response) => {
  ${more}
  response.setHeader('content-type', 'text/html').end(readFileSync('page.html'));
}).listen(process.env.PORT, '127.0.0.1');`,
});

test('drags, selects, uploads, presses keys and answers dialogs as a person would', async () => {
  const page = `<p draggable="true" id="card">Card</p>
<section aria-label="Done" ondragover="return false" ondrop="this.append(card)">Drop here</section>
<label>Size <select><option>S<option>L</select></label> <label><input type="checkbox"> Gift</label>
<label>Code <input onkeydown="if (event.key === 'Enter') out.textContent = 'Code is ' + this.value"></label>
<label>File <input type="file" onchange="this.files[0].text().then((text) => (out.textContent = text))"></label>
<ul><li>Tea <button onclick="out.textContent = 'wrong'">Rename</button>
<li>Milk <button onclick="out.textContent = prompt('Name?')">Rename</button></ul>
<ol aria-label="Empty"></ol><a href="/next">Next</a><p id="out"></p>`;
  const [recording] = await playIn(
    serving(page),
    `all:
  - open: /
  - drag: Card
    to: region "Done"
  - see: Card
    in: region "Done"
  - select: L
    into: combobox "Size"
  - value: L
    of: Size
  - click: Gift
  - value: checked
    of: Gift
  - type: 007
    into: Code
  - press: Enter
  - see: Code is 007
  - upload: list.csv
    into: File
    body: a,b
  - see: a,b
  - click: button "Rename"
    in: listitem "Milk"
    answer: Oat milk
  - see: Oat milk
  - see: role=listitem
    count: 2
  - gone: Tea
    in: list "Empty"
  - click: button
    in: listitem "Tea"
  - see: text "wrong"
  - look: screen
  - click: link "Next"
  - url: /next
  - back
`,
  );
  expect(transcriptOf(recording)).toMatch(/^Scenario all: passed.*Dialog, accepted: Name\?/s);
});

test('reaches another origin only if the settings list it', async ({ onTestFinished }) => {
  const reached = [];
  const other = createServer((request, response) => response.end(String(reached.push(request.url))));
  const origin = `http://127.0.0.1:${await listen(other)}`;
  onTestFinished(() => other.close().closeAllConnections());
  const app = serving(
    `<img alt="" src="${origin}/image"><img alt="" src="/away"><script>new WebSocket('${origin.replace('http', 'ws')}/socket')</script>Here`,
    `if (request.url === '/away') return response.writeHead(302, { location: '${origin}/redirected' }).end();`,
  );
  const load = 'load:\n  - open: /\n  - see: Here\n  - call: GET /away\n    status: 302\n';
  const [page, opened, called] = await playIn(app, `${load}open:\n  - open: ${origin}/\ncall:\n  - call: ${origin}/\n`);
  expect(reached).toEqual([]);
  expect(transcriptOf(page)).toMatch(/passed.*Blocked request: GET \S+\/image/s);
  for (const { failure } of [opened, called]) expect(failure.seen).toContain("outside the app's origin");
  await playIn(app, load, { origins: [origin] });
  expect(reached).toEqual(expect.arrayContaining(['/image', '/redirected']));
});

test('a refused request is recorded, a 5xx fails unless it is meant, and an exception always does', async () => {
  const app = serving(
    `<button onclick="fetch('/400')">Refuse</button><button onclick="fetch('/500')">Break</button><button onclick="missing()">Throw</button>`,
    'if (/00$/.test(request.url)) return response.writeHead(Number(request.url.slice(1))).end();',
  );
  const click = (name, button, more = '') => `${name}:\n  - open: /\n  - click: ${button}\n${more}`;
  const scenarios = [
    click('refused', 'Refuse'),
    click('broken', 'Break'),
    click('meant', 'Break', '  - expectError: /500\n'),
    click('thrown', 'Throw', '  - expectError: missing\n'),
  ];
  const [refused, broken, meant, thrown] = (await playIn(app, scenarios.join(''))).map(transcriptOf);
  expect(refused).toMatch(/passed.*Failed request: GET \S+: 400/s);
  expect(broken).toMatch(/FAILED.*Seen: GET \S+: 500/s);
  expect(meant).toContain('meant: passed');
  expect(thrown).toMatch(/FAILED.*Uncaught error: ReferenceError: missing is not defined/s);
});

test('a service is evaluated with no browser, keeps its cookies, and shows its stored data', async () => {
  vi.stubEnv('RIPPLEGATE_BROWSER', '/no/browser');
  const stored = `${NOTE_SCENARIOS.count}  - data: notes.json\n    contains: '"text": "Buy milk"'\n    lacks: tea\n`;
  const [recording] = await playIn(notesApp(), stored, { data: 'cat "$QUERY"' });
  expect(recording.failure).toBeUndefined();
  const login = serving('', "return response.setHeader('set-cookie', 'user=ann').end(request.headers.cookie);");
  const [twice] = await playIn(login, 'twice:\n  - call: POST /login\n  - call: /me\n    contains: user=ann\n');
  expect(twice.failure).toBeUndefined();
  await expect(playIn(notesApp(), NOTE_SCENARIOS.add)).rejects.toThrow('There is no browser at /no/browser');
});

test.for([
  ['- open: /', 'Give each scenario as "its-name:"'],
  ['../up:\n  - look', 'is no name for a scenario'],
  ['one:\n  - tap: Add', 'Step 1 of one is not valid: it needs one of open, click'],
  ['one:\n  - look\n  - click: Add\n    into: Note', 'Step 2 of one is not valid: click takes in, nth'],
  ['one:\n  - drag: Card', 'drag needs to or by'],
  ['one:\n  - call: /\n    status:', 'status: give a whole number'],
])('bad scenarios get one clear error: %j', ([text, message]) => {
  expect(() => parseScenarios(text)).toThrow(message);
});

test('scenarios are read as models write them', () => {
  const text =
    'one:\r\n  - see: Total: 1.50\r\n  - call: POST /a\r\n    body: {"count": 2, "code": "007"}\r\n  - look:\r\n';
  expect(parseScenarios(text)[0].steps).toEqual([
    { action: 'see', value: 'Total: 1.50' },
    { action: 'call', value: 'POST /a', body: { count: 2, code: '007' } },
    { action: 'look', value: '' },
  ]);
});

test.for([
  ['lone CRs', '\n', '\r'],
  ['no-break spaces', ' ', '\u00a0'],
])('scenarios with %s are read like clean ones', ([, clean, saved]) => {
  const text = 'one:\n  - open: /\n  - type: Buy milk\n    into: textbox "Note"\n';
  expect(parseScenarios(text.replaceAll(clean, saved))).toEqual(parseScenarios(text));
});
