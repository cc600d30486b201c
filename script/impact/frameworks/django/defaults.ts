// The REST framework's `DEFAULT_…` settings, which hold for each of its views that does not set its own.
import { oncePer } from '../../../base/collections.ts';
import type { Codebase } from '../../codebase.ts';
import { hasDecorator, inherits, membersNamed } from '../../languages/python/classes.ts';
import { moduleOf, PYTHON_FILES } from '../../languages/python/module.ts';
import { listedIn } from '../../languages/python/origins.ts';
import { type Part, partsOf } from '../routing/routes.ts';
import type { Endpoint } from './views.ts';

const DEFAULT =
  /['"]DEFAULT_((?:AUTHENTICATION|PERMISSION|THROTTLE|RENDERER|PARSER)_CLASSES|PAGINATION_CLASS|FILTER_BACKENDS)['"]/g;

const defaultsOf = oncePer((codebase: Codebase) =>
  codebase.search(PYTHON_FILES, 'REST_FRAMEWORK').flatMap((file) =>
    [...file.text.matchAll(DEFAULT)].map(({ 1: key = '', index }) => {
      const value = moduleOf(file).root.at(index).parent?.parent?.field('value');
      return { option: key.toLowerCase(), parts: partsOf('layer', ...listedIn(value)) };
    }),
  ),
);

export function defaultsFor({ handler, view, verb }: Endpoint): Part[] {
  if (view ? !inherits(view, /^rest_framework/) : !hasDecorator(handler, /^api_view$/)) return [];
  return defaultsOf(handler.file.codebase).flatMap(({ option, parts }) => {
    const isOverridden = handler.node.text.includes(option) || (view && membersNamed(option, view).length > 0);
    const isForLists = /pagination|filter/.test(option);
    return isOverridden || (isForLists && (verb !== 'GET' || !view)) ? [] : parts;
  });
}
