import type { Command } from 'commander';
import { type ChangeOptions, changeFrom, withChangeOptions, withCommonOptions } from './options.ts';

export function addImpactCommand(program: Command): void {
  withChangeOptions(withCommonOptions(program.command('impact')))
    .description('list the entry points that a change reaches')
    .action(async (options: ChangeOptions) => {
      const [change, { analyseChange }] = await Promise.all([changeFrom(options), import('../impact/analysis.ts')]);
      const { impact } = await analyseChange(change);
      process.stdout.write(`${JSON.stringify(impact, null, 2)}\n`);
    });
}
