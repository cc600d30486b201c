#!/usr/bin/env bash
# The full review, with nobody watching: review.sh REPORT_FOLDER [FLAG...]
# Run it in the repository, with Claude Code on the PATH and ANTHROPIC_API_KEY set.
set -eo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

# The run starts here, so that expectations and dismissals never pass through the model.
step=$(ripplegate start analysis-diff-risk --format json "${flags[@]}") || (($? == 1)) || exit 2
field() { node -p 'JSON.parse(process.argv[1])[process.argv[2]]' "$step" "$1"; }

# A finished run needs no model, and a question about its cost is for a person.
if [[ $(field status) =~ ^(dispatch|wait)$ ]]; then
  # The checkout's own hooks and servers stay off. The host's exit status says nothing about the review.
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1 claude --print '/ripplegate:analysis-diff-risk resume' \
    --plugin-dir "$home" --setting-sources user --strict-mcp-config </dev/null >/dev/null || true
fi

# The reports still say that nothing was reviewed. Delete this block to fail such a change.
if [[ $(field onlyDocumentation) == true ]]; then
  echo 'Not reviewed: only documentation and images changed, so this job does not fail.'
  outcome=0
fi

report_and_exit status "$(field run)"
