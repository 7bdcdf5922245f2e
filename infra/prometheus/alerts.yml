# Name this file under `rule_files`, and scrape every orchestrator's /metrics in a job called `ttw`.
# docs/outages.md says what each cause means.
groups:
  - name: thousand-token-wood
    rules:
      - alert: TtwOrchestratorDown
        expr: up{job="ttw"} == 0 or absent(up{job="ttw"})
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: An orchestrator does not answer. It has died, or is waiting for NATS to start.

      - alert: TtwBusDown
        expr: ttw_outage{cause=~"bus_down|bus_silent"} == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: NATS cannot be reached, or its cluster has no quorum. Turns are refused.

      - alert: TtwStreamsMissing
        expr: ttw_outage{cause="bus_streams"} == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A stream or a consumer is lost, and cannot be made again. /readyz says why.

      - alert: TtwBusOutOfDisk
        expr: ttw_outage{cause=~"bus_disk|bus_off|bus_files"} == 1
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: JetStream stores nothing. Make room on its disk, and restart NATS.

      - alert: TtwBusLostMessages
        expr: increase(ttw_bus_losses_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: JetStream lost stored messages. The mesh has healed, but check NATS's disk.

      - alert: TtwRedisDown
        expr: ttw_outage{cause="store_down"} == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Redis cannot be reached. If it keeps exiting, its disk is full or its file is damaged.

      - alert: TtwRedisDamaged
        expr: ttw_outage{cause="store_damaged"} == 1
        labels: {severity: critical}
        annotations:
          summary: Redis cannot read its append-only file. `ttw doctor` gives the mend.

      - alert: TtwRedisRefusesWrites
        expr: ttw_outage{cause="store_refuses"} == 1
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: Redis is short of memory, disk or replicas. /readyz says which.

      - alert: TtwRedisUnreplicated
        expr: ttw_outage{cause="store_unreplicated"} == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Too few replicas confirm Redis's writes, so no request is answered.

      - alert: TtwDiskLow
        expr: ttw_outage{cause=~"disk_low|disk_full"} == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Under 512 MB are free. NATS may not load its streams when it next starts.

      - alert: TtwDiskFilling
        expr: predict_linear(ttw_disk_free_bytes[6h], 86400) < 512e6
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: At this rate the disk will be too full within a day.

      - alert: TtwWorkersGone
        expr: ttw_outage{cause="no_workers"} == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No creature's engine has a worker. Each turn waits out its deadline.

      - alert: TtwEngineUnserved
        expr: ttw_outage{cause=~"no_worker|engine_down"} == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: An engine has no worker, or its model server fails. /readyz names it.

      - alert: TtwQueueStalled
        expr: ttw_outage{cause="queue_stalled"} == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Jobs wait for a curator or a narrator, and none takes them.

      # Any mix of causes, each of which may pass too soon for its own alert.
      - alert: TtwCannotPlay
        expr: avg_over_time(ttw_ready[10m]) < 0.5
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The mesh could not play for most of the last ten minutes. /readyz says why.

      - alert: TtwFallingBack
        expr: >-
          sum by (engine) (rate(ttw_fallbacks_total[10m]))
          / sum by (engine) (rate(ttw_decisions_total[10m])) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Instinct stands in for most calls of the engine {{ $labels.engine }}.

      - alert: TtwTurnsRefused
        expr: sum by (cause) (rate(ttw_turns_refused_total{cause=~"full|queue"}[5m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Turns are refused for lack of room. Add workers or orchestrators.
