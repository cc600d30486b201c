import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillTemplate } from '../../script/contract/generator/template.ts';

const DEPENDENCIES = ['parse', '$http', '解析'];
const piece = (template, code, undeclared = []) => ({ template, code, undeclared });
const joined = (pieces) =>
  piece(
    ...['template', 'code'].map((key) => pieces.map((one) => one[key]).join('')),
    pieces.flatMap((one) => one.undeclared),
  );
const around = ({ template, code, undeclared }, open, close, [shownOpen, shownClose] = [open, close]) =>
  piece(`${open} ${template} ${close}`, `${shownOpen} ${code} ${shownClose}`, undeclared);

/** A template together with the code that it stands for. */
const { pieces } = fc.letrec((tie) => ({
  pieces: fc.array(tie('piece'), { maxLength: 4 }).map(joined),
  piece: fc.oneof(
    { maxDepth: 3 },
    fc
      .constantFrom('a', '\n', '$&', '"', '\\', '{}', '{1}', '{a.b}', ...DEPENDENCIES.map((name) => `$\{${name}}`))
      .map((text) => piece(text, text)),
    fc.constantFrom(...DEPENDENCIES).map((name) => piece(`{${name}}`, name)),
    fc.constantFrom(...DEPENDENCIES, 'other').map((name) => piece(`{{${name}}}`, `{${name}}`)),
    fc.constant(piece('{other}', '{other}', ['other'])),
    tie('pieces').map((inner) => around(inner, '{', '}')),
    tie('pieces').map((inner) => around(inner, '{{', '}}', '{}')),
  ),
}));

test('any template gives the code that its pieces stand for, and names what is not declared', () => {
  const property = fc.property(pieces, ({ template, code, undeclared }) => {
    expect(fillTemplate(template, DEPENDENCIES)).toEqual({ code, undeclared });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('whatever its braces, a template loses nothing else', () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom('{', '}', '$', 'parse', ' ') }), (template) => {
    expect(fillTemplate(template, DEPENDENCIES).code.replace(/[{}]/g, '')).toBe(template.replace(/[{}]/g, ''));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
