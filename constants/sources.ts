/** Test code: a test source set, or a test folder outside any `src/`, where `test` could be a package's name. */
export const TEST_PATH = /(^|\/)src\/(test\w*|it|\w+Test)\/|^(?!(.*\/)?src\/)(.*\/)?tests?\//;
