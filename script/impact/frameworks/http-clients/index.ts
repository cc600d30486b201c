// Leads from an affected route, in any language, to the scripts that request it.

import { oncePer } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import type { Analyser, Declaration } from '../../analyser.ts';
import type { SourceSet } from '../../codebase.ts';
import { entryFactsOf } from '../../entry-points.ts';
import { linkTo } from '../../languages/typescript/effects.ts';
import { projectFilesAbove } from '../../languages/typescript/projects.ts';
import { SCRIPT } from '../../languages/typescript/tree.ts';
import type { Use } from '../../languages/typescript/uses.ts';
import { matchRequest } from '../../requests.ts';
import { outlineOf } from '../../sides.ts';
import type { SourceFile } from '../../source-file.ts';
import { weaker } from '../../walk.ts';
import type { Sent } from './requests.ts';
import { sendersTo } from './senders.ts';

const NAMED_HOST = /^https?:\/\/(?!localhost|127\.)[\w-]+\.[\w.-]+/;

function labelsOf(handler: Declaration): string[] {
  return entryFactsOf(handler).flatMap(({ kind, labels }) => (kind === 'http' ? labels : []));
}

const labelsIn = oncePer((file: SourceFile): string[] => outlineOf(file)?.declarations.flatMap(labelsOf) ?? []);

/** The routes of the same file, and where folders make the routes, those beside `[id]`. */
const rivalsOf = oncePer((file: SourceFile): string[] => {
  const [, folder] = /^(.*\/)\[/.exec(file.path) ?? [];
  const isBeside = ({ path, repo }: SourceFile): boolean =>
    repo === file.repo && path.startsWith(folder as string) && path.split('/').length === file.path.split('/').length;
  return (folder ? file.codebase.list(SCRIPT).filter(isBeside) : [file]).flatMap(labelsIn);
});

const hasViews = oncePer((project: SourceFile): boolean =>
  project.codebase
    .list(/\.(vue|[jt]sx)$/)
    .some((file) => file.repo === project.repo && file.path.startsWith(project.folder)),
);

/** A server that requests one of its own routes, or any code that names a host, most often means another system. */
function trustIn(request: Sent, client: SourceFile, handler: SourceFile): Confidence {
  const [project] = projectFilesAbove(client);
  const isOwnServer =
    project && SCRIPT.test(handler.path) && projectFilesAbove(handler)[0] === project && !hasViews(project);
  if ((isOwnServer && !client.isTest) || NAMED_HOST.test(request.url)) return 'possible';
  return request.isResolved ? 'certain' : 'likely';
}

/** The calls that request one of a handler's routes. */
export function requestsTo(handler: Declaration, set: SourceSet): Use[] {
  return labelsOf(handler).flatMap((label) =>
    sendersTo(handler.file.codebase, label, set).flatMap(({ call, requests }) =>
      requests.flatMap((request) => {
        const alone = matchRequest(request, label);
        const match = alone && alone !== 'certain' ? matchRequest(request, label, rivalsOf(handler.file)) : alone;
        return match ? { node: call, confidence: weaker(match, trustIn(request, call.file, handler.file)) } : [];
      }),
    ),
  );
}

export const httpClients: Analyser = {
  linksFrom: (handler) =>
    requestsTo(handler, 'main').flatMap(({ node, confidence }) => linkTo(node, { link: 'remote', confidence })),
};
