name: contract-edit
start: plan

steps:
  plan:
    type: agent
    agent: ripplegate:edit-planner
    template: contract-plan.md
    tries: 3
    outcomes: { failed: failed, empty: failed, unclear: clarify, planned: apply }

  clarify:
    type: ask
    outcomes: { answer: plan, stop: failed }

  apply:
    type: exec
    outcomes: { rejected: { to: plan, rounds: 3 }, accepted: done }
