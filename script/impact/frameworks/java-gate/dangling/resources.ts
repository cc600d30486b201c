// A class that only a resource still names compiles, and then fails at start-up.

import type { Codebase } from '../../../codebase.ts';
import type { DanglingUse } from '../../../gate-facts.ts';
import type { JavaClass } from '../../../languages/java/class.ts';
import { classNamed } from '../../../languages/java/class-search.ts';
import type { SourceFile } from '../../../source-file.ts';

const RESOURCE = /\.xml$|(^|\/)META-INF\/(services\/[^/]+|spring\.factories|spring\/[^/]+\.imports)$/;
const BEFORE_CLASS_IN_XML = String.raw`\b(?:class|interface|(?:result|parameter|of|java)Type|type(?:Handler)?)\s*=\s*["']|-class>\s*`;

export function namingResources(cls: JavaClass, head: Codebase): Pick<DanglingUse, 'file' | 'line'>[] {
  const name = cls.qualifiedName.split(/[.$]/).join('[.$]');
  return head.search(RESOURCE, cls.name).flatMap((file) => {
    const offset = withoutComments(file).search(
      new RegExp(`(?<=${isXml(file) ? BEFORE_CLASS_IN_XML : String.raw`^|[\s=,]`})${name}(?![\\w$.])`),
    );
    return offset < 0 || classNamed(cls.qualifiedName, file) ? [] : { file, line: file.lineAt(offset) };
  });
}

const isXml = ({ path }: SourceFile): boolean => path.endsWith('.xml');

export function withoutComments(file: SourceFile): string {
  return file.text.replace(isXml(file) ? /<!--.*?-->/gs : /#.*/g, (comment) => ' '.repeat(comment.length));
}
