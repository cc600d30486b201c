const TEST_PATHS = [
  // A test source set, or a test folder outside any `src/`, where `test` could be a package's name.
  /(^|\/)src\/(test\w*|it|\w+Test)\/|^(?!(.*\/)?src\/)(.*\/)?tests?\//,
  /(^|\/)(tests\/.*|test_\w*|\w+_test|tests|conftest)\.py$/,
  /_test\.go$|(^|\/)testdata\/.*\.go$/,
  /(\.(test|spec|e2e-spec|e2e|cy|mock|stories)|(^|\/)(__tests__|__mocks__|cypress|e2e)\/.*)\.([cm]?[jt]s|[jt]sx|vue)$/,
];

export const TEST_PATH = new RegExp(TEST_PATHS.map(({ source }) => source).join('|'));
