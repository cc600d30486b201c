// Properties of the code that reads routes: clients' requests, Ant patterns, and the patterns of `--expect`.
import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { matches } from '../../script/check/patterns.ts';
import { matchesAntPattern } from '../../script/impact/frameworks/spring-filters/scope.ts';
import { matchRequest, UNKNOWN_PART } from '../../script/impact/requests.ts';

const RUNS = { seed: 1, numRuns: 500 };
const VARIABLE = null;
const word = fc.constantFrom('orders', 'order', 'a.json', 'user-info', 'c++', '订单');
const route = fc
  .tuple(word, fc.array(fc.oneof(word, fc.constant(VARIABLE)), { maxLength: 4 }))
  .map((parts) => parts.flat());
const spelling = fc.constantFrom('{id}', '{id:\\d{1,9}}', ':id', '<int:id>');
const pathOf = (segments, variable = '') => `/${segments.map((segment) => segment ?? variable).join('/')}`;

test('a request reaches its own route for certain, however that spells its variables, and by no other verb', () => {
  const value = fc.constantFrom('7', UNKNOWN_PART, '{key}');
  const [origin, end] = [
    fc.constantFrom('', 'https://shop:8080', UNKNOWN_PART),
    fc.constantFrom('', '/', '?a=/b', '#c'),
  ];
  const property = fc.property(route, spelling, value, origin, end, (segments, variable, sent, start, rest) => {
    const [url, label] = [start + pathOf(segments, sent) + rest, `GET ${pathOf(segments, variable)}`];
    expect(matchRequest({ verb: 'get', url }, label)).toBe('certain');
    expect(matchRequest({ verb: 'post', url }, label)).toBeUndefined();
  });
  fc.assert(property, RUNS);
});

test('a request with one word changed or added reaches nothing', () => {
  const property = fc.property(route, spelling, fc.nat(), (segments, variable, choice) => {
    const at = choice % (segments.length + 1);
    fc.pre(segments[at] !== VARIABLE);
    const url = pathOf(segments.toSpliced(at, 1, 'refunds'), '7');
    expect(matchRequest({ verb: 'GET', url }, `GET ${pathOf(segments, variable)}`)).toBeUndefined();
  });
  fc.assert(property, RUNS);
});

test('a pattern names a route just when their segments agree, whatever the variables are called', () => {
  const property = fc.property(route, route, spelling, spelling, (one, other, variable, otherVariable) => {
    const entry = { labels: [`GET ${pathOf(one, variable)}`], handler: 'Api.get', file: 'Api.java' };
    expect(matches(`GET ${pathOf(one, otherVariable)}`, entry)).toBe(true);
    expect(matches(`${pathOf(one.slice(0, 1))}/**`, entry)).toBe(true);
    expect(matches(pathOf(other, otherVariable), entry)).toBe(pathOf(one, '?') === pathOf(other, '?'));
  });
  fc.assert(property, RUNS);
});

test('an Ant pattern matches what a glob library matches', () => {
  const path = fc.array(fc.constantFrom('a', 'ab', 'b.do'), { minLength: 1, maxLength: 4 });
  const pattern = fc.array(fc.constantFrom('a', 'ab', '*', '**', 'a*', '*.do', 'a?'), { maxLength: 3 });
  const property = fc.property(pattern, fc.constantFrom('a', '*', '*.do'), path, (start, last, segments) => {
    const glob = [...start, last];
    const expected = picomatch.isMatch(segments.join('/'), glob.join('/'));
    expect(matchesAntPattern(pathOf(glob), pathOf(segments))).toBe(expected);
  });
  fc.assert(property, RUNS);
});

test('no text makes any of them throw', () => {
  const text = fc.string({ unit: fc.constantFrom(...'/{}<>:*?()[]\\+$^|.a ', UNKNOWN_PART), maxLength: 12 });
  const property = fc.property(text, text, (one, other) => {
    matchRequest({ url: one }, `ANY /${other}`);
    matches(one, { labels: [`GET /${other}`], handler: other, file: other });
    matchesAntPattern(one, other);
  });
  expect(() => fc.assert(property, RUNS)).not.toThrow();
});
