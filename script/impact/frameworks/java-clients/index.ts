// Links an HTTP handler of any language to the Java code that calls it from another service.
import { oncePer, unique } from '../../../base/collections.ts';
import type { BlindSpot } from '../../../base/results.ts';
import type { Declaration, Link } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { filesMentioning, JAVA_FILE } from '../../languages/java/class-search.ts';
import { JavaDeclaration } from '../../languages/java/declaration.ts';
import type { JavaFramework } from '../../languages/java/extension.ts';
import { UNKNOWN_PART } from '../../requests.ts';
import type { SourceFile } from '../../source-file.ts';
import { mentions, offsetsOfWord } from '../../word-search.ts';
import { handlersAtStake } from '../services/entry-methods.ts';
import { missingSide } from '../services/missing.ts';
import { settingsCandidatesOf } from '../spring-settings/sources.ts';
import { clientCallsIn } from './calls.ts';
import { goesOverHttp, interfaceCalls } from './interfaces.ts';
import type { ClientCall } from './request.ts';
import { foreignRoutes, javaRoutes, routesAt, type ServedRoute } from './routes.ts';
import { mayFit, type Target, targetsOf } from './targets.ts';

const SERVER_ANNOTATION = String.raw`@(?:\w*Mapping|Path|PathVariable|\w+Param)\s*\([^()]*`;
/** After a slash, a quote or a placeholder, or as a placeholder's default. */
const STARTS_SEGMENT = String.raw`(?<=[/"}][\w.:-]*|\$\{[\w.-]+:)`;
const IN_LITERAL = String.raw`(?<="[^"\n]*|"""[^"]*)(?<!${SERVER_ANNOTATION})`;
// Both are tried at a word. A value may stand on the line below its key.
const IN_URL = new RegExp(String.raw`${STARTS_SEGMENT}${IN_LITERAL}[\w.:-]+[/"?#;{}%$\r\n\\]`, 'y');
const IN_VALUE = /(?<=[=:].*|^\s*(?:- )?['"]?[\w.-]*\/.*)|(?<=^\s+['"]?)[\w.-]+(?:\/|['"]?\s*$)/my;

const allCalls = oncePer((codebase: Codebase) => [...interfaceCalls(codebase), ...clientCallsIn(codebase)]);

function targetsAmong({ requests, file }: ClientCall, routes: ServedRoute[]): Target[] {
  return requests.flatMap((request) => targetsOf(request, file, routes));
}

const javaTargets = oncePer((call: ClientCall) => targetsAmong(call, javaRoutes(call.file.codebase)));

/** Whether a URL could be made of it: it stands as a part of a path, in a setting or outside a server's annotations. */
function isSpelt(word: string, codebase: Codebase): boolean {
  if (!/^\w+$/.test(word)) return true;
  const spells = (context: RegExp) => (file: SourceFile) => offsetsOfWord(file.text, word, context).length > 0;
  return (
    filesMentioning(codebase, word).some(spells(IN_URL)) ||
    mentions(settingsCandidatesOf(codebase), word).some(spells(IN_VALUE))
  );
}

function linksToClients(handler: Declaration): Link[] {
  const { codebase } = handler.file;
  const routes = codebase.list(JAVA_FILE).length > 0 ? routesAt(handler) : [];
  if (routes.length === 0) return [];
  return (routes.some(({ word }) => isSpelt(word, codebase)) ? allCalls(codebase) : interfaceCalls(codebase))
    .filter(({ requests }) => requests.some((request) => routes.some((route) => mayFit(request, route))))
    .flatMap((call) => {
      const known = javaRoutes(codebase);
      const targets = known.includes(routes[0] as ServedRoute)
        ? javaTargets(call)
        : targetsAmong(call, [...known, ...routes]);
      return targets
        .filter((target) => target.handler === handler)
        .flatMap(({ confidence }) =>
          call.callers().map(({ holder, line, via }): Link => ({ to: holder, link: 'remote', confidence, line, via })),
        );
    });
}

const isServed = oncePer((call: ClientCall): boolean => {
  const isSure = ({ confidence }: Target): boolean => confidence !== 'possible';
  if (javaTargets(call).some(isSure)) return true;
  const routes = unique(call.requests.flatMap((request) => foreignRoutes(request, call.file)));
  return targetsAmong(call, routes).some(isSure);
});

/** Without what may be a credential: the user, the query, and a token in the path, as a webhook has. */
function shownUrl(url: string): string {
  return url.replace(/^(\w*:)?\/\/([^/]*@)?|\?.*/gs, '').replace(/(?<=\/)(?=[^/]*\d)[^/]{16,}/g, UNKNOWN_PART);
}

function unservedCalls(holder: JavaDeclaration): BlindSpot[] {
  const { file, node } = holder;
  const code = node.text;
  return allCalls(file.codebase)
    .filter((call) => (call.name ? code.includes(call.name) : call.file === file))
    .flatMap((call) => {
      const caller = call.callers().find((each) => each.holder === holder);
      const [request] = call.requests;
      if (!caller || !request || isServed(call)) return [];
      return missingSide('missingServer', `${request.verb ?? 'ANY'} ${shownUrl(request.url)}`, file, caller.line);
    });
}

export const javaClients: JavaFramework = {
  java: { dispatch: (call, implementation) => (goesOverHttp(call, implementation) ? 'possible' : undefined) },
  linksFrom: (declaration, seed) => handlersAtStake(declaration, seed).flatMap(linksToClients),
  blindSpotsAt: (declaration) => (declaration instanceof JavaDeclaration ? unservedCalls(declaration) : []),
};
