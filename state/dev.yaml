name: dev
start: open

steps:
  open:
    type: script
    outcomes: { unagreed: agree, unmeasured: baseline, pending: sprint, built: done }

  agree:
    type: ask
    outcomes: { agree: open, reread: open, stop: failed }

  baseline:
    type: exec
    outcomes: { measured: open, unagreed: open }

  # Each sprint is a run of its own, with its own rounds and time.
  sprint:
    type: workflow
    workflow: sprint
    outcomes: { passed: open, failed: failed }
