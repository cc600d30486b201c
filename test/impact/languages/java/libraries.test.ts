import { expect, test } from 'vitest';
import { analyseChange } from '../../../../script/impact/analysis.ts';
import { extensionsOf } from '../../../../script/impact/languages/java/extension.ts';
import { JDK } from '../../../../script/impact/languages/java/jdk.ts';
import { libraryClass } from '../../../../script/impact/languages/java/libraries.ts';
import { unitOf } from '../../../../script/impact/languages/java/unit.ts';
import { changeOf } from '../../../support/reach.ts';

test('every declared library type parses', async () => {
  const { head } = (await analyseChange(await changeOf({ 'notes.txt': '«a→b»' }))).sides;
  const packages = [JDK, ...extensionsOf(head).map(({ libraries }) => libraries ?? {})].flatMap(Object.entries);
  const names = packages.flatMap(([name, text]) =>
    [...text.matchAll(/^(?:final )?(?:class|interface) (\w+)/gm)].map((match) => `${name}.${match[1]}`),
  );
  const isBroken = (cls) => !cls?.members || unitOf(cls.file).errorLines.length > 0;
  expect(names.length).toBeGreaterThan(50);
  expect(names.filter((name) => isBroken(libraryClass(head, name)))).toEqual([]);
});
