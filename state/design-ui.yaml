name: design-ui
start: decide

steps:
  # Reads the trend: refine, change direction or stop.
  decide:
    type: script
    outcomes: { again: generate, plateau: publish, limit: publish }

  generate:
    type: agent
    agent: ripplegate:ui-designer
    template: design-ui/generate.md
    tries: 3
    outcomes: { failed: publish, empty: publish, made: measure }

  # Screenshots, contrast, accessibility, overflow and console errors.
  measure:
    type: exec
    outcomes: { measured: judge }

  judge:
    type: agent
    agent: ripplegate:app-evaluator
    template: design-ui/judge.md
    tries: 3
    outcomes: { failed: publish, empty: publish, scored: decide }

  # Also after a failed task, so that no finished round is lost.
  publish:
    type: exec
    outcomes: { shown: pick, settled: done, nothing: failed }

  pick:
    type: ask
    outcomes: { best: done, other: publish }
