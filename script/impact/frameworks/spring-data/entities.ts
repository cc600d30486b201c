// An entity is also loaded and saved along with the entities that hold it.
import { oncePer, unique } from '../../../base/collections.ts';
import type { Confidence } from '../../../base/results.ts';
import type { Link } from '../../analyser.ts';
import { annotationsCalled, hasAnnotation } from '../../languages/java/annotations.ts';
import type { JavaClass } from '../../languages/java/class.ts';
import { classesMentioning } from '../../languages/java/class-search.ts';
import type { JavaDeclaration } from '../../languages/java/declaration.ts';
import { JavaField } from '../../languages/java/field.ts';
import { subclassesOf } from '../../languages/java/members.ts';
import { unitOf } from '../../languages/java/unit.ts';
import type { SourceFile } from '../../source-file.ts';
import { atMost } from '../persistence/inherited-calls.ts';
import { elementType } from '../persistence/properties.ts';
import type { Operation } from '../persistence/stores.ts';
import { type Access, accessLinks } from './repositories.ts';

const ASSOCIATIONS = ['OneToOne', 'ManyToOne', 'OneToMany', 'ManyToMany', 'ElementCollection'];
const CASCADES: Partial<Record<Operation, RegExp>> = {
  insert: /\b(ALL|PERSIST|MERGE)\b/,
  update: /\b(ALL|MERGE)\b/,
  delete: /\b(ALL|REMOVE)\b|orphanRemoval\s*=\s*true/,
};

export const PERSISTENCE = /(javax|jakarta)\.persistence|org\.hibernate\.annotations|org\.springframework\.data/;

export const importsPersistence = oncePer((file: SourceFile) =>
  unitOf(file).header.some((line) => PERSISTENCE.test(line)),
);

/** The fields and getters of entities whose type is this one. */
const associationsTo = oncePer((entity: JavaClass): JavaDeclaration[] =>
  classesMentioning(entity.file.codebase, entity.name)
    .filter((cls) => hasAnnotation(cls, 'Entity', 'MappedSuperclass', 'Embeddable'))
    .flatMap((cls) => [...cls.fields, ...cls.writtenMethods])
    .filter((member) => {
      const isEmbedded = member instanceof JavaField && hasAnnotation(entity, 'Embeddable');
      if (!isEmbedded && !hasAnnotation(member, ...ASSOCIATIONS, 'Embedded', 'EmbeddedId')) return false;
      return elementType(member instanceof JavaField ? member.type : member.returnType).cls === entity;
    }),
);

/** How sure it is that the operation on the holder carries over to what the member holds. */
function carriesOver(member: JavaDeclaration, operation: Operation): Confidence | undefined {
  const [association] = annotationsCalled(member, ...ASSOCIATIONS);
  if (operation === 'count') return undefined;
  if (!association) return 'likely';
  const { name, node } = association;
  if (operation !== 'load')
    return name === 'ElementCollection' || CASCADES[operation]?.test(node.text) ? 'likely' : undefined;
  return /EAGER/.test(node.text) || (name.endsWith('ToOne') && !/LAZY/.test(node.text)) ? 'likely' : 'possible';
}

function holdersOf(entities: JavaClass[], operation: Operation, weakest: Confidence): JavaClass[] {
  const found = new Set(entities);
  for (const entity of found) {
    for (const member of associationsTo(entity)) {
      if (![weakest, 'likely'].includes(carriesOver(member, operation) ?? '')) continue;
      for (const holder of withSubclasses(member.cls as JavaClass)) found.add(holder);
    }
  }
  return [...found].filter((cls) => !entities.includes(cls));
}

function withSubclasses(cls: JavaClass): JavaClass[] {
  return [cls, ...subclassesOf(cls)];
}

export function entityLinks(classes: JavaClass[], access: Access): Link[] {
  const entities = unique(classes.flatMap(withSubclasses));
  const carried = access.operations.flatMap((operation) =>
    (['likely', 'possible'] as const).flatMap((confidence) =>
      holdersOf(entities, operation, confidence).flatMap((holder) =>
        atMost(confidence, accessLinks(holder, { operations: [operation] })),
      ),
    ),
  );
  return [...entities.flatMap((entity) => accessLinks(entity, access)), ...carried];
}
