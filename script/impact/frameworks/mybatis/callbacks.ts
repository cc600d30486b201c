// The project's code that MyBatis calls while it runs a statement.
import { oncePer, unique } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import type { Link } from '../../analyser.ts';
import type { Codebase } from '../../codebase.ts';
import { type Annotation, annotationsCalled, hasAnnotation } from '../../languages/java/annotations.ts';
import { classesMentioning } from '../../languages/java/class-search.ts';
import { JavaField } from '../../languages/java/field.ts';
import { subclassesOf } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { typeFrom } from '../../languages/java/type-names.ts';
import { ancestorCalled, ancestorsOf, isSubclass } from '../../languages/java/types.ts';
import { mentionsOfClass } from '../../languages/java/uses.ts';
import type { PropertyChange } from '../persistence/properties.ts';
import { OPERATIONS, type Operation } from '../persistence/stores.ts';
import { elementsIn } from '../sql/markup.ts';
import { PROVIDERS } from './annotated-mappers.ts';
import { mapperFiles, mappingsIn, mappingsMentioning, sqlOf } from './catalogue.ts';
import { isStatement, type Mapping } from './mapping.ts';
import { linkTo } from './mapping-links.ts';
import { XML_FILE } from './xml-mappers.ts';

const HANDLER_WRITES = /^(setNonNullParameter|setParameter|toJson)$/;
const HANDLER_READS = /^(getNullableResult|getResult|parse)$/;
const PLUGIN_METHOD =
  /^(intercept|plugin|setProperties|(before|willDo)(Query|Update|Prepare|GetBoundSql)|getTenantId\w*|ignoreTable|getSqlSegment|dynamicTableName)$/;
const PLUGIN_TYPE = /(InnerInterceptor|(TenantLine|DataPermission|TableName)Handler)$/;

const providedMethods = oncePer((codebase: Codebase): [JavaMethod, Annotation][] =>
  classesMentioning(codebase, ...PROVIDERS)
    .flatMap((cls) => cls.writtenMethods)
    .flatMap((method) =>
      annotationsCalled(method, ...PROVIDERS).map((each): [JavaMethod, Annotation] => [method, each]),
    ),
);

export function providerLinks(provider: JavaMethod): Link[] {
  return providedMethods(provider.file.codebase).flatMap(([method, annotation]): Link[] => {
    const [written] = annotation.strings('method');
    if (!(written ? [written] : [method.name, 'provideSql']).includes(provider.name)) return [];
    const { cls } = typeFrom(annotation.values('type', 'value')[0]?.children[0]);
    return cls && isSubclass(cls, provider.cls) ? [{ to: method, link: 'sql', confidence: 'certain' }] : [];
  });
}

function textsOf({ element }: Mapping): string {
  return [sqlOf(element), ...elementsIn(element).flatMap(({ attributes }) => Object.values(attributes))].join(' ');
}

/** An expression such as `@shop.Status@OPEN` names a static member. */
export function expressionLinks({ cls, name, file }: JavaMethod | JavaField): Link[] {
  const reference = `@${cls.qualifiedName}@${name} `;
  return mappingsMentioning(file.codebase, name, cls.name, '@')
    .filter((mapping) =>
      `${textsOf(mapping)} `
        .replaceAll('$', '.')
        .replace(/[^\w.@]|\.(?=\w+\()/g, ' ')
        .includes(reference),
    )
    .map((mapping) => linkTo(mapping));
}

function handlerDirection({ name, cls }: JavaMethod): Pick<PropertyChange, 'read' | 'filled'> | undefined {
  const [read, filled] = [HANDLER_WRITES.test(name), HANDLER_READS.test(name)];
  const isHandler = (read || filled) && ancestorsOf(cls).some((type) => !type.cls && /TypeHandler$/.test(type.name));
  return isHandler ? { read, filled } : undefined;
}

/** The mappings that name the type handler. */
export function handlerLinks(method: JavaMethod): Link[] {
  const direction = handlerDirection(method);
  return (direction ? [method.cls, ...subclassesOf(method.cls)] : []).flatMap(({ name }) => {
    const naming = new RegExp(`\\b${name}\\b`);
    return mappingsMentioning(method.file.codebase, name)
      .filter(
        (mapping) => (mapping.element.name === 'resultMap') === direction?.filled && naming.test(textsOf(mapping)),
      )
      .map((mapping) => linkTo(mapping));
  });
}

/** The properties that name the type handler, or whose type is the project's own one that it handles. */
export function handledProperties(method: JavaMethod): PropertyChange[] {
  const direction = handlerDirection(method);
  if (!direction) return [];
  const handlers = [method.cls, ...subclassesOf(method.cls)];
  const handled = handlers.flatMap((cls) => ancestorCalled(cls, 'BaseTypeHandler', 'TypeHandler')?.args[0]?.cls ?? []);
  const holders = [...handlers, ...handled.filter((cls) => !cls.isLibrary)]
    .flatMap(mentionsOfClass)
    .map((use) => use.holder);
  return unique(holders).flatMap((holder) =>
    holder instanceof JavaField && !holder.isStatic ? [{ cls: holder.cls, name: holder.name, ...direction }] : [],
  );
}

export interface Plugin {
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
