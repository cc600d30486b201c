name: sprint
start: open

steps:
  # Chooses the tasks, and checks their parent commit out for the generator.
  open:
    type: exec
    outcomes: { unagreed: propose, agreed: build, built: gate }

  propose:
    type: agent
    agent: ripplegate:planner
    template: delivery/propose.md
    tries: 3
    outcomes: { failed: failed, empty: failed, proposed: challenge }

  challenge:
    type: agent
    agent: ripplegate:evaluator
    template: delivery/challenge.md
    tries: 3
    outcomes:
      failed: failed
      empty: failed
      objected: { to: propose, rounds: 2 }
      agreed: build

  build:
    type: agent
    agent: ripplegate:generator
    template: delivery/build.md
    tries: 3
    outcomes: { failed: failed, empty: failed, needs: widen, built: gate }

  widen:
    type: ask
    outcomes: { allow: gate, refuse: build }

  # Scope, stubs, `check`, the project's build and tests, and the new tests without the change.
  gate:
    type: exec
    outcomes:
      rejected: { to: build, rounds: 4 }
      passed: use
      # The user has set other commands. dev has them agreed, and then takes the sprint up again.
      unagreed: done

  # The running app, if the product is one.
  use:
    type: workflow
    workflow: use-app
    outcomes: { passed: evaluate, blocked: relay, failed: failed }

  relay:
    type: script
    outcomes:
      rejected: { to: build, rounds: 3 }

  # Empty if the evaluator is switched off and nothing needs its consent.
  evaluate:
    type: agent
    agent: ripplegate:evaluator
    template: delivery/evaluate.md
    tries: 3
    outcomes:
      failed: failed
      rejected: { to: build, rounds: 3 }
      accepted: commit
      empty: commit

  commit:
    type: exec
    outcomes: { committed: done, moved: open }
