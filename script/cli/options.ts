import { type Command, Option } from 'commander';
import type { Assessment, Impact, Language } from '../base/results.ts';
import type { Change } from '../change/change.ts';
import { REPORT_FORMATS, type ReportFormat, renderReport } from '../report/index.ts';

export interface CommonOptions {
  repo: string;
  format: ReportFormat;
}

export interface ChangeOptions extends CommonOptions {
  base?: string;
  head?: string;
  with?: string[];
  lang?: Language;
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** `--repo` and `--format`, which every command takes. */
export function withCommonOptions(command: Command, moreFormats: readonly string[] = []): Command {
  const formats = [...new Set(['text', 'json', ...moreFormats])];
  return command
    .option('--repo <dir>', 'a folder inside the repository', '.')
    .addOption(new Option('--format <format>', 'what to print').choices(formats).default('text'));
}

/** The common options of a command that prints a report, in any of its formats. */
export function withReportOptions(command: Command): Command {
  return withCommonOptions(command, REPORT_FORMATS);
}

export async function printReport(format: ReportFormat, result: Assessment | Impact, change: Change): Promise<void> {
  const { quotableSource } = await import('../change/quotable.ts');
  const options = { language: change.settings.language, source: quotableSource(change) };
  process.stdout.write(await renderReport(format, result, options));
}

export function withChangeOptions(command: Command): Command {
  return command
    .option('--base <rev>', "default: CI's target branch, the base: setting, or the default branch")
    .option('--head <rev>', 'default: the work tree, with staged, unstaged and untracked files')
    .option('--with <dir>', 'another repository to search, at its HEAD (repeatable)', collect)
    .addOption(new Option('--lang <language>', 'the language of the report').choices(['en', 'zh']));
}

export async function changeFrom(options: ChangeOptions): Promise<Change> {
  const [{ openChange }, { Repository }] = await Promise.all([
    import('../change/change.ts'),
    import('../change/repository.ts'),
  ]);
  const repository = await Repository.open(options.repo);
  const [change] = await Promise.all([
    openChange(repository, { ...options, language: options.lang }),
    import('./cache.ts').then(({ cacheTrees }) => cacheTrees(repository)),
  ]);
  return change;
}
