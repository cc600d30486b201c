import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Repository } from '../../script/change/repository.ts';
import { applyPlan } from '../../script/contract/apply.ts';
import { checkPlan } from '../../script/contract/plan.ts';
import { openProject } from '../../script/contract/project.ts';
import { createRepository } from './repository.ts';

export const TASK_ID = '6f1c1a52-3d0e-4b8e-9a57-0c2f4f6b7d11';

export function stepAt(action, target_file, line, column, rest) {
  return { action, target_file, target_location: { line, column }, ...rest };
}

/** A project in which a step is placed by the text that it starts at. */
export function project(files) {
  const repo = createRepository().write(files);
  const read = (path) => readFileSync(join(repo.root, path), 'utf8');
  const step = (action, path, text, rest) => {
    if (!read(path).includes(text)) throw new Error(`${path} does not hold ${text}`);
    const lines = read(path).slice(0, read(path).indexOf(text)).split('\n');
    return stepAt(action, path, lines.length, lines.at(-1).length, rest);
  };
  const plan = (steps, rest = {}) => ({
    task_id: TASK_ID,
    intent: 'add_feature',
    scope: [steps].flat().map(({ target_file }) => target_file),
    plan_steps: [steps].flat(),
    ...rest,
  });
  async function apply(steps, rest = {}, options = {}) {
    const opened = await openProject(await Repository.open(repo.root));
    const checked = checkPlan(plan(steps, rest), opened.say);
    if (checked.issues) throw new Error(JSON.stringify(checked.issues));
    return applyPlan(opened, checked.plan, { compile: false, ...options });
  }
  return {
    ...repo,
    read,
    plan,
    apply,
    replace: (path, expect, code_template) => step('replace', path, expect, { expect, code_template }),
    insert: (path, before, code_template) => step('insert', path, before, { code_template }),
    remove: (path, expect) => step('delete', path, expect, { expect }),
    /** The rules that a plan breaks. Nothing is written. */
    async broken(steps, rest = {}, options = {}) {
      const { errors } = await apply(steps, rest, { dryRun: true, ...options });
      return [...new Set(errors.map(({ check, constraint }) => constraint ?? check))];
    },
  };
}

/** Every folder and every byte outside git's and Ripplegate's own folders. */
export function contentsOf(folder) {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !/^\.(git|ripplegate)$/.test(name));
  const contentOf = (entry, path) =>
    entry.isFile() ? readFileSync(path, 'hex') : entry.isDirectory() && contentsOf(path);
  return Object.fromEntries(entries.map((entry) => [entry.name, contentOf(entry, join(folder, entry.name))]));
}
