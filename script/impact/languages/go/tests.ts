// Tests as `go test` knows them.
import { groupBy } from '../../../base/collections.ts';
import { shellWord } from '../../../base/shell.ts';
import type { Declaration } from '../../analyser.ts';
import type { Definition } from '../shared/definition.ts';
import { commandIn, nearestFile, shortened } from '../shared/test-commands.ts';
import { isGo } from './file.ts';
import { usesOf } from './uses.ts';

/** A test function, a method of a testify suite, or Ginkgo's `var _ = Describe("name", …)`. */
export function testName(declaration: Declaration): string | undefined {
  if (!isGo(declaration) || !declaration.file.path.endsWith('_test.go')) return undefined;
  const { kind, name, node, qualifiedName } = declaration;
  if (kind === 'variable') return name === '_' ? node.text.match(/Describe\w*\(\s*"([^"]*)"/)?.[1] : undefined;
  return /function|method/.test(kind) && /^(Test|Fuzz|Example)(?![a-z]|Main$)/.test(name) ? qualifiedName : undefined;
}

export function testUsers(declaration: Declaration): Declaration[] {
  if (!isGo(declaration)) return [];
  return usesOf(declaration, 'test').flatMap(({ to, confidence }) => (confidence === 'possible' ? [] : [to]));
}

export function testCommands(tests: Declaration[]): string[] {
  return [...groupBy(tests.filter(isGo), ({ file }) => file.folder)].map(([folder, own]) => {
    const module = nearestFile((own[0] as Definition).file, ['go.mod'])?.folder ?? '';
    // `-run` can pick only functions. For the rest, the whole package runs.
    const names = own.every(({ kind }) => kind === 'function')
      ? shortened(
          own.map(({ name }) => name),
          [],
        )
      : [];
    const filter = names.length > 0 ? ` -run ${shellWord(`^(${names.join('|')})$`)}` : '';
    return commandIn(module, `go test ${shellWord(`./${folder.slice(module.length)}`)}${filter}`);
  });
}
