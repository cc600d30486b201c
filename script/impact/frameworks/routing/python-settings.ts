import type { Link } from '../../analyser.ts';
import { moduleOf, PYTHON_FILES } from '../../languages/python/module.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import { linksOfUses, type Use } from '../../languages/shared/uses.ts';

const SETTINGS_FILE = /(settings|conf(ig\w*)?)(\/\w+|\w*)\.py$/;
const LONGEST_LEAD = 40;

/** A framework copies upper-case names into an object of its own. `lead` matches the text before a name read from it. */
export function linksToSettingReaders(setting: Definition, lead: RegExp): Link[] {
  const { file, kind, name } = setting;
  if ((kind !== 'variable' && kind !== 'field') || !/^[A-Z][A-Z\d_]+$/.test(name) || !SETTINGS_FILE.test(file.path))
    return [];
  const uses = file.codebase.search(PYTHON_FILES, name).flatMap((reader) => {
    const module = moduleOf(reader);
    return module
      .offsetsOf(name)
      .filter((offset) => lead.test(reader.text.slice(Math.max(offset - LONGEST_LEAD, 0), offset)))
      .map((offset) => module.root.at(offset))
      .flatMap((node) =>
        module.definitionsAt(node).map((to): Use => ({ node, to, link: 'config', confidence: 'likely' })),
      );
  });
  return linksOfUses(setting, uses);
}
