import { type Command, Option } from 'commander';
import { collect, withChangeOptions, withCommonOptions, withReportOptions } from './options.ts';

const actions = (): Promise<typeof import('./run-actions.ts')> => import('./run-actions.ts');

export function addRunCommands(program: Command): void {
  withChangeOptions(withCommonOptions(program.command('start <workflow> [request]')))
    .description('begin a workflow, such as analysis-diff-risk, or resume it')
    .option('--input <file>', 'a file that says what the change is meant to do; - for stdin')
    .option('--expect <pattern>', 'an entry point that is meant to change (repeatable)', collect)
    .option('--dismiss <id>', 'a finding to dismiss for this run (repeatable)', collect)
    .option('--fresh', 'take over nothing from earlier runs')
    .option('--unattended', 'ask for no approval of documents and commands')
    .option('--without <part>', 'leave out sprints, contracts or evaluator (repeatable)', collect)
    .option('--name <slug>', 'which delivery is meant; default: the latest')
    .option('--rounds <count>', 'the most rounds of design-ui, from 5 to 15', Number)
    .action(async (workflow, request, options) => (await actions()).start(workflow, request, options));
  withCommonOptions(program.command('next [run]'))
    .description('gate what has come back, and print the next step')
    .option('--ended', 'no subagent is running: dispatch again what has no result')
    .action(async (run, options) => (await actions()).next(run, options));
  withCommonOptions(program.command('exec <run>'))
    .description("do the step that runs the project's commands or writes its files")
    .addOption(new Option('--wait <seconds>', 'then print the step, while a longer command goes on').argParser(Number))
    .addOption(new Option('--worker').hideHelp())
    .action(async (run, options) => (await actions()).exec(run, options));
  withCommonOptions(program.command('answer <run> <choice>'))
    .description("give the user's answer to a run's question")
    .option('--input <file>', "a file with the user's own words; - for stdin")
    .action(async (run, choice, options) => (await actions()).answer(run, choice, options));
  withCommonOptions(program.command('drive <run>'))
    .description('play and record scenarios in the app or page that a run is evaluating')
    .option('--input <file>', 'the scenarios as YAML; - for stdin', '-')
    .action(async (run, options) => (await import('./drive.ts')).drive(run, options));
  withReportOptions(program.command('status [run]'))
    .description('show where a run stands, or its report; exits 0 only if it is finished and passed')
    .action(async (run, options) => (await actions()).status(run, options));
  withCommonOptions(program.command('clean [run]'))
    .description('remove one run, or all finished ones')
    .option('--all', 'also remove unfinished runs and stored verdicts')
    .action(async (run, options) => (await actions()).clean(run, options));
}
