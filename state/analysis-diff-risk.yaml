name: analysis-diff-risk
start: plan

steps:
  # Runs `check`, cuts the change into units, and takes over what earlier runs have settled.
  plan:
    type: script
    outcomes:
      ready: review
      costly: confirm

  confirm:
    type: ask
    outcomes:
      all: review
      riskiest: review
      stop: failed

  # Impact and then risk, for each file of a batch.
  review:
    type: agent
    agent: ripplegate:reviewer
    template: review.md
    tries: 3
    outcomes:
      failed: verify
      reviewed: verify
      empty: verify

  # One attempt to refute each high finding. Nothing leads back: a review that reviews itself never settles.
  verify:
    type: agent
    agent: ripplegate:verifier
    template: verify.md
    tries: 3
    outcomes:
      failed: failed
      verified: done
      empty: done
