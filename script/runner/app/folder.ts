import { createServer } from 'node:http';
import sirv from 'sirv';
import { listen } from './ports.ts';
import { AppFailure, type Site } from './site.ts';

/** Serves static pages from this process. */
export async function serveFolder(folder: string): Promise<Site> {
  const server = createServer(sirv(folder, { dev: true }));
  return {
    url: `http://127.0.0.1:${await listen(server)}/`,
    restart: async () => {},
    data: () => Promise.reject(new AppFailure('A static page has no data command.')),
    crash: () => undefined,
    stop: async () => server.close().closeAllConnections(),
  };
}
