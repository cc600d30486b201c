name: use-app
start: open

# Nested in a sprint and in /test. It is blocked if it ends with `rejected`.
steps:
  open:
    type: script
    outcomes: { none: done, app: launch }

  # Builds and starts the app, and replays the scenarios of earlier rounds.
  launch:
    type: exec
    outcomes: { unusable: done, rejected: done, running: explore }

  # Empty if the whole delivery was already accepted at this commit, and its scenarios still pass.
  explore:
    type: agent
    agent: ripplegate:app-evaluator
    template: delivery/explore.md
    tries: 3
    outcomes: { failed: failed, judged: replay, empty: done }

  replay:
    type: exec
    outcomes: { rejected: done, accepted: done }
