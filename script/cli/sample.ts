import type { Command } from 'commander';
import { type CommonOptions, changeFrom, printReport, withReportOptions } from './options.ts';

export function addSampleCommand(program: Command): void {
  withReportOptions(program.command('sample'))
    .description('check a change to a small sample shop')
    .argument('[folder]', 'a new folder in which to keep the shop, to try the other commands on it')
    .action(async (folder: string | undefined, options: CommonOptions) => {
      const [{ createSample, SAMPLE_INTENT }, { checkChange }] = await Promise.all([
        import('./sample-repository.ts'),
        import('../check/check.ts'),
      ]);
      const change = await changeFrom({ ...options, repo: createSample(folder), base: 'main' });
      process.stderr.write(`The sample's author added a shipping fee, meant for ${SAMPLE_INTENT} alone.\n`);
      process.stderr.write(`$ ripplegate check --expect "${SAMPLE_INTENT}"\n\n`);
      await printReport(options.format, await checkChange(change, { expect: [SAMPLE_INTENT] }), change);
    });
}
