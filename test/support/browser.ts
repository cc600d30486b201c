// A small notes app that can be given one fault at a time, and scenarios that use it.
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { parseScenarios, record } from '../../script/delivery/evaluation/recordings.ts';
import { startApp } from '../../script/runner/app/app.ts';
import { requireProgram } from './programs.ts';
import { createRepository, scratchFolder } from './repository.ts';

export const requireBrowser = (context) => requireProgram(context, 'chromium', 'chromium-browser', 'google-chrome');

export function notesApp(fault?) {
  const unless = (name, code, broken = '') => (fault === name ? broken : code);
  const routes = [
    "['GET', /^.api.notes.count$/, () => [200, { count: load().length }]]",
    "['GET', /^.api.notes.(\\w+)$/, (id) => (load()[id] ? [200, load()[id]] : [404, { error: 'No such note' }])]",
  ];
  return {
    'notes.mjs': 'export const withNote = (notes, text) => [...notes, { id: notes.length, text }];\n',
    'server.mjs': `import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { withNote } from './notes.mjs';
const load = () => (existsSync('notes.json') ? JSON.parse(readFileSync('notes.json', 'utf8')) : []);
const add = ({ text }) => {
  const notes = withNote(load(), text);
  ${unless('lost on reload', "writeFileSync('notes.json', JSON.stringify(notes));")}
  return [201, notes.at(-1)];
};
const routes = [
  ${(fault === 'shadowed route' ? routes.reverse() : routes).join(',\n  ')},
  ['GET', /^.api.notes$/, () => [200, load()]],
  ['POST', /^.api.notes$/, async (_, request) => add(await json(request))],
];
createServer(async (request, response) => {
  if (request.url === '/') return response.setHeader('content-type', 'text/html').end(readFileSync('page.html'));
  const route = routes.find(([verb, path]) => verb === request.method && path.test(request.url));
  const [status, body] = route ? await route[2](route[1].exec(request.url)[1], request) : [404, {}];
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}).listen(process.env.PORT, '127.0.0.1');
`,
    'page.html': `<!doctype html><title>Notes</title>
<label>Note <input id="text"></label> <button id="add">${unless('renamed button', 'Add', 'Save')}</button>
<label>Search <input id="search"></label>
<ul id="list" aria-label="Notes"></ul>
<script type="module">
const [text, add, search, list] = ['text', 'add', 'search', 'list'].map((id) => document.getElementById(id));
const show = (note) => list.append(Object.assign(document.createElement('li'), { textContent: note.text }));
const save = async () => show(await (await fetch('/api/notes', { method: 'POST', body: JSON.stringify({ text: text.value }) })).json());
${unless('dead button', 'add.onclick = save;')}
${unless('display only', 'search.oninput = () => { for (const item of list.children) item.hidden = !item.textContent.includes(search.value); };')}
(await (await fetch('/api/notes')).json()).forEach(show);
${unless('console error', '', "console.error('The theme is missing');")}
</script>
`,
  };
}

export const NOTE_SCENARIOS = {
  add: `add:
  - open: /
  - type: Buy milk
    into: textbox "Note"
  - click: button "Add"
  - see: Buy milk
    in: list "Notes"
  - reload
  - see: listitem "Buy milk"
  - look
`,
  search: `search:
  - call: POST /api/notes
    body: {"text": "Buy milk"}
  - call: POST /api/notes
    body: {"text": "Call home"}
  - open: /
  - type: Call
    into: Search
  - see: Call home
  - gone: Buy milk
`,
  count: `count:
  - call: POST /api/notes
    body: {"text": "Buy milk"}
    status: 201
    save: {note: id}
  - restart
  - call: GET /api/notes/\${note}
    json: {"text": "Buy milk"}
  - call: GET /api/notes/count
    json: {"count": 1}
`,
};

/** Each scenario starts the app without the data of the one before. */
export function playIn(files, scenarios, options = {}) {
  const repo = createRepository(files);
  const start = (logPrefix) => {
    repo.git('clean', '--force');
    return startApp({ start: 'node server.mjs', cwd: repo.root, logPrefix, ...options });
  };
  return record({ start, options: { waitSeconds: 3, ...options } }, parseScenarios(scenarios), scratchFolder());
}

/** The command lines of the live processes that run in a folder, or name it. */
export function processesOf(folder) {
  return (existsSync('/proc') ? readdirSync('/proc') : []).flatMap((id) => {
    try {
      const line = readFileSync(`/proc/${id}/cmdline`, 'utf8');
      return line && (readlinkSync(`/proc/${id}/cwd`).startsWith(folder) || line.includes(folder)) ? [line] : [];
    } catch {
      return [];
    }
  });
}
