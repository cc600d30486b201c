import { setTimeout as sleep } from 'node:timers/promises';
import { APP_LIMITS } from '../../../constants/browser.ts';
import { InputError } from '../../base/errors.ts';
import { logTail, readLog } from '../log.ts';
import { type Ending, runProcess, type Started, startProcess } from '../process.ts';
import { freePort, isTaken, portOf } from './ports.ts';
import { AppFailure, type Site } from './site.ts';

export interface AppOptions {
  /** A shell line that serves the app on `$PORT`. */
  start: string;
  cwd: string;
  /** Logs are named by this path and what was run. */
  logPrefix: string;
  /** For an app that does not take its port from `$PORT`, or lies under a path. */
  url?: string;
  /** A path that answers with success once the app is ready. */
  ready?: string;
  readySeconds?: number;
  /** Prints stored data. It finds what was asked for in `$QUERY`. */
  data?: string;
  /** Empties a store that lies outside the project's folder. */
  reset?: string;
}

const STILL_STARTING = [502, 503, 504];
const RELEASE_MILLISECONDS = 2000;

const endingText = ({ exitCode }: Ending): string => `The app ended with exit status ${exitCode ?? 'none (killed)'}.`;

class App implements Site {
  private process?: Started;
  private ending?: Ending;
  private starts = 0;

  constructor(
    private readonly options: AppOptions,
    readonly url: string,
  ) {}

  private get log(): string {
    return `${this.options.logPrefix}-app-${this.starts}.log`;
  }

  private get env(): NodeJS.ProcessEnv {
    const port = String(portOf(new URL(this.url)));
    return { PORT: port, SERVER_PORT: port, BROWSER: 'none' };
  }

  async restart(): Promise<void> {
    await this.stop();
    // Whatever answered there would be judged in place of this app.
    if (await isTaken(new URL(this.url))) {
      const cure = 'Stop what listens there, or put $PORT in app.url so that a free port is chosen';
      throw new InputError(`The port of ${this.url} is taken. ${cure}.`);
    }
    const { start: command, cwd, readySeconds = APP_LIMITS.readySeconds } = this.options;
    this.starts++;
    this.ending = undefined;
    const seconds = readySeconds + APP_LIMITS.scenarioSeconds;
    this.process = startProcess({ command, cwd, log: this.log, seconds, env: this.env });
    this.process.ended.then(
      (ending) => (this.ending = ending),
      () => (this.ending = { timedOut: false }),
    );
    const fault = await this.awaitReady(readySeconds);
    if (!fault) return;
    await this.stop();
    throw new AppFailure(this.withLog(fault));
  }

  data(query: string): Promise<string> {
    if (!this.options.data) throw new AppFailure('The project has no data command. Use restart, and look again.');
    return this.run('data', this.options.data, { QUERY: query });
  }

  crash(): string | undefined {
    return this.ending && this.withLog(endingText(this.ending));
  }

  async stop(): Promise<void> {
    if (!this.process) return;
    await this.process.stop();
    // A killed server can vanish from the process list a moment before its socket is closed.
    const deadline = Date.now() + RELEASE_MILLISECONDS;
    while (Date.now() < deadline && (await isTaken(new URL(this.url)))) await sleep(20);
  }

  async run(name: string, command: string, env?: NodeJS.ProcessEnv): Promise<string> {
    const [{ cwd, logPrefix }, seconds] = [this.options, APP_LIMITS.requestSeconds];
    const log = `${logPrefix}-${name}.log`;
    const { exitCode } = await runProcess({ command, cwd, log, seconds, env: { ...this.env, ...env } });
    if (exitCode !== 0) throw new AppFailure(`The ${name} command fails: ${command}\n${logTail(log)}`);
    return readLog(log);
  }

  /** Returns why it is not ready. */
  private async awaitReady(seconds: number): Promise<string | undefined> {
    const { ready, start } = this.options;
    const [probe, deadline] = [new URL(ready ?? '', this.url), Date.now() + seconds * 1000];
    let answer: Response | undefined;
    for (; !this.ending && Date.now() < deadline; await sleep(100)) {
      const signal = AbortSignal.timeout(Math.max(1, deadline - Date.now()));
      answer = await fetch(probe, { signal, redirect: 'manual' }).catch(() => answer);
      if (answer && (ready ? answer.ok : !STILL_STARTING.includes(answer.status))) return undefined;
    }
    if (this.ending) return `"${start}" did not get ready. ${endingText(this.ending)}`;
    const seen = answer ? `still answers ${answer.status}` : 'does not answer';
    const cure = 'The app must listen on the port in $PORT, or app.url must name its own';
    return `"${start}" did not get ready: after ${seconds} s, ${probe} ${seen}. ${cure}.`;
  }

  private withLog(text: string): string {
    return `${text} Its log, ${this.log}, ends:\n${logTail(this.log)}`;
  }
}

/** Settles once the app answers. It dies with this process at the latest. */
export async function startApp(options: AppOptions): Promise<Site> {
  const url = (options.url ?? 'http://localhost:$PORT/').replace('$PORT', String(await freePort()));
  const app = new App(options, url);
  if (options.reset) await app.run('reset', options.reset);
  await app.restart();
  return app;
}
