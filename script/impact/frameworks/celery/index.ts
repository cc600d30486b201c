// Celery's tasks, and those of the queues that follow its pattern: Dramatiq, Huey and RQ.
import type { EntryFact, Link, Seed } from '../../analyser.ts';
import { inherits } from '../../languages/python/classes.ts';
import { valuesOf } from '../../languages/python/expressions.ts';
import { isPython, moduleOf, PYTHON_FILES } from '../../languages/python/module.ts';
import { argumentOf, decoratorsOf, lastName, receiverOf } from '../../languages/python/nodes.ts';
import { libraryNamesOf, textOf } from '../../languages/python/origins.ts';
import { callersOf } from '../../languages/python/uses.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import type { Wiring } from '../../languages/shared/uses.ts';
import type { SyntaxNode } from '../../syntax.ts';

const DECORATOR = /^(shared_task|task|db_task|actor|job)$/;
const LIBRARY = /celery|dramatiq|huey|rq\b/i;
const ENQUEUES = /^(delay|delay_on_commit|apply_async|s|si|signature|send|send_with_options)$/;

/** The name under which the broker knows the task. */
function taskNameOf(definition: Definition): string | undefined {
  const { file, name, node, parent } = definition;
  const decorator = decoratorsOf(node).find((each) => {
    const libraries = DECORATOR.test(lastName(each)) ? libraryNamesOf(each) : undefined;
    return libraries && (libraries.length === 0 || libraries.some((library) => LIBRARY.test(library)));
  });
  const isRun = name === 'run' && parent?.kind === 'type' && inherits(parent, /^celery\b.*Task$/);
  if (!decorator && !isRun) return undefined;
  const folders = file.path.replace(/(\/__init__)?\.py$/, '').split('/');
  const isPackage = (depth: number): boolean =>
    !!file.codebase.file(`${folders.slice(0, depth + 1).join('/')}/__init__.py`, file.repo);
  const module = folders.slice(
    Math.max(
      folders.findIndex((_, depth) => isPackage(depth)),
      0,
    ),
  );
  return textOf(decorator && argumentOf(decorator, 'name')) ?? [...module, isRun ? parent.name : name].join('.');
}

/** The places where a string spells the task's name. */
function mentionsOf(task: string, { file }: Definition): SyntaxNode[] {
  return file.codebase
    .search(PYTHON_FILES, task.replace(/.*\W/, ''))
    .flatMap((each) =>
      [...each.text.matchAll(/(['"])([\w.:-]+)\1/g)]
        .filter((match) => match[2] === task)
        .map(({ index }) => moduleOf(each).root.at(index).parent as SyntaxNode),
    );
}

function isInBeatSchedule({ parent }: SyntaxNode): boolean {
  return parent?.type === 'pair' && textOf(parent.field('key')) === 'task';
}

/** `sender.add_periodic_task(60, report.s())` */
function isAddedAsPeriodic(node: SyntaxNode): boolean {
  return !!node.above((outer) => outer.type === 'call' && lastName(outer) === 'add_periodic_task');
}

/** The tasks that the changed lines enqueue: what they receive may differ. */
function linksToEnqueued({ lines }: Seed, sender: Definition): Link[] {
  if (!/\.(delay|apply_async|si?|send|signature)\w*\(/.test(sender.node.text)) return [];
  return sender.node
    .descendants()
    .filter((node) => node.type === 'call' && ENQUEUES.test(lastName(node)))
    .flatMap((call) => {
      const isTouched = lines.some((line) => call.line <= line && line <= call.endLine);
      const tasks = valuesOf(receiverOf(call)).flatMap((value) =>
        value.kind === 'function' && taskNameOf(value.definition) ? [value.definition] : [],
      );
      return tasks.map((to): Link => ({ to, link: 'message', confidence: isTouched ? 'likely' : 'possible' }));
    });
}

export const celery: Wiring = {
  entryPoints(declaration): EntryFact[] {
    const task = isPython(declaration) && taskNameOf(declaration);
    if (!task) return [];
    const isScheduled =
      mentionsOf(task, declaration).some(isInBeatSchedule) ||
      callersOf(declaration).some(({ node }) => isAddedAsPeriodic(node));
    return [{ kind: isScheduled ? 'schedule' : 'message', labels: [task] }];
  },

  linksFrom: (declaration, seed) =>
    seed && isPython(declaration) && declaration.kind !== 'type' ? linksToEnqueued(seed, declaration) : [],

  /** Enqueuing does not run the task, though the sender may wait for its result. */
  rewire({ node, to }, used): Link[] | undefined {
    if (!isPython(used) || !taskNameOf(used)) return undefined;
    if (isAddedAsPeriodic(node)) return [];
    if (node.type === 'string')
      return isInBeatSchedule(node) ? [] : [{ to, link: 'message', confidence: 'possible', line: node.line }];
    const isEnqueued = node.role === 'object' && ENQUEUES.test(lastName(node.parent));
    return isEnqueued ? [{ to, link: 'message', confidence: 'possible', line: node.line }] : undefined;
  },
};
