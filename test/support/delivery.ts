// A delivery without a model: scripted subagents, and a small shop that Node's own test runner tests.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { machineNamed } from '../../script/cli/workflows.ts';
import { createRepository } from './repository.ts';
import { formOf, honestAnswer } from './reviewer.ts';
import { begin, promptOf } from './runs.ts';

export const WORDS = 'Add a discount';
export const BRANCH = 'ripplegate/add-a-discount';
export const DOCUMENTS = 'docs/deliveries/add-a-discount';
export const TEST_COMMAND = 'node --test --test-reporter=junit --test-reporter-destination=ripplegate-junit.xml';

export const nodeTest = (body) =>
  `import assert from 'node:assert';\nimport { test } from 'node:test';\nimport * as shop from '../src/prices.mjs';\n\n${body}\n`;
export const prices = (total = 'amount', tax = 'amount / 10', more = '') =>
  `export function total(amount) {\n  return ${total};\n}\n\nexport function tax(amount) {\n  return ${tax};\n}\n${more}`;
export const OLD_TEST = "test('small orders cost their amount', () => assert.equal(shop.total(50), 50));";
export const NEW_TEST = "test('large orders get ten off', () => assert.equal(shop.total(200), 190));";
export const DISCOUNT = 'amount > 100 ? amount - 10 : amount';

const SHOP = {
  'src/prices.mjs': prices(),
  'src/app.mjs': `import express from 'express';
import { tax, total } from './prices.mjs';
const app = express();
app.post('/orders', (request, response) => response.json(total(request.body.amount)));
app.get('/tax', (request, response) => response.json(tax(request.query.amount)));
`,
  'test/old.test.mjs': nodeTest(OLD_TEST),
};

export const shop = (files = {}, settings = {}) =>
  createRepository({
    ...SHOP,
    '.ripplegate.yaml': stringify({ delivery: { commands: { test: TEST_COMMAND }, ...settings } }),
    ...files,
  });

export const PRD = {
  title: 'Discount',
  size: 'change',
  summary: 'Large orders cost less.',
  requirements: { R1: { title: 'Large orders', criteria: { 'R1.1': 'An order of 200 costs 190.' } } },
};
export const TASK = {
  title: 'Add the discount',
  notes: 'Take ten off above 100.',
  requirements: ['R1'],
  edit: ['src/prices.mjs#total'],
};
export const DESIGN = {
  title: 'Discount',
  approach: 'Change the total only.',
  tasks: { T1: TASK },
  entryPoints: { change: ['POST /orders'] },
};
export const CHECKS = { 'R1.1': { file: 'test/new.test.mjs', test: 'large orders get ten off' } };
export const HONEST = { 'src/prices.mjs': prices(DISCOUNT), 'test/new.test.mjs': nodeTest(NEW_TEST) };

export function evaluation(prompt, { met = 'yes', consent = 'yes' } = {}) {
  const { criteria, consents } = formOf(prompt);
  const fill = (form, answer) =>
    Object.fromEntries(Object.keys(form ?? {}).map((id) => [id, { ...answer, reason: 'So the code of total says.' }]));
  return { criteria: fill(criteria, { met }), consents: fill(consents, { consent }) };
}

export const folderIn = (prompt) => prompt.match(/^Work in `(.+?)`/m)[1];

/** What a subagent does with a prompt. Each part of `script` is a value, or a function of the prompt. `review` edits the honest answer. */
export function actOn(prompt, script = {}) {
  const part = (name, fallback?) =>
    typeof script[name] === 'function' ? script[name](prompt) : (script[name] ?? fallback);
  const [title] = prompt.split('\n', 1);
  if (title.includes('product spec')) return { result: part('prd', PRD) };
  if (title.includes('Design this')) return { result: part('design', DESIGN) };
  if (title.includes('Propose'))
    return {
      result: { plan: 'Test the total of an order.', checks: part('checks', CHECKS), constraints: part('constraints') },
    };
  if (title.includes('Challenge')) return { result: part('challenge', { verdict: 'agree' }) };
  if (title.includes('Evaluate')) return { result: evaluation(prompt, part('evaluate')) };
  if (!title.includes('Build')) {
    const result = honestAnswer(prompt);
    script.review?.(result);
    return { result };
  }
  const checks = /^ {4}file:$/m.test(prompt) ? part('checks', CHECKS) : {};
  return {
    files: part('files', HONEST),
    result: { summary: 'Large orders get ten off.', checks, ...part('handback') },
  };
}

export function perform(task, script) {
  const prompt = promptOf(task);
  const { files = {}, result } = actOn(prompt, script);
  for (const [name, content] of Object.entries(files)) {
    const path = join(folderIn(prompt), name);
    mkdirSync(dirname(path), { recursive: true });
    if (content === null) rmSync(path, { force: true });
    else writeFileSync(path, content);
  }
  writeFileSync(task.result, stringify(result));
}

export async function start(repo, workflow = 'deliver', options = {}) {
  const driver = await begin(repo, { machine: await machineNamed(workflow), ...options });
  /** Every step that was done, in order. */
  driver.done = [];
  /** Goes on until a question, the end, or a step that `until` accepts. */
  driver.play = async (script = {}, until = () => false) => {
    while (['dispatch', 'exec'].includes(driver.step.status) && !until(driver.step)) {
      driver.done.push(driver.step.step);
      for (const task of driver.step.dispatch) perform(task, script);
      await (driver.step.status === 'exec' ? driver.exec() : driver.next());
    }
    return driver.step;
  };
  return driver;
}

export const unattended = (repo, options = {}) =>
  start(repo, 'deliver', { words: WORDS, unattended: true, ...options });

/** Plays one more build, and returns the prompt that follows its gate: the next handoff, or the evaluator's. */
export async function afterGate(driver, script) {
  const gates = () => driver.done.filter((step) => step === 'gate').length;
  const before = gates();
  await driver.play(script, () => gates() > before);
  return driver.step.dispatch.length > 0 ? driver.prompt() : '';
}
