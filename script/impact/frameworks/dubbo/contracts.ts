// Providers and consumers meet by the interface's qualified name, since its jar may be absent.
import type { Confidence } from '../../../base/results.ts';
import { type Annotated, type Annotation, annotationsCalled } from '../../languages/java/annotations.ts';
import type { SourceFile } from '../../source-file.ts';
import { isOneOf } from '../services/library-types.ts';
import { type Tag, tagFinder } from '../services/spring-xml.ts';
import { resolvePlaceholders } from '../spring-settings/values.ts';

/** One interface as a provider exports it, or as a consumer asks for it. */
export interface Contract {
  name: string;
  /** The values that each may have; none if it is not set. */
  group: string[];
  version: string[];
}

export const dubboTags = tagFinder(
  'dubbo',
  ({ name, attributes }) => /(^|:)(service|reference)$/.test(name) && !!attributes.interface,
);

function contractOf(name: string, file: SourceFile, read: (attribute: string) => string[]): Contract {
  const values = (attribute: string): string[] => read(attribute).flatMap((text) => resolvePlaceholders(text, file));
  return { name, group: values('group'), version: values('version') };
}

export function contractOfTag({ attributes, file }: Tag): Contract {
  return contractOf(attributes.interface ?? '', file, (attribute) => [attributes[attribute] ?? []].flat());
}

/** Without an annotation, it is set up in code, with any group and version. */
export function annotatedContract(name: string, annotation?: Annotation): Contract {
  if (!annotation) return { name, group: ['*'], version: ['*'] };
  return contractOf(name, annotation.node.file, (attribute) => annotation.strings(attribute));
}

/** `@DubboService`, or the older `@Service` if it is Dubbo's, and likewise for references. */
export function dubboAnnotation(annotated: Annotated, name: 'Service' | 'Reference'): Annotation | undefined {
  const isDubbos = ({ type, node: { file } }: Annotation): boolean =>
    file.text.includes('dubbo') && isOneOf(type, { from: /dubbo/, names: [name] }, file);
  return annotationsCalled(annotated, `Dubbo${name}`, name).find((each) => each.name !== name || isDubbos(each));
}

/** A side that sets no group or version may take it from its application's defaults. */
export function agreement(asked: Contract, offered: Contract): Confidence | undefined {
  const levels = (['group', 'version'] as const).map((key): Confidence | undefined => {
    const [mine, theirs] = [asked[key].flatMap((value) => value.split(',')), offered[key]];
    if (mine.length + theirs.length === 0 || mine.some((value) => theirs.includes(value))) return 'certain';
    const isOpen = mine.length === 0 || theirs.length === 0 || [...mine, ...theirs].some((value) => /[*{]/.test(value));
    return isOpen ? 'likely' : undefined;
  });
  if (asked.name !== offered.name || levels.includes(undefined)) return undefined;
  return levels.includes('likely') ? 'likely' : 'certain';
}
