#!/usr/bin/env node
// Runs script/cli/main.ts from a cached bundle, which starts several times faster than tsx.
import { createRequire } from 'node:module';

// require() skips the ES module facades of the built-ins, which load their lazy parts.
const require = createRequire(import.meta.url);
const fs = require('node:fs');
const os = require('node:os');
const { dirname, join, resolve } = require('node:path');
const { fileURLToPath, pathToFileURL } = require('node:url');

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const isHook = process.argv[2] === 'hook';
// Windows would otherwise run a git.exe that the analysed repository holds.
process.env.NoDefaultCurrentDirectoryInExePath = '1';
const LEARNING_RUNS = 6;
const V8_FLAGS = [
  // An analysis keeps most of what it allocates, so a young generation that grows at once is collected less often.
  '--semi-space-growth-factor=16',
  // A run is over before thorough optimisation pays.
  '--max-inlined-bytecode-size-cumulative=100',
  `--wasm-tiering-budget=${process.argv[2] === 'contract' ? 2e9 : 2e8}`,
  ...(process.version.startsWith('v20.') ? ['--interrupt-budget=300000'] : []),
  // Most patterns run on whole files, so interpreting them first is a loss.
  '--no-regexp-tier-up',
];

const crc32 = (data) => require('node:zlib').crc32(data);
const hash = (text) => crc32(text).toString(36);

/** Differs after any edit. The change time is used because tools preserve modification times. */
function stamp(path) {
  const stat = fs.statSync(path);
  if (!stat.isDirectory()) return `${stat.size}:${stat.ctimeMs}`;
  return fs.readdirSync(path).map((name) => name + stamp(`${path}/${name}`));
}

/** The plugin's own folder, unless that is read-only, as in the host's sandbox. */
function writableHome() {
  const userCache = process.env.XDG_CACHE_HOME ?? process.env.LOCALAPPDATA ?? join(os.homedir(), '.cache');
  const spareHomes = [process.env.CLAUDE_PLUGIN_DATA, join(userCache, 'ripplegate')].filter(Boolean);
  for (const home of [root, ...spareHomes.map((spare) => join(spare, hash(root)))]) {
    try {
      if (home !== root) fs.mkdirSync(home, { recursive: true });
      fs.accessSync(home, fs.constants.W_OK);
      return home;
    } catch {}
  }
  // Nothing that another user could have prepared is loaded from the shared temporary folder.
  const home = fs.mkdtempSync(join(os.tmpdir(), 'ripplegate-'));
  process.once('exit', () => fs.rmSync(home, { recursive: true, force: true }));
  return home;
}

function hasDependencies(folder) {
  const searched = createRequire(join(folder, 'package.json')).resolve.paths('dependency');
  return Object.entries(require('../package.json').dependencies).every(([name, version]) => {
    const manifest = searched.map((modules) => join(modules, name, 'package.json')).find(fs.existsSync);
    return manifest && JSON.parse(fs.readFileSync(manifest, 'utf8')).version === version;
  });
}

function installDependencies(home) {
  process.stderr.write('ripplegate: installing dependencies (first use only)\n');
  for (const name of home === root ? [] : ['package.json', 'package-lock.json']) {
    if (fs.existsSync(join(root, name))) fs.writeFileSync(join(home, name), fs.readFileSync(join(root, name)));
  }
  // In a developer's checkout, leaving the development tools out would uninstall them.
  const tools = fs.existsSync(join(home, 'node_modules/vitest')) ? '--include=dev' : '--omit=dev';
  const command = `npm install ${tools} --ignore-scripts --no-audit --no-fund --no-save`;
  const { status } = require('node:child_process').spawnSync(command, { cwd: home, shell: true, stdio: [0, 2, 2] });
  if (status === 0) return;
  process.stderr.write(`ripplegate: the dependencies could not be installed. Run "${command}" in ${home}\n`);
  // The host takes a hook's exit status 2 for an order to block.
  process.exit(isHook ? 1 : 2);
}

