// What reaches a component without an import or a call.
import type { EntryFact, Link } from '../../analyser.ts';
import { classOf, decoratorName } from '../../languages/typescript/classes.ts';
import { linkTo } from '../../languages/typescript/effects.ts';
import { pathOfFolders } from '../../languages/typescript/labels.ts';
import { supertypesOf } from '../../languages/typescript/members.ts';
import { importsOf } from '../../languages/typescript/modules.ts';
import { decoratorsOf } from '../../languages/typescript/nodes.ts';
import { dependsOn, manifestsAbove } from '../../languages/typescript/projects.ts';
import { markupOf } from '../../languages/typescript/single-file.ts';
import { rootOf } from '../../languages/typescript/tree.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import { unitAt } from '../../languages/typescript/units.ts';
import { librariesIn } from '../../languages/typescript/value.ts';

const SINGLE_FILE = /\.vue$/;

const isSingleFile = (unit: Unit): boolean => !unit.node.parent;

/** A Vue file that is a page by its place: in Nuxt, or where the menu comes from the server. */
export function pageByPlace(unit: Unit): EntryFact[] {
  const [, folder, rest = ''] = (isSingleFile(unit) && /(?:^|\/)(pages|views?)\/(.*)\.vue$/.exec(unit.file.path)) || [];
  if (!folder) return [];
  if (folder === 'pages' && dependsOn(unit.file, 'nuxt')) {
    return [
      { kind: 'page', labels: [pathOfFolders(rest.replace(/(^|\/)index$/, '').replace(/(^|\/)_(?=\w)/g, '$1:'))] },
    ];
  }
  const isPart = /(^|\/)components?\//.test(rest) || importsOf(unit.file).length > 0;
  return isPart ? [] : [{ kind: 'page', labels: [], confidence: 'likely' }];
}

/** The templates that use a component which is registered globally or by the build. */
function tagLinks({ file, name }: Unit): Link[] {
  if (!/(^|\/)components\//.test(file.path) || !/^[\w-]+$/.test(name)) return [];
  const words = name.split(/-|(?<=[a-z\d])(?=[A-Z])/);
  const tag = new RegExp(`<(lazy-?)?${words.join('-?')}[\\s/>]`, 'i');
  const ownImport = new RegExp(`import\\s+${words.join('')}\\s`, 'i');
  const isNative = words.length === 1 && name === name.toLowerCase();
  return (isNative ? [] : file.codebase.read(SINGLE_FILE))
    .filter(
      (other) =>
        tag.test(other.text) && !ownImport.test(other.text) && manifestsAbove(other)[0] === manifestsAbove(file)[0],
    )
    .flatMap((other) => {
      const line = other.lineAt(markupOf(other).search(tag));
      return line > 0
        ? linkTo(rootOf(other), { link: 'call', confidence: 'likely' }).map((link) => ({ ...link, line }))
        : [];
    });
}

export function componentLinks(unit: Unit): Link[] {
  if (isSingleFile(unit)) return tagLinks(unit);
  const owner = classOf(unit);
  if (!owner) return [];
  // A template or the renderer may use any member of a component's class.
  const isComponent =
    decoratorsOf(owner).some((decorator) => /^(Component|Directive|Pipe|Options)$/.test(decoratorName(decorator))) ||
    librariesIn(supertypesOf(owner), /^(react|React|preact)\b.*Component$/).length > 0;
  const to = isComponent ? unitAt(owner) : undefined;
  return to ? [{ to, link: 'call', confidence: 'certain' }] : [];
}
