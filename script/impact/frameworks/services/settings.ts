// The texts that application settings give to a field or a parameter.
import { annotationsCalled } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { JavaField } from '../../languages/java/field.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { resolvePlaceholders, settingValues } from '../spring-settings/values.ts';

function prefixOf(cls: JavaClass): string | undefined {
  const [own] = annotationsCalled(cls, 'ConfigurationProperties');
  if (own || !cls.cls) return own?.strings('prefix', 'value')[0];
  const outer = prefixOf(cls.cls);
  const field = outer && cls.cls.fields.find(({ type }) => type.cls === cls);
  return field ? `${outer}.${field.name}` : undefined;
}

/** Nothing if no setting is bound to it. A key that no file sets is given as its placeholder. */
export function settingsBoundTo(variable: JavaField | SyntaxNode): string[] | undefined {
  const { file } = variable;
  if (!file.holds(/@(\w*Value|ConfigurationProperties)\b/)) return undefined;
  const [expression] = annotationsCalled(variable, 'Value', 'NacosValue').flatMap((each) => each.strings('value'));
  if (expression) return resolvePlaceholders(expression, file);
  if (!(variable instanceof JavaField) || variable.isStatic) return undefined;
  const prefix = prefixOf(variable.cls);
  if (!prefix) return undefined;
  const key = `${prefix}.${variable.name}`;
  const values = settingValues(key, file);
  if (values.length > 0) return values;
  return variable.initialiser ? undefined : [`\${${key}}`];
}
