import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { InputError } from '../base/errors.ts';
import { addCheckCommand } from './check.ts';
import { addContractCommands } from './contract.ts';
import { addHookCommand } from './hook.ts';
import { addImpactCommand } from './impact.ts';
import { addRunCommands } from './run.ts';
import { addSampleCommand } from './sample.ts';

// Command files import their work lazily, so that each command loads only what it needs.
const program = new Command('ripplegate')
  .description('Finds what a change reaches, before the merge.')
  .version(version)
  .exitOverride();
addImpactCommand(program);
addCheckCommand(program);
addContractCommands(program);
addRunCommands(program);
addSampleCommand(program);
addHookCommand(program);

/** Anything but bad input and a refusal by the system is a bug, and keeps its stack. */
function fail(error: unknown): void {
  const isSystemError = error instanceof Error && 'syscall' in error;
  if (isSystemError) process.stderr.write(`ripplegate: ${error.message}. Mend that and run the command again.\n`);
  else if (error instanceof InputError) process.stderr.write(`ripplegate: ${error.message}\n`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(error);
});

/** Node ends with status 0 when it has nothing left to wait for, which must never read as a pass. */
function failUnfinished(): void {
  if (process.argv[2] !== 'hook') fail(new InputError('The command ended before its work was done. Run it again.'));
}

process.once('beforeExit', failUnfinished);
program
  .parseAsync()
  .catch(fail)
  // Once all is written, there is no need to wait while V8 takes its heap apart.
  .then(() => process.off('beforeExit', failUnfinished).once('beforeExit', () => process.exit()));
