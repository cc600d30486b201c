# Save as .github/workflows/ripplegate.yml, and set the repository variable RIPPLEGATE_SOURCE to Ripplegate's git URL.
# A maintainer gives intent with labels on the pull request: "expect: POST /order/*" or "dismiss: ID".
name: Ripplegate

# With this event the workflow comes from the default branch, so a pull request cannot edit its own gate.
# The pull request is only read as git objects. Never add a step that checks it out or builds it.
on:
  pull_request_target:
    types: [opened, reopened, synchronize, edited, labeled, unlabeled]

permissions:
  contents: read
  pull-requests: write
  security-events: write

concurrency:
  group: ripplegate-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  ripplegate:
    runs-on: ubuntu-latest
    env:
      NUMBER: ${{ github.event.pull_request.number }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0

      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false

      - name: Check the change
        env:
          RIPPLEGATE_SOURCE: ${{ vars.RIPPLEGATE_SOURCE }}
          HEAD_COMMIT: ${{ github.event.pull_request.head.sha }}
          LABELS: ${{ toJSON(github.event.pull_request.labels.*.name) }}
        run: |
          git clone --quiet --depth 1 -- "${RIPPLEGATE_SOURCE:?Set this variable to a git URL or a path}" "$RUNNER_TEMP/ripplegate"
          git fetch --quiet origin "refs/pull/$NUMBER/head"
          RIPPLEGATE_LABELS=$(jq --raw-output '.[]' <<<"$LABELS") \
            bash "$RUNNER_TEMP/ripplegate/docs/recipes/check.sh" ripplegate-report --head "$HEAD_COMMIT"

      - name: Comment on the pull request
        if: ${{ !cancelled() && hashFiles('ripplegate-report/comment.md') != '' }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          issues=repos/$GITHUB_REPOSITORY/issues
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- ripplegate -->"))) | .id'
          earlier=$(gh api --paginate "$issues/$NUMBER/comments" --jq "$ours" | tail -n 1)
          if [ -n "$earlier" ]; then
            gh api --silent --method PATCH "$issues/comments/$earlier" --field body=@ripplegate-report/comment.md
          else
            gh api --silent "$issues/$NUMBER/comments" --field body=@ripplegate-report/comment.md
          fi

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ripplegate-report
          path: ripplegate-report

      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('ripplegate-report/report.sarif') != '' }}
        # Code scanning is not available in every repository.
        continue-on-error: true
        with:
          sarif_file: ripplegate-report/report.sarif
          ref: refs/pull/${{ github.event.pull_request.number }}/head
          sha: ${{ github.event.pull_request.head.sha }}
