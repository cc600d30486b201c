import { stripVTControlCharacters } from 'node:util';
import { type Command, Option } from 'commander';
import type { Language } from '../base/results.ts';
import type { ApplyOptions } from '../contract/apply.ts';
import type { Project } from '../contract/project.ts';
import { type CommonOptions, withCommonOptions } from './options.ts';

type Options = CommonOptions & ApplyOptions & { lang?: Language };

export function addContractCommands(program: Command): void {
  const contract = program.command('contract').description('edits that are written only if they meet their plan');
  const subcommand = (usage: string): Command =>
    withCommonOptions(contract.command(usage)).addOption(
      new Option('--lang <language>', 'the language of the messages').choices(['en', 'zh']),
    );
  subcommand('apply <plan>')
    .description('check a plan (JSON or YAML; - for stdin), and write its edit if it is accepted')
    .option('--dry-run', 'judge and show the edit, and write nothing')
    .option('--no-compile', "check only the syntax, without the project's compiler and formatter")
    .action(apply);
  subcommand('undo [task_id]').description("take back a plan's edit; default: the latest").action(undo);
}

async function projectFrom({ repo, lang }: Options): Promise<Project> {
  const [{ Repository }, { openProject }] = await Promise.all([
    import('../change/repository.ts'),
    import('../contract/project.ts'),
  ]);
  return openProject(await Repository.open(repo), lang);
}

function print({ format }: Options, result: object, paragraphs: string[]): void {
  const text = stripVTControlCharacters(paragraphs.filter(Boolean).join('\n\n'));
  process.stdout.write(`${format === 'json' ? JSON.stringify(result, null, 2) : text}\n`);
}

async function apply(path: string, options: Options): Promise<void> {
  const [project, { readPlan }, { applyPlan, rejection }, { describeErrors, headline }] = await Promise.all([
    projectFrom(options),
    import('../contract/plan-file.ts'),
    import('../contract/apply.ts'),
    import('../contract/view.ts'),
  ]);
  const read = await readPlan(path, project.say);
  const verdict = 'plan' in read ? await applyPlan(project, read.plan, options) : rejection(read.faults, project.say);
  const { diff, errors, notes, next, status } = verdict;
  print(options, verdict, [headline(verdict, project.say), diff, ...describeErrors(errors), notes.join('\n'), next]);
  process.exitCode = status === 'accepted' ? 0 : 1;
}

async function undo(taskId: string | undefined, options: Options): Promise<void> {
  const [{ repository, say }, { undoEdit }] = await Promise.all([projectFrom(options), import('../contract/disk.ts')]);
  const files = await undoEdit(repository, taskId);
  print(options, { status: 'undone', files }, [say.undone(files.join(', '))]);
}
