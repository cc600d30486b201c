import type { Confidence } from '../../../base/results.ts';
import type { Link } from '../../analyser.ts';
import { annotationsCalled, hasAnnotation } from '../../languages/java/annotations.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { ancestorsOf } from '../../languages/java/types.ts';
import { mentionsOfClass } from '../../languages/java/uses.ts';
import { OPERATIONS, type Operation } from '../persistence/stores.ts';
import { mapperFiles, mappingsIn } from './catalogue.ts';
import { isStatement } from './mapping.ts';
import { linkTo } from './mapping-links.ts';
import { XML_FILE } from './xml-mappers.ts';

const PLUGIN_METHOD =
  /^(intercept|plugin|setProperties|(before|willDo)(Query|Update|Prepare|GetBoundSql)|getTenantId\w*|ignoreTable|getSqlSegment|dynamicTableName)$/;
const PLUGIN_TYPE = /(InnerInterceptor|(TenantLine|DataPermission|TableName)Handler)$/;

interface Plugin {
  operations: readonly Operation[];
  /** Marks links as standing for the plugin. */
  wrap(links: Link[]): Link[];
}

export function pluginAt({ name, cls }: JavaMethod): Plugin | undefined {
  if (!PLUGIN_METHOD.test(name)) return undefined;
  const [intercepts] = annotationsCalled(cls, 'Intercepts');
  if (!intercepts && !ancestorsOf(cls).some((type) => !type.cls && PLUGIN_TYPE.test(type.name))) return undefined;
  const hooks = intercepts
    ? [...intercepts.node.text.matchAll(/method\s*=\s*"(\w+)"/g)].map(([, hook]) => hook)
    : [name];
  const covers = (operation: Operation): boolean => {
    const opposite = operation === 'load' || operation === 'count' ? /update|batch/i : /query|^handle/i;
    return hooks.length === 0 || hooks.some((hook = '') => !opposite.test(hook));
  };
  const isRegistered =
    hasAnnotation(cls, 'Component', 'Configuration', 'Service') ||
    mentionsOfClass(cls).some((use) => use.holder.file !== cls.file) ||
    cls.file.codebase.search(XML_FILE, cls.name).length > 0;
  const confidence: Confidence = isRegistered ? 'likely' : 'possible';
  return {
    operations: OPERATIONS.filter(covers),
    wrap: (links) => links.map((link) => ({ ...link, link: 'aspect', confidence, through: cls.name })),
  };
}

export function pluginLinks(method: JavaMethod): Link[] {
  const plugin = pluginAt(method);
  if (!plugin) return [];
  const statements = mapperFiles(method.file.codebase).flatMap(mappingsIn).filter(isStatement);
  const covered = statements.filter(({ element }) =>
    plugin.operations.includes(element.name === 'select' ? 'load' : 'update'),
  );
  return plugin.wrap(covered.map((statement) => linkTo(statement)));
}
