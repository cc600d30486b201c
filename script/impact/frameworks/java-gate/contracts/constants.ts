// The constants of an enum, as a client reads and sends them.
import type { Shape, WireField } from '../../../gate-facts.ts';
import { annotationsOf } from '../../../languages/java/annotations.ts';
import type { JavaClass } from '../../../languages/java/class.ts';
import type { JavaField } from '../../../languages/java/field.ts';
import { hierarchyOf } from '../../../languages/java/members.ts';
import { type Carrier, isNaming } from './properties.ts';

/** With one of these, something other than a constant's name may be sent. */
const OWN_CODING = /^(Json(Value|Creator|EnumDefaultValue)|JSON(Creator|Field|Type))$/;

export function enumShape(cls: JavaClass, as: Carrier): Shape {
  const isCoded = hierarchyOf(cls)
    .flatMap((each) => [each, ...each.writtenMethods, ...each.fields.filter((field) => !field.isEnumConstant)])
    .some((member) => annotationsOf(member).some(({ name }) => OWN_CODING.test(name)));
  const fields = (): WireField[] =>
    cls.fields
      .filter((field) => field.isEnumConstant)
      .flatMap((declaration) =>
        namesOf(declaration, as).map((name) => ({ name, shape: { type: 'constant' }, declaration })),
      );
  return isCoded ? {} : { id: cls.qualifiedName, fields };
}

function namesOf(constant: JavaField, as: Carrier): string[] {
  const annotations = as === 'form' ? [] : annotationsOf(constant);
  const given = annotations.filter(isNaming).flatMap((each) => each.strings('value', 'name'))[0];
  const aliases = annotations.flatMap((each) => each.strings(each.name === 'JsonAlias' ? 'value' : 'alternate'));
  return [given || constant.name, ...(as === 'body' ? aliases : [])];
}
