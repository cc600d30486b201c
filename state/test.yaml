name: test
start: verify

steps:
  verify:
    type: exec
    outcomes:
      failed: { to: repair, rounds: 2 }
      passed: use

  # The running app, if the product is one.
  use:
    type: workflow
    workflow: use-app
    outcomes: { passed: evaluate, blocked: relay, failed: failed }

  relay:
    type: script
    outcomes:
      rejected: { to: repair, rounds: 2 }

  repair:
    type: workflow
    workflow: dev
    outcomes: { passed: verify, blocked: failed, failed: failed }

  # Empty if the evaluator has already accepted the whole delivery at this commit.
  evaluate:
    type: agent
    agent: ripplegate:evaluator
    template: delivery/evaluate.md
    tries: 3
    outcomes:
      failed: failed
      rejected: { to: repair, rounds: 2 }
      accepted: accept
      empty: accept

  accept:
    type: script
    outcomes: { unsigned: sign, accepted: review }

  sign:
    type: ask
    outcomes: { sign: accept, skip: accept, fails: repair }

  review:
    type: workflow
    workflow: analysis-diff-risk
    outcomes: { passed: report, blocked: triage, failed: report }

  # Blocking findings go back to the generator, a bounded number of times.
  triage:
    type: script
    outcomes: { returned: repair, standing: report }

  report:
    type: exec
    outcomes: { reported: done, unreviewed: failed }
