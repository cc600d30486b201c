import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { WORKFLOW_LIMITS } from '../../constants/workflow.ts';
import { InputError } from '../base/errors.ts';

const WAIT = WORKFLOW_LIMITS.lockWaitSeconds * 1000;
const SOONEST_STALE = 2000;

export function isAlive(holderFile: string): boolean {
  try {
    const id = Number(readFileSync(holderFile, 'utf8'));
    return id > 0 && process.kill(id, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export async function withLock<Value>(folder: string, work: () => Promise<Value>): Promise<Value> {
  const [lockfilePath, holderFile] = [join(folder, 'lock'), join(folder, 'lock-holder')];
  for (const deadline = Date.now() + WAIT; Date.now() < deadline; await sleep(10 + Math.random() * 40)) {
    // A busy holder cannot refresh its lock, so only that of a dead process goes stale soon.
    const stale = existsSync(lockfilePath) && !isAlive(holderFile) ? SOONEST_STALE : WAIT;
    const release = await lock(folder, { lockfilePath, stale, update: 1000 }).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ELOCKED') throw new InputError(`Cannot lock ${folder}: ${error.message}.`);
    });
    if (!release) continue;
    try {
      writeFileSync(holderFile, String(process.pid));
      return await work();
    } finally {
      await release();
    }
  }
  throw new InputError(`Another process holds ${lockfilePath}. Wait for it to end, and run the command again.`);
}
