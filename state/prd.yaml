name: prd
start: open

steps:
  open:
    type: script
    outcomes: { unwritten: write, unapproved: approve, approved: done }

  write:
    type: agent
    agent: ripplegate:planner
    template: delivery/prd.md
    tries: 3
    outcomes: { failed: failed, empty: failed, unclear: clarify, written: publish }

  clarify:
    type: ask
    outcomes: { answer: write, assume: write }

  publish:
    type: exec
    outcomes: { published: open }

  approve:
    type: ask
    outcomes: { approve: done, revise: write, stop: failed }
