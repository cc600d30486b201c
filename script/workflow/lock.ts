// A process files a claim, and holds the lock if it then sees no other. An abandoned claim is removed by its own
// name, so two processes that break the same lock cannot take each other's.
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { WORKFLOW_LIMITS } from '../../constants/workflow.ts';
import { InputError } from '../base/errors.ts';
import { isAlive, keepFresh } from './heartbeat.ts';

const WAIT = WORKFLOW_LIMITS.lockWaitSeconds * 1000;
const SOONEST_STALE = 2000;

/** A busy holder misses heartbeats, and one in a sandbox seems dead, so it takes both signs to break a lock soon. */
function isAbandoned(claims: string, name: string): boolean {
  const age = Date.now() - (statSync(join(claims, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
  return age > (isAlive(Number.parseInt(name, 10)) ? WAIT : SOONEST_STALE);
}

function hasRival(claims: string, own: string): boolean {
  const rivals = readdirSync(claims).filter((name) => name !== own);
  const abandoned = rivals.filter((name) => isAbandoned(claims, name));
  for (const name of abandoned) rmSync(join(claims, name), { force: true });
  return rivals.length > abandoned.length;
}

export async function withLock<Value>(folder: string, work: () => Promise<Value>): Promise<Value> {
  const [claims, own] = [join(folder, 'claims'), `${process.pid}-${Math.random().toString(36).slice(2)}`];
  mkdirSync(claims, { recursive: true });
  for (const deadline = Date.now() + WAIT; Date.now() < deadline; await sleep(10 + Math.random() * 40)) {
    if (hasRival(claims, own)) continue;
    writeFileSync(join(claims, own), '');
    const heartbeat = keepFresh(join(claims, own));
    try {
      if (!hasRival(claims, own)) return await work();
    } finally {
      clearInterval(heartbeat);
      rmSync(join(claims, own), { force: true });
    }
  }
  throw new InputError(`Another process holds ${folder}. Wait for it to end, and run the command again.`);
}
