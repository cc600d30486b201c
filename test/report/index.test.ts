import { describe, expect, test } from 'vitest';
import { REPORT_FORMATS } from '../../script/report/index.ts';
import { assessment, assessmentSaying, finding, impact, MARKUP, report } from './shop.ts';

describe.each(REPORT_FORMATS)('%s', (format) => {
  test('takes a bare impact, an empty change and a review, in both languages', async () => {
    for (const result of [impact(), { ...impact(0), files: [] }, assessment()]) {
      for (const language of ['en', 'zh']) {
        const text = await report(format, result, language);
        expect(text).toMatch(/\S\n$/);
        expect(text).not.toMatch(/undefined|\[object|NaN/);
      }
    }
  });

  test('holds no credential, wherever it was written', async () => {
    const sentence = 'It connects with password=hunter2 to mysql://app:hunter2@db, as `token: hunter2` says.';
    const findings = [
      finding({ message: sentence, scenario: sentence, fix: sentence, quote: 'String apiKey = "hunter2";' }),
      finding({
        id: 'b',
        file: 'app.yml',
        quote: 'secret: hunter2',
        verification: { outcome: 'confirmed', reason: sentence },
      }),
      finding({ id: 'c', file: '.env', quote: 'PLAIN=never-quoted' }),
    ];
    const blindSpots = [{ file: 'A.java', kind: 'remote', reason: sentence }];
    const text = await report(format, assessment(3, { findings, blindSpots }));
    expect(text).toContain('It connects with password');
    expect(text).not.toMatch(/hunter2|old-secret|never-quoted/);
  });

  test('holds no control code or hidden character', async () => {
    const text = await report(format, assessmentSaying(MARKUP));
    expect(text).toContain('u202e');
    expect(text).not.toMatch(/[^\P{Cc}\t\n]|\p{Cf}/u);
  });
});

test('JSON is the result itself', async () => {
  const result = assessmentSaying(MARKUP);
  expect(JSON.parse(await report('json', result))).toEqual(result);
});

test('a sentence about a credential keeps its words', async () => {
  const message = 'The password: it is never compared, and the token is logged.';
  expect(await report('text', assessment(3, { findings: [finding({ message })] }))).toContain(message);
});
