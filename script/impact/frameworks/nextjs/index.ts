// Next.js: a file's place and the name of an export make a route or a page.

import { oncePer } from '../../../base/collections.ts';
import type { EntryFact, Link } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import type { Safeguard } from '../../gate-facts.ts';
import { valuesOfDefinition } from '../../languages/typescript/definitions.ts';
import { stringsIn } from '../../languages/typescript/evaluate.ts';
import { DEFAULT, exported, exportsOf } from '../../languages/typescript/exports.ts';
import { scriptFramework } from '../../languages/typescript/framework.ts';
import { guardBy, isNamedAsGuard } from '../../languages/typescript/guards.ts';
import { pathOfFolders } from '../../languages/typescript/labels.ts';
import { definitionsExportedBy } from '../../languages/typescript/links.ts';
import { valuesOfMember } from '../../languages/typescript/members.ts';
import { calleeOf, isCall, partOf } from '../../languages/typescript/nodes.ts';
import { dependenciesOf, manifestsAbove, workspacePackages } from '../../languages/typescript/projects.ts';
import { referencesTo } from '../../languages/typescript/references.ts';
import { OWN_SCRIPT } from '../../languages/typescript/tree.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import { unitAt } from '../../languages/typescript/units.ts';
import type { SourceFile } from '../../source-file.ts';

const VERB = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;

interface Place {
  /** `frame` wraps the pages below its folder. */
  role: 'route' | 'api' | 'page' | 'frame' | 'middleware';
  path: string;
  /** The folder that holds `app` and `pages`. */
  root: string;
}

const placeOf = oncePer((file: SourceFile): Place | undefined => {
  if (!/(^|\/)(app\/|pages\/|(middleware|proxy)\.)/.test(file.path)) return undefined;
  const manifests = manifestsAbove(file);
  if (!manifests.some((manifest) => 'next' in dependenciesOf(manifest))) return undefined;
  const home = (manifests[0] as SourceFile).folder;
  const stem = file.path.slice(home.length).replace(/\.\w+$/, '');
  const [, start = '', router, rest = ''] =
    /^((?:apps\/[^/]+\/)?(?:src\/)?)(?:(app|pages)\/(.*)|middleware|proxy)$/.exec(stem) ?? [stem, undefined, 'none'];
  const root = home + start;
  if (!router) return { role: 'middleware', path: '/', root };
  if (router === 'pages') {
    const role = /^api(\/|$)/.test(rest) ? 'api' : /^_(app|document)$/.test(rest) ? 'frame' : 'page';
    return { role, path: role === 'frame' ? '/' : pathOfFolders(rest.replace(/(^|\/)index$/, '')), root };
  }
  const [, folders = '', name] = /^(.*?)\/?\b(route|page|layout|template|loading|error)$/.exec(rest) ?? [];
  if (!name || !file.baseName.startsWith(name) || /(^|\/)_/.test(folders)) return undefined;
  return { role: name === 'route' || name === 'page' ? name : 'frame', path: pathOfFolders(folders), root };
});

function factOf({ role, path }: Place, name: string): EntryFact | undefined {
  if (role === 'route') return VERB.test(name) ? { kind: 'http', labels: [`${name} ${path}`] } : undefined;
  if (name !== DEFAULT && name !== 'module.exports') return undefined;
  return role === 'api'
    ? { kind: 'http', labels: [`ANY ${path}`] }
    : role === 'page'
      ? { kind: 'page', labels: [path] }
      : undefined;
}

const usesNext = oncePer((codebase: Codebase): boolean =>
  [...workspacePackages(codebase).values()].flat().some((manifest) => 'next' in dependenciesOf(manifest)),
);

function exportsOfUnit(unit: Unit): { file: SourceFile; name: string; place: Place }[] {
  return (
    !usesNext(unit.file.codebase) || unit.parent || unit.kind === 'type' || unit.kind === 'export'
      ? []
      : unit.definitions
  )
    .flatMap((definition) => referencesTo(definition).exports)
    .flatMap((each) => {
      const place = placeOf(each.file);
      return place ? { ...each, place } : [];
    });
}

function handlersIn(file: SourceFile): Unit[] {
  const place = placeOf(file);
  const names = place ? [...exportsOf(file).named.keys()].filter((name) => factOf(place, name)) : [];
  return names.flatMap((name) => exported(file, name)).flatMap((definition) => unitAt(definition) ?? []);
}

/** Only a matcher's fixed start is compared, since the project's own patterns are never run. */
function matcherOf(middleware: SourceFile): (path: string) => boolean {
  const config = exported(middleware, 'config').flatMap((definition) => valuesOfDefinition(definition));
  const patterns = stringsIn(valuesOfMember(config, 'matcher'));
  const matches = (pattern: string, path: string): boolean => {
    const excluded = /^\/\(\(\?!([^)]*)\)/.exec(pattern)?.[1]?.split('|') ?? [];
    const start = pattern.replace(/\/?[:(*].*/, '');
    if (start === pattern) return path === pattern;
    return `${path}/`.startsWith(`${start}/`) && !excluded.some((word) => word && path.startsWith(`/${word}`));
  };
  return (path) => patterns.length === 0 || patterns.some((pattern) => matches(pattern, path));
}

/** In `export { handler as POST }`, the export alone decides a route of the handler. */
function linksToExported(unit: Unit): Link[] {
  const handlers = placeOf(unit.file) ? handlersIn(unit.file) : [];
  return definitionsExportedBy(unit)
    .flatMap((definition) => unitAt(definition) ?? [])
    .flatMap((to): Link[] => (handlers.includes(to) ? [{ to, link: 'config', confidence: 'certain' }] : []));
}

function linksFrom(unit: Unit): Link[] {
  if (unit.kind === 'export') return linksToExported(unit);
  return exportsOfUnit(unit).flatMap(({ file, name, place }): Link[] => {
    if (factOf(place, name)) return [];
    // `getServerSideProps`, `revalidate` and their like belong to the handlers of their file.
    if (place.role !== 'frame' && place.role !== 'middleware') {
      const isConvention =
        /^(get(ServerSide|Static)\w+|generate\w+|metadata|config|dynamic|revalidate|runtime|maxDuration)$/.test(name);
      return isConvention ? handlersIn(file).map((to) => ({ to, link: 'config', confidence: 'certain' })) : [];
    }
    const matches = matcherOf(file);
    const isBelow = (other: SourceFile, { role, path }: Place): boolean =>
      place.role === 'frame' ? role === 'page' && other.path.startsWith(file.folder) : matches(path);
    return file.codebase
      .list(OWN_SCRIPT)
      .filter(
        (other) =>
          other.repo === file.repo && placeOf(other)?.root === place.root && isBelow(other, placeOf(other) as Place),
      )
      .flatMap(handlersIn)
      .map((to) => ({ to, link: 'aspect', confidence: 'certain', through: unit.name }));
  });
}

/** `export const GET = withAuth(…)` */
function safeguardsOf(unit: Unit): Safeguard[] {
  const wrapper = exportsOfUnit(unit).length > 0 ? (partOf(unit.node, 'value') ?? unit.node) : undefined;
  const callee = wrapper && isCall(wrapper) ? calleeOf(wrapper) : undefined;
  return callee && isNamedAsGuard(callee) ? guardBy('wrapper', callee) : [];
}

export const nextjs = scriptFramework({
  safeguardsOf,
  entryPoints: (unit) => exportsOfUnit(unit).flatMap(({ place, name }) => factOf(place, name) ?? []),
  linksFrom,
});
