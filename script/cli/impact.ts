import type { Command } from 'commander';
import { type ChangeOptions, changeFrom, printReport, withChangeOptions, withReportOptions } from './options.ts';

export function addImpactCommand(program: Command): void {
  withChangeOptions(withReportOptions(program.command('impact')))
    .description('list the entry points that a change reaches')
    .action(async (options: ChangeOptions) => {
      const [change, { analyseChange }] = await Promise.all([changeFrom(options), import('../impact/analysis.ts')]);
      await printReport(options.format, (await analyseChange(change)).impact, change);
    });
}
