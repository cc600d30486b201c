import type { Command } from 'commander';
import { type ReportFormat, renderReport } from '../report/index.ts';
import { type ChangeOptions, changeFrom, withChangeOptions, withCommonOptions } from './options.ts';

export function addImpactCommand(program: Command): void {
  withChangeOptions(withCommonOptions(program.command('impact'), ['markdown']))
    .description('list the entry points that a change reaches')
    .action(async (options: ChangeOptions & { format: ReportFormat }) => {
      const [change, { analyseChange }] = await Promise.all([changeFrom(options), import('../impact/analysis.ts')]);
      const { impact } = await analyseChange(change);
      process.stdout.write(await renderReport(options.format, impact, { language: change.settings.language }));
    });
}
