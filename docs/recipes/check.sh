#!/usr/bin/env bash
# The merge gate, with no model: check.sh REPORT_FOLDER [FLAG...]
set -eo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

report_and_exit check "${flags[@]}"
