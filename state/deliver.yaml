name: deliver
start: prd

# A phase that is already finished ends at once, so a delivery can be started again at any point.
steps:
  prd:
    type: workflow
    workflow: prd
    outcomes: { passed: design, blocked: failed, failed: failed }

  design:
    type: workflow
    workflow: system-design
    outcomes: { passed: dev, blocked: failed, failed: failed }

  dev:
    type: workflow
    workflow: dev
    outcomes: { passed: test, blocked: failed, failed: failed }

  test:
    type: workflow
    workflow: test
    outcomes: { passed: done, blocked: done, failed: failed }
