import { reachedBy } from './reach.ts';

export const manifest = (...dependencies) =>
  JSON.stringify({ dependencies: Object.fromEntries(dependencies.map((name) => [name, '1'])) });

/** An Express application with the route `GET /name` for each expression. */
export const serving = (imports, routes) =>
  [
    "import express from 'express';",
    imports,
    'const app = express();',
    ...Object.entries(routes).map(([name, code]) => `app.get('/${name}', async (req, res) => res.json(${code}));`),
  ].join('\n');

/** The names of the routes of `serving` that are reached, as in `hit` or `hit (likely)`. */
export async function routesReached(files, imports, routes) {
  const reached = await reachedBy({ ...files, 'src/app.ts': serving(imports, routes) });
  return reached.map((handler) => handler.replace('GET /', ''));
}
