import { oncePer } from '../../../base/collections.ts';
import { classOf, mentionsOf } from '../../languages/typescript/classes.ts';
import { stringsOf } from '../../languages/typescript/evaluate.ts';
import { joinPaths } from '../../languages/typescript/labels.ts';
import { ownMembers } from '../../languages/typescript/member-tables.ts';
import { argumentsOf, isClass, propertyIn } from '../../languages/typescript/nodes.ts';
import { scriptsWith } from '../../languages/typescript/tree.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import { methodsIn } from '../../languages/typescript/units.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { settingsFor, shareApplication } from './application.ts';
import { nestDecorators, optionOf } from './decorators.ts';
import { modulePathOf } from './module-paths.ts';

const MAPPING = /^(Get|Post|Put|Patch|Delete|Head|Options|All|Search|Sse)$/;
const VERBS: Record<string, string> = { All: 'ANY', Sse: 'GET' };

export interface Route {
  verb: string;
  /** As the controller declares it. */
  path: string;
  /** With the application's prefix and version. */
  fullPath: string;
  controller: SyntaxNode;
}

const orEmpty = (texts: string[]): string[] => (texts.length > 0 ? texts : ['']);

/** The controllers that declare or inherit a method. */
function controllersWith(owner: SyntaxNode, method: string): SyntaxNode[] {
  if (nestDecorators(owner, /^Controller$/).length > 0) return [owner];
  const heirs = mentionsOf(owner).flatMap(
    (node) => (node.parent?.type === 'extends_clause' && node.above(isClass)) || [],
  );
  return heirs.filter((heir) => ownMembers(heir, method).length === 0).flatMap((heir) => controllersWith(heir, method));
}

function versionsOf(method: SyntaxNode, controller: SyntaxNode, options?: SyntaxNode): string[] {
  const [versioning] = argumentsOf(settingsFor(controller.file, 'enableVersioning')[0]);
  if (!propertyIn(versioning, 'type')?.text.endsWith('URI')) return [''];
  const [own] = [method, controller].flatMap((node) => nestDecorators(node, /^Version$/));
  const version = own?.arguments[0] ?? propertyIn(options, 'version') ?? propertyIn(versioning, 'defaultVersion');
  const custom = propertyIn(versioning, 'prefix');
  const prefix = custom ? (stringsOf(custom)[0] ?? '') : 'v';
  return orEmpty(stringsOf(version).map((number) => `${prefix}${number}`));
}

function globalPrefixOf(controller: SyntaxNode, path: string): string {
  const [prefix, options] = argumentsOf(settingsFor(controller.file, 'setGlobalPrefix')[0]);
  const excluded = propertyIn(options, 'exclude')?.children.flatMap((item) => optionOf(item, 'path')) ?? [];
  return excluded.some((each) => joinPaths(each) === path) ? '' : (stringsOf(prefix)[0] ?? '');
}

export const routesOf = oncePer((unit: Unit): Route[] => {
  const mappings = unit.isMethod ? nestDecorators(unit.node, MAPPING) : [];
  const owner = mappings.length > 0 ? classOf(unit) : undefined;
  if (!owner) return [];
  const controllers = controllersWith(owner, unit.name);
  return (controllers.length > 0 ? controllers : [owner]).flatMap((controller) => {
    const options = nestDecorators(controller, /^Controller$/)[0]?.arguments[0];
    return mappings.flatMap(({ name, arguments: [own] }) =>
      orEmpty(optionOf(options, 'path'))
        .flatMap((start) => orEmpty(stringsOf(own)).map((end) => joinPaths(modulePathOf(controller), start, end)))
        .flatMap((path) =>
          versionsOf(unit.node, controller, options).map((version) => ({
            verb: VERBS[name] ?? name.toUpperCase(),
            path,
            fullPath: joinPaths(globalPrefixOf(controller, path), version, path),
            controller,
          })),
        ),
    );
  });
});

/** Every route handler of the application that a file belongs to. */
export const handlersBeside = oncePer((file: SourceFile): Unit[] =>
  scriptsWith(file.codebase, 'nestjs', /@(Get|Post|Put|Patch|Delete|Head|Options|All|Search|Sse)\(/)
    .filter((other) => shareApplication(file, other))
    .flatMap(methodsIn)
    .filter((unit) => routesOf(unit).length > 0),
);
