import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { parseDesign, parsePrd } from '../../script/delivery/documents/parse.ts';
import {
  afterGate,
  DESIGN,
  DOCUMENTS,
  PRD,
  perform,
  shop,
  start,
  TASK,
  unattended,
  WORDS,
} from '../support/delivery.ts';

const TWO = {
  ...PRD,
  requirements: { ...PRD.requirements, R2: { title: 'Tax', criteria: { 'R2.1': 'The tax on 100 is 20.' } } },
};

async function faultsOf(driver, script) {
  perform(driver.step.dispatch[0], script);
  await driver.next();
  return driver.prompt().match(/and mend this:\n(.*?)\n\n/s)[1];
}

async function designing(repo, prd = PRD) {
  const driver = await unattended(repo);
  await driver.play({ prd }, () => driver.done.includes('publish'));
  return driver;
}

test('a PRD with a criterion that cannot be checked, or a question that nobody can answer, is sent back', async () => {
  const driver = await unattended(shop());
  const vague = {
    ...PRD,
    requirements: { R1: { title: 'Orders', criteria: { 'R1.1': 'The discount works as expected.' } } },
  };
  expect(await faultsOf(driver, { prd: vague })).toContain('R1.1 cannot be checked');
  expect(await faultsOf(driver, { prd: { questions: ['How much?'] } })).toContain('Nobody can answer now');
});

test('a requirement that is dropped between phases is caught, by the designer or by hand', async () => {
  const repo = shop();
  const driver = await designing(repo, TWO);
  expect(await faultsOf(driver, {})).toBe('- R2 has no task. Every requirement needs one.');
  await driver.play(
    { design: { ...DESIGN, tasks: { T1: { ...TASK, requirements: ['R1', 'R2'] } } } },
    ({ step }) => step === 'propose',
  );
  expect(await faultsOf(driver, {})).toBe('- R2.1 has no entry under checks.');

  const path = `${DOCUMENTS}/design.md`;
  repo.write({ [path]: readFileSync(join(repo.root, path), 'utf8').replace('R1, R2', 'R1') });
  await expect(start(repo, 'dev')).rejects.toThrow('not approved');
  await expect(start(repo, 'system-design')).rejects.toThrow('R2 has no task');
});

test('a design is grounded in the code, and places each entry point that its edits reach', async () => {
  const driver = await designing(shop());
  const task = {
    ...TASK,
    edit: ['src/prices.mjs#tax', 'src/prices.mjs#rebate', 'src/cart.mjs'],
    create: ['src/app.mjs', '../out.mjs'],
  };
  const faults = await faultsOf(driver, { design: { ...DESIGN, tasks: { T1: task } } });
  for (const part of [
    'declares no rebate',
    'src/cart.mjs is not in',
    'src/app.mjs already exists',
    '../out.mjs must be',
    'narrower edit: GET /tax',
  ]) {
    expect(faults).toContain(part);
  }
  expect(await faultsOf(driver, { design: { ...DESIGN, entryPoints: { change: ['*'] } } })).toContain(
    'would match anything',
  );
});

test('a design that no person approved does not release a protected entry point', async () => {
  const repo = shop();
  repo.commit({
    '.ripplegate.yaml': `${readFileSync(join(repo.root, '.ripplegate.yaml'), 'utf8')}protected: POST /orders\n`,
  });
  expect(await afterGate(await unattended(repo, { without: ['contracts'] }), {})).toMatch(
    /reaches POST \/orders.*only a person can release/,
  );
});

test('a list of routes is read although YAML refuses its braces', async () => {
  const driver = await designing(shop());
  const rest = { ...DESIGN, entryPoints: undefined };
  writeFileSync(
    driver.step.dispatch[0].result,
    `${stringify(rest)}entryPoints:\n  change: [POST /orders, GET /orders/{id}]\n`,
  );
  await driver.next();
  await driver.play({}, ({ step }) => step === 'propose');
  expect(driver.prompt()).toContain('- Change: `POST /orders`\n- Change: `GET /orders/{id}`');
});

test("the user's edit to a document is kept when a revision arrives", async () => {
  const repo = shop();
  const driver = await start(repo, 'prd', { words: WORDS });
  await driver.play();
  await driver.answer('revise', 'Add the tax');
  repo.write({ [`${DOCUMENTS}/prd.md`]: '## R1: Mine\n- R1.1: My own criterion.\n' });
  await driver.play({ prd: TWO });
  const texts = readdirSync(join(repo.root, DOCUMENTS)).map((name) =>
    readFileSync(join(repo.root, DOCUMENTS, name), 'utf8'),
  );
  expect(texts).toEqual([expect.stringContaining('My own criterion'), expect.stringContaining('R2.1')]);
});

test('documents read the same after a formatter or a person has restyled them', () => {
  const requirements = (text) => parsePrd(text).value.requirements;
  expect(
    requirements('### **R1** – Orders\r\n\r\nBig ones.\r\n\r\n* [x] **R1.1**： An order of 200\r\n  costs 190.\r\n'),
  ).toEqual(requirements('## R1: Orders\n\n> Big ones.\n\n- R1.1: An order of 200 costs 190.\n'));
  expect(
    parseDesign('## T1: Add\n* requirements: R1，R2\n* Edit: `a.ts#b`, `app/[id]/c.ts`\n').value.tasks,
  ).toMatchObject([{ requirements: ['R1', 'R2'], edit: ['a.ts#b', 'app/[id]/c.ts'], sprint: 1 }]);
});

test('a criterion that would otherwise be overlooked is a fault', () => {
  expect(parsePrd('## R1: Orders\n- R1.1: One.\n- Also two.\n## Tax\nR2.1: Three.\n').faults).toEqual([
    '"Also two." under R1 needs the form "R1.1: text"',
    'R2.1 is not under a heading of the form "## R2: title"',
  ]);
});
