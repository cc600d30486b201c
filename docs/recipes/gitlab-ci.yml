# Add to .gitlab-ci.yml, and set the CI/CD variable RIPPLEGATE_SOURCE to Ripplegate's git URL.
# A maintainer gives intent with labels on the merge request, "expect: POST /order/*" or "dismiss: ID",
# and then runs a new pipeline.
ripplegate:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: '0'
  script:
    - tool=$(mktemp -d)
    - git clone --quiet --depth 1 -- "${RIPPLEGATE_SOURCE:?Set this variable to a git URL or a path}" "$tool"
    - target=$CI_MERGE_REQUEST_TARGET_BRANCH_NAME
    - git fetch --quiet origin "+refs/heads/$target:refs/remotes/origin/$target"
    - export RIPPLEGATE_LABELS="$(printf '%s' "$CI_MERGE_REQUEST_LABELS" | tr ',' '\n')"
    - bash "$tool/docs/recipes/check.sh" ripplegate-report --head "${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}"
  artifacts:
    when: always
    expose_as: Ripplegate report
    paths:
      - ripplegate-report/report.html
    reports:
      codequality: ripplegate-report/code-quality.json
