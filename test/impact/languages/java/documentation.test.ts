import { expect, test } from 'vitest';
import { labelsReachedBy } from '../../../support/reach.ts';

const IMPORTS = 'import io.swagger.annotations.*; import io.swagger.v3.oas.annotations.Operation;';
const api = ({ onClass = '', onMethod = '', onParameter = '', imports = IMPORTS }, other = '') => ({
  'src/Api.java': `${imports} @RestController ${onClass} class Api {
    ${onMethod} @GetMapping("/a") public int get(${onParameter} int a) { return a; } }`,
  'src/Other.java': other,
});
const EDITED = { onMethod: '@ApiOperation("«a→b»")' };

test.each([
  api(EDITED),
  api({ onClass: '«→@Api(tags = "a")»' }),
  api({ onParameter: '«@ApiParam→»' }),
  api({
    onMethod: '@Operation(summary = ") @A(", responses = { @ApiResponse(code = ("«a→b»")) }, hidden = «true→false»)',
  }),
  api({ onMethod: '«→@io.swagger.v3.oas.annotations.tags.Tag(name = "a")»', imports: '' }),
  api(EDITED, `${IMPORTS} class Other { Object docs = withMethodAnnotation(ApiOperation.class); }`),
])('an edit of documentation reaches nothing (%#)', async (files) => {
  expect(await labelsReachedBy(files)).toEqual([]);
});

test.each([
  api({ onMethod: '@ApiOperation("(«a→b»") «→@ResponseStatus(CREATED)»' }),
  api({ onMethod: '@ApiVersion(«1→2»)' }),
  api({ ...EDITED, imports: 'import vendor.ApiOperation; import io.swagger.annotations.*;' }),
  api(EDITED, '@interface ApiOperation { String value(); }'),
  api(EDITED, `${IMPORTS} class Other { Object log(Method m) { return m.getAnnotation(ApiOperation.class); } }`),
  api(EDITED, `${IMPORTS} class Other { @Before("@annotation(it)") void log(ApiOperation it) {} }`),
  api(EDITED, 'class Other { @Before("@annotation(io.swagger.annotations.ApiOperation)") void log() {} }'),
])('a namesake, or one that code reads, still counts (%#)', async (files) => {
  expect(await labelsReachedBy(files)).toHaveLength(1);
});