function build(home, bundle) {
  const dependencyHome = hasDependencies(root) ? root : home;
  if (!hasDependencies(dependencyHome)) installDependencies(home);
  const cache = dirname(bundle);
  fs.mkdirSync(cache, { recursive: true });
  const draft = fs.mkdtempSync(join(cache, 'draft-'));
  const requireDependency = createRequire(join(dependencyHome, 'package.json'));
  requireDependency('esbuild').buildSync({
    absWorkingDir: root,
    entryPoints: ['script/cli/main.ts'],
    nodePaths: [join(dependencyHome, 'node_modules')],
    outfile: join(draft, 'main.cjs'),
    bundle: true,
    minifyWhitespace: true,
    lineLimit: 200,
    // Its ES module declares a `require` of its own, which would hide the bundle's.
    alias: { 'web-tree-sitter': requireDependency.resolve('web-tree-sitter') },
    format: 'cjs',
    supported: { 'dynamic-import': false },
    platform: 'node',
    banner: { js: "(function(require,__filename,__dirname,__url){'use strict';" },
    footer: { js: '})' },
    define: { BUNDLED_FROM: JSON.stringify({ root, dependencyHome, build: bundle }), 'import.meta.url': '__url' },
  });
  // Node reads UTF-16 several times faster than UTF-8 that is not all ASCII.
  fs.writeFileSync(join(draft, 'main.utf16'), fs.readFileSync(join(draft, 'main.cjs'), 'utf8'), 'utf16le');
  try {
    fs.renameSync(draft, bundle);
  } catch (error) {
    // Another process built the same bundle first.
    if (!fs.existsSync(bundle)) throw error;
    fs.rmSync(draft, { recursive: true });
  }
  // A process that is just starting may yet load an older bundle.
  const anHourAgo = Date.now() - 3_600_000;
  for (const old of fs.readdirSync(cache).map((name) => join(cache, name))) {
    if (fs.statSync(old, { throwIfNoEntry: false })?.mtimeMs < anHourAgo)
      fs.rmSync(old, { recursive: true, force: true });
  }
}

/** Compiling the code takes longer than most answers, so V8 keeps what a command's first few runs compiled. */
function run(bundle) {
  const { Script } = require('node:vm');
  // After a change of flags, Node's own modules would have to be compiled anew.
  for (const name of ['child_process', 'crypto', 'timers/promises', 'tty']) require(`node:${name}`);
  require('node:v8').setFlagsFromString(V8_FLAGS.join(' '));
  const path = join(bundle, 'main.cjs');
  const compiled = join(bundle, hash(process.version + process.argv[2]));
  const kept = fs.existsSync(compiled) ? fs.readFileSync(compiled) : Buffer.alloc(0);
  // V8 does not check the data, so its first bytes hold a checksum and the number of runs.
  const isIntact = kept.length > 8 && kept.readUInt32LE(0) === crc32(kept.subarray(4));
  const options = { filename: path, cachedData: isIntact ? kept.subarray(8) : undefined };
  const script = new Script(fs.readFileSync(join(bundle, 'main.utf16'), 'utf16le'), options);
  const runs = script.cachedDataRejected === false ? kept.readUInt32LE(4) : 0;
  process.once('exit', () => {
    if (runs >= LEARNING_RUNS) return;
    const data = Buffer.concat([Buffer.alloc(8), script.createCachedData()]);
    data.writeUInt32LE(runs + 1, 4);
    data.writeUInt32LE(crc32(data.subarray(4)), 0);
    // A read-only or full disk only costs speed.
    try {
      fs.writeFileSync(compiled, data);
    } catch {}
  });
  script.runInThisContext()(createRequire(path), path, bundle, pathToFileURL(path).href);
}

function drivesRun(folder, conversation) {
  if (fs.existsSync(join(folder, '.ripplegate/owners', conversation))) return true;
  return dirname(folder) !== folder && drivesRun(dirname(folder), conversation);
}

function protectsEntryPoints(folder) {
  const search = ['-c', 'core.fsmonitor=false', 'grep', '--cached', '-q', 'protected', '--', ':/*.ripplegate.yaml'];
  return require('node:child_process').spawnSync('git', search, { cwd: folder }).status === 0;
}

/** Hooks fire on most tool calls of every project, so the usual answer is given without the bundle. */
function hookHasWork(text) {
  try {
    const { hook_event_name: name, tool_input: input, cwd, session_id: conversation } = JSON.parse(text);
    if (name === 'PostToolUse') return protectsEntryPoints(dirname(resolve(cwd, input.file_path)));
    if (name !== 'PreToolUse') return conversation !== '' && drivesRun(cwd, conversation);
    return /\.ripplegate[\\/]|ripplegate\.mjs/i.test(input.command ?? resolve(cwd, input.file_path ?? input.path));
  } catch {
    return false;
  }
}

if (isHook) {
  const event = await require('node:stream/consumers').text(process.stdin);
  if (!hookHasWork(event)) process.exit(0);
  process.argv.push(event);
}

const version = hash(root + ['package.json', 'script', 'constants'].map((name) => stamp(join(root, name))));
const bundleIn = (home) => join(home, 'node_modules/.cache/ripplegate', version);
const home = fs.existsSync(bundleIn(root)) ? root : writableHome();
if (!fs.existsSync(bundleIn(home))) build(home, bundleIn(home));
run(bundleIn(home));
