name: system-design
start: open

steps:
  open:
    type: script
    outcomes: { unborn: begin, unwritten: write, unapproved: approve, approved: done }

  begin:
    type: exec
    outcomes: { begun: open }

  # One try usually goes on placing the entry points that the gate has computed.
  write:
    type: agent
    agent: ripplegate:planner
    template: delivery/design.md
    tries: 5
    outcomes: { failed: failed, empty: failed, written: publish }

  publish:
    type: exec
    outcomes: { published: open }

  approve:
    type: ask
    outcomes: { approve: open, revise: write, stop: failed }
