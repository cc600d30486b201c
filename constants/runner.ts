export const RUNNER_LIMITS = {
  /** Between the request to stop and the kill. */
  graceSeconds: 3,
  /** The end of a log that is quoted to a model or a person. */
  tailCharacters: 4000,
  /** So much more of a running command's log delays its next update by a second. */
  logBytesPerSecond: 200_000,
  /** A shorter value of a variable would also be found in harmless text. */
  secretCharacters: 8,
} as const;

export const TEST_RUNNERS = ['maven', 'gradle', 'vitest', 'jest', 'pytest', 'go'] as const;

/** Where the runners that take a path are told to write. */
export const JUNIT_FILE = 'ripplegate-junit.xml';
export const JUNIT_REPORTS = [
  `**/${JUNIT_FILE}`,
  '**/surefire-reports/TEST-*.xml',
  '**/failsafe-reports/TEST-*.xml',
  '**/test-results/**/TEST-*.xml',
];

export const TEST_ENVIRONMENT = {
  CI: 'true',
  JEST_JUNIT_OUTPUT_NAME: JUNIT_FILE,
  JEST_JUNIT_CLASSNAME: '{filepath}',
  JEST_JUNIT_TITLE: '{classname} > {title}',
  JEST_JUNIT_ANCESTOR_SEPARATOR: ' > ',
  JEST_JUNIT_REPORT_TEST_SUITE_ERRORS: 'true',
};

/** For code that a script has rewritten, and whose layout is of no interest. */
export const MAVEN_STYLE_CHECKS = [
  'spring-javaformat.skip',
  'checkstyle.skip',
  'spotless.check.skip',
  'fmt.skip',
  'formatter.skip',
];

export const MANIFEST =
  /(^|\/)(package\.json|pom\.xml|(build|settings)\.gradle(\.kts)?|pyproject\.toml|setup\.(py|cfg)|requirements[\w.-]*\.txt|go\.mod)$/;
export const LOCK_FILE =
  /(^|\/)(package-lock\.json|pnpm-lock\.yaml|yarn\.lock|uv\.lock|poetry\.lock|go\.sum|gradle\.lockfile)$/;

/** What builds leave behind, also in a project that has no .gitignore. */
export const BUILD_OUTPUT = [
  'node_modules',
  '__pycache__/',
  '.pytest_cache/',
  '*.egg-info/',
  '.venv/',
  '.gradle/',
  '/target/',
  JUNIT_FILE,
];
