# shellcheck shell=bash
# Shared by check.sh and review.sh, which are called as: SCRIPT REPORT_FOLDER [FLAG...]

home=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
reports=${1:?Name a folder for the reports}
flags=("${@:2}")
outcome=

ripplegate() { node "$home/script/ripplegate.mjs" "$@"; }

# RIPPLEGATE_LABELS holds the merge request's labels, one a line. Each value becomes one argument, never code.
while read -r label; do
  if [[ $label =~ ^(expect|dismiss):[[:space:]]*(.+)$ ]]; then
    flags+=("--${BASH_REMATCH[1]}=${BASH_REMATCH[2]}")
  fi
done <<<"${RIPPLEGATE_LABELS-}"

# Prints the report of a Ripplegate command, saves its other formats, and exits with its status, or with `outcome` if set.
report_and_exit() {
  local status=0 target drafts
  ripplegate "$@" || status=$?
  if ((status > 1)); then exit "$status"; fi
  # A report written into the work tree would count as part of the change in the next one.
  drafts=$(mktemp -d)
  for target in comment:comment.md html:report.html sarif:report.sarif gitlab:code-quality.json; do
    ripplegate "$@" --format "${target%:*}" >"$drafts/${target#*:}" || (($? == 1)) || exit 2
  done
  mkdir -p "$reports"
  find "$drafts" -type f ! -empty -exec cp {} "$reports" \;
  rm -r "$drafts"
  exit "${outcome:-$status}"
}
