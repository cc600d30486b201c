import { type Command, Option } from 'commander';
import { CHECK_MESSAGES } from '../../constants/messages/check.ts';
import { SEVERITIES } from '../base/results.ts';
import type { CheckRequest } from '../check/check.ts';
import { matches } from '../check/patterns.ts';
import {
  type ChangeOptions,
  changeFrom,
  collect,
  printReport,
  withChangeOptions,
  withReportOptions,
} from './options.ts';

export function addCheckCommand(program: Command): void {
  withChangeOptions(withReportOptions(program.command('check')))
    .description('the merge gate: exits 1 if a finding blocks the change')
    .option(
      '--expect <pattern>',
      'entry points meant to change, as "POST /order/*" or "Orders.*" (repeatable)',
      collect,
    )
    .option('--dismiss <id>', 'a finding that is not to block this change (repeatable)', collect)
    .addOption(
      new Option(
        '--fail-on <severity>',
        'the lowest severity that blocks; default: the failOn setting, or high',
      ).choices(SEVERITIES),
    )
    .action(check);
}

async function check(options: ChangeOptions & CheckRequest): Promise<void> {
  const [change, { checkChange }] = await Promise.all([changeFrom(options), import('../check/check.ts')]);
  const assessment = await checkChange(change, options);
  await printReport(options.format, assessment, change);
  const { entryPoints, findings, expected, verdict } = assessment;
  const say = CHECK_MESSAGES[change.settings.language];
  const notes = [
    ...expected.filter((pattern) => !entryPoints.some((entry) => matches(pattern, entry))).map(say.unusedExpectation),
    ...(options.dismiss ?? []).filter((id) => !findings.some((finding) => finding.id === id)).map(say.unusedDismissal),
  ];
  for (const note of notes) process.stderr.write(`ripplegate: ${note}\n`);
  process.exitCode = verdict === 'pass' ? 0 : 1;
}
