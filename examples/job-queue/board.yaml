# From a team's notes to an architecture decision record and a runbook.
#   ttw board run examples/job-queue/board.yaml --url http://127.0.0.1:11434/v1 --model NAME
# To use it for a decision of your own, replace notes/ and the options.
name: Choose a job queue
units:
  - {name: rif, profile: You are a careful researcher. Keep every figure and its unit.}
  - {name: echo, profile: You are a backend engineer who prefers fewer moving parts.}
  - {name: sherpa, profile: You write short documents for whoever is on call at night.}
nodes:
  - id: needs
    at: [0, 0]
    phase: research
    task: List what our background jobs require, and what has gone wrong with them.
    sources: [notes/requirements.md, notes/incidents.txt]

  - id: candidates
    at: [0, 1]
    phase: research
    task: Compare the candidate queues on delivery, retries, monitoring and cost.
    sources: [notes/spike-*.md]

  - id: queue
    at: [1, 0]
    phase: define
    task: Choose the queue that meets our requirements with the least to operate.
    options: [PostgreSQL, RabbitMQ, Amazon SQS]
    aliases: {PostgreSQL: [SKIP LOCKED]}
    context:
      - {from: needs, method: self_curated, allow_full: true}
      - {from: candidates, method: full}

  - id: retries
    at: [2, 0]
    phase: design
    task: Design retries, duplicate delivery and the handling of jobs that keep failing.
    requires: [queue]
    context:
      - {from: needs, method: curated, allow_full: true, budget: 400}
      - {from: candidates, method: curated, allow_full: true}

  - id: operations
    at: [1, 1]
    phase: synth
    task: Monitoring, alerts and what to do when the backlog grows.
    requires: [queue]
    context: [needs, candidates]

  - id: record
    at: [3, 0]
    phase: build
    task: Write the decision record, with the sections Context, Decision and Consequences.
    artifact: docs/adr/0001-job-queue.md
    context:
      - {from: queue, method: full}
      - {from: retries, method: full}

  - id: runbook
    at: [2, 1]
    phase: build
    task: Write the on-call runbook for a growing backlog.
    artifact: docs/runbooks/job-backlog.md
    context: [{from: operations, method: self_curated, allow_full: true}]
