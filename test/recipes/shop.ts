import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createRepository, LAUNCHER, ROOT } from '../support/repository.ts';

export const RECIPES = join(ROOT, 'docs/recipes');
export const recipe = (name) => readFileSync(join(RECIPES, name), 'utf8');

const controller = (name) => `import org.springframework.web.bind.annotation.*;
@RestController class ${name}Controller {
  private Prices prices;
  @PostMapping("/${name.toLowerCase()}") int create() { return prices.total(); }
}`;
const prices = (total) => `class Prices { int total() { return ${total}; } }`;

/** On `feature`, an edit for orders also reaches refunds, which are protected. */
export function incident(more = {}) {
  return createRepository({
    ...more,
    '.ripplegate.yaml': 'protected: POST /refund\n',
    'src/OrderController.java': controller('Order'),
    'src/RefundController.java': controller('Refund'),
    'src/Prices.java': prices(100),
  }).commit({ 'src/Prices.java': prices(90) });
}

/** What a pipeline clones: the recipes, and a launcher that leads to this checkout, so that nothing is installed. */
export function toolSource() {
  const recipes = readdirSync(RECIPES).map((name) => [`docs/recipes/${name}`, recipe(name)]);
  const launcher = `import ${JSON.stringify(pathToFileURL(LAUNCHER).href)};`;
  return createRepository({ ...Object.fromEntries(recipes), 'script/ripplegate.mjs': launcher }).root;
}

export function bash(args, cwd, env = {}) {
  const { status, stdout, stderr } = spawnSync('bash', args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  return { status, output: stdout + stderr };
}
