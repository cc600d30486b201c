// The documents are the source of truth: every phase reads them back, so that the user's edits count.
import { TEST_RUNNERS } from '../../../constants/runner.ts';
import type { Criterion, Design, DesignTask, Prd } from '../types.ts';
import { pairIn, repeated, type Section, sectionsOf } from './markdown.ts';

export interface Parsed<Value> {
  value: Value;
  faults: string[];
}

const CRITERION_ID = /^R\d+\.\d+$/;
const TASK_KEYS = ['requirements', 'sprint', 'edit', 'create', 'uses'];

export function parsePrd(text: string): Parsed<Prd> {
  const faults: string[] = [];
  const requirements = sectionsOf(text).flatMap(({ id, title, prose, items }) => {
    const isRequirement = id?.startsWith('R');
    const criteria = items.flatMap((item): Criterion[] => {
      const { key = '', value = '' } = pairIn(item) ?? {};
      if (CRITERION_ID.test(key) && key.startsWith(`${id}.`) && value) return [{ id: key, text: value }];
      if (isRequirement) faults.push(`"${item}" under ${id} needs the form "${id}.1: text"`);
      else if (CRITERION_ID.test(key))
        faults.push(`${key} is not under a heading of the form "## ${key.split('.')[0]}: title"`);
      return [];
    });
    if (!id || !isRequirement) return [];
    if (criteria.length === 0) faults.push(`${id} has no acceptance criterion`);
    return [{ id, title, text: prose, criteria }];
  });
  if (requirements.length === 0) faults.push('there is no requirement, such as "## R1: title"');
  faults.push(...repeated(requirements.flatMap(({ id, criteria }) => [id, ...criteria.map((each) => each.id)])));
  return { value: { text, requirements }, faults };
}

/** Values stand in backticks, or else are separated by commas. */
function valuesOf(sections: Section[], key: string): string[] {
  return sections
    .flatMap((section) => section.items.flatMap((item) => pairIn(item) ?? []))
    .filter((pair) => pair.key.toLowerCase() === key)
    .flatMap(({ value }) => value.match(/(?<=`)[^`,\s][^`]*(?=`(?:\W|$))/g) ?? value.split(/[,，、]/))
    .map((value) => value.trim())
    .filter(Boolean);
}

export function parseDesign(text: string): Parsed<Design> {
  const [sections, faults] = [sectionsOf(text), [] as string[]];
  const others = sections.filter(({ id }) => !id?.startsWith('T'));
  const tasks = sections.flatMap((section): DesignTask[] => {
    if (others.includes(section)) return [];
    const { id = '', title, prose, items } = section;
    const [requirements = [], [sprint = '1'] = [], edit = [], create = [], uses = []] = TASK_KEYS.map((key) =>
      valuesOf([section], key),
    );
    const notes = [prose, ...items.filter((item) => !TASK_KEYS.includes(pairIn(item)?.key.toLowerCase() ?? ''))].join(
      ' ',
    );
    if (!/^\d+$/.test(sprint)) faults.push(`the sprint of ${id} is no number`);
    return [{ id, title, notes, requirements, sprint: Number(sprint), edit, create, uses }];
  });
  const [named] = valuesOf(others, 'runner');
  const runner = TEST_RUNNERS.find((known) => known === named?.toLowerCase());
  if (named && !runner) faults.push(`the runner must be one of ${TEST_RUNNERS.join(', ')}`);
  if (tasks.length === 0) faults.push('there is no task, such as "## T1: title"');
  const [start] = valuesOf(others, 'start');
  const entryPoints = {
    change: valuesOf(others, 'change'),
    keep: valuesOf(others, 'keep'),
    avoid: valuesOf(others, 'avoid'),
  };
  return {
    value: { text, tasks, entryPoints, runner, start },
    faults: [...faults, ...repeated(tasks.map(({ id }) => id))],
  };
}
