import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import { oncePer } from '../../../base/collections.ts';
import type { Declaration, Outline } from '../../analyser.ts';
import { simpleName } from '../../languages/java/unit.ts';
import type { SourceFile } from '../../source-file.ts';
import { childrenOf, elementsIn, type XmlElement, xmlOf } from '../../xml.ts';
import { markupFingerprint } from '../sql/markup.ts';
import type { Mapping } from './mapping.ts';

export const XML_FILE = /(?<!(^|\/)pom)\.xml$/;
export const MAPPER_NAME = /(Mapper|Dao|DAO)\.xml$/;

/** A child of `<mapper>`. */
export class XmlMapping implements Declaration, Mapping {
  readonly id: string;
  readonly key: string;
  readonly name: string;
  readonly owner: string;

  constructor(
    readonly file: SourceFile,
    readonly namespace: string,
    readonly element: XmlElement,
  ) {
    const { id, databaseId = '' } = element.attributes;
    this.id = this.name = id?.trim().replace(`${namespace}.`, '') ?? element.name;
    this.key = `${element.name} ${this.id} ${databaseId}`;
    this.owner = simpleName(namespace);
  }

  get declaration(): Declaration {
    return this;
  }

  get line(): number {
    return this.file.lineAt(this.element.start);
  }

  get startLine(): number {
    return this.line;
  }

  get endLine(): number {
    return this.file.lineAt(this.element.end - 1);
  }

  get fingerprint(): string {
    return `${this.namespace} ${markupFingerprint(this.element)}`;
  }
}

function isMapperFile(file: SourceFile): boolean {
  if (MAPPER_NAME.test(file.path)) return true;
  return XML_FILE.test(file.path) && /<!DOCTYPE\s+mapper\b|<mapper\s[^>]*\bnamespace\s*=/.test(file.text);
}

/** The XML parser lets a bare `<` pass in an attribute, as in `test="a < b"`, but MyBatis does not. */
export function errorLineOf(file: SourceFile): number | undefined {
  const { root, errorLine } = xmlOf(file);
  const hasBareBracket = ({ attributes, start, end }: XmlElement): boolean =>
    Object.values(attributes).some((value) => value.includes('<') && file.text.slice(start, end).includes(value));
  const broken = root && elementsIn(root).find(hasBareBracket);
  return errorLine ?? (broken && file.lineAt(broken.start));
}

export const xmlMappingsIn = oncePer((file: SourceFile): XmlMapping[] => {
  if (!isMapperFile(file)) return [];
  const [{ root }, errorLine] = [xmlOf(file), errorLineOf(file)];
  if (errorLine) {
    const reason = IMPACT_MESSAGES[file.codebase.settings.language].syntaxError(errorLine);
    file.codebase.blindSpots.push(file.blindSpot('unparsed', reason, errorLine));
  }
  const namespace = root?.attributes.namespace?.trim() ?? '';
  return root?.name === 'mapper' ? childrenOf(root).map((element) => new XmlMapping(file, namespace, element)) : [];
});

export function mapperOutline(file: SourceFile): Outline | undefined {
  if (!isMapperFile(file)) return undefined;
  const [{ root }, errorLine] = [xmlOf(file), errorLineOf(file)];
  if (!errorLine && root?.name !== 'mapper') return undefined;
  // MyBatis rejects the whole file, wherever the error is.
  return { declarations: xmlMappingsIn(file), errorNear: () => errorLine };
}
