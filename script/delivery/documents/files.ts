import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DELIVERY_FOLDER } from '../../../constants/delivery.ts';
import { InputError } from '../../base/errors.ts';
import { maskProse } from '../../base/masking.ts';
import { digest, writeAtomically } from '../../workflow/state-file.ts';
import type { Design, Prd } from '../types.ts';
import { oneLine } from './markdown.ts';
import { type Parsed, parseDesign, parsePrd } from './parse.ts';

export type DocumentName = 'prd' | 'design' | 'report';

/** The documents of one delivery, in the user's work tree. */
export class Documents {
  constructor(
    private readonly root: string,
    private readonly slug: string,
  ) {}

  /** From the repository's root. */
  path(name: DocumentName): string {
    return `${DELIVERY_FOLDER}/${this.slug}/${name}.md`;
  }

  text(name: DocumentName): string | undefined {
    const file = join(this.root, this.path(name));
    return existsSync(file)
      ? maskProse(new TextDecoder().decode(readFileSync(file)).replace(/\r\n?/g, '\n'))
      : undefined;
  }

  get prd(): Prd | undefined {
    return this.parsed('prd', parsePrd);
  }

  get design(): Design | undefined {
    return this.parsed('design', parseDesign);
  }

  write(name: DocumentName, text: string): void {
    writeAtomically(join(this.root, this.path(name)), text);
  }

  /** `seen` is the version that the new one was made from. A later edit by the user is kept beside it. */
  replace(name: DocumentName, text: string, seen: string | undefined): void {
    const [file, current] = [join(this.root, this.path(name)), this.text(name)];
    if (current !== undefined && current !== text && versionOf(current) !== seen) {
      writeAtomically(file.replace(/md$/, `edited-${digest(current).slice(0, 6)}.md`), readFileSync(file, 'utf8'));
    }
    this.write(name, text);
  }

  invalid(name: DocumentName, faults: string[]): InputError {
    const causes = faults.map((fault) => fault.replace(/\.$/, '')).join('; ');
    return new InputError(`${this.path(name)} is not valid: ${causes}. Correct it and run again.`);
  }

  private parsed<Value>(name: DocumentName, parse: (text: string) => Parsed<Value>): Value | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    const { value, faults } = parse(text);
    if (faults.length > 0) throw this.invalid(name, faults);
    return value;
  }
}

/** Line ends and wrapping make no new version. */
export function versionOf(text: string | undefined): string | undefined {
  return text === undefined ? undefined : digest(oneLine(text));
}
