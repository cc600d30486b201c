import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { HookEvent } from './hooks/event.ts';

const HANDLERS: Record<string, (event: HookEvent) => Promise<object | undefined>> = {
  PreToolUse: async (event) => (await import('./hooks/permission.ts')).decidePermission(event),
  PostToolUse: async (event) => (await import('./hooks/guard.ts')).warnOfProtected(event),
  Stop: async (event) => (await import('./hooks/stop.ts')).holdConversation(event),
  SubagentStop: async (event) => (await import('./hooks/stop.ts')).holdSubagent(event),
};

export function addHookCommand(program: Command): void {
  // The launcher has already read stdin, and passes the event on as an argument.
  program.command('hook [event]', { hidden: true }).action(async (given?: string) => {
    try {
      const event: HookEvent = JSON.parse(given ?? (await text(process.stdin)));
      const reply = await HANDLERS[event.hook_event_name]?.(event);
      if (reply) process.stdout.write(`${JSON.stringify(reply)}\n`);
    } catch (error) {
      // Nothing depends on a hook, so one that fails must not hold up the host.
      process.stderr.write(`ripplegate: ${(error as Error).message}\n`);
    }
  });
}
