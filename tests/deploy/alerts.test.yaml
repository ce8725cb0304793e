rule_files: [../../deploy/alerts.yaml]
evaluation_interval: 1m
tests:
  - name: the very first 500 fires
    interval: 1m
    input_series:
      - series: knight_distance_requests_total{job="k", route="/v1/knight/map", status="500"}
        values: 0x5 1x30
    alert_rule_test:
      - { eval_time: 5m, alertname: KnightDistanceBug }
      - eval_time: 6m
        alertname: KnightDistanceBug
        exp_alerts:
          - exp_labels: { job: k, severity: warning }
            exp_annotations: { summary: "A request met a bug. Report it, with the logged line." }
      - { eval_time: 30m, alertname: KnightDistanceBug }

  # The scrapes fall between the evaluations, as real ones do.
  - name: lasting refusals fire, though one scrape in six is missed
    interval: 30s
    input_series:
      - series: knight_distance_requests_total{job="k", route="/v1/knight/batch", status="503"}
        values: _ 0 _ 5 _ 10 _ 15 _ 20 _ stale _ 30 _ 35 _ 40 _ 45 _ 50 _ stale
      - series: knight_distance_requests_total{job="k", route="/v1/knight/batch", status="504"}
        values: _ 0 _ 5 _ 10 _ 15 _ 20 _ stale _ 30 _ 35 _ 40 _ 45 _ 50 _ stale
    alert_rule_test:
      - eval_time: 10m
        alertname: KnightDistanceOverloaded
        exp_alerts:
          - exp_labels: { job: k, severity: warning }
            exp_annotations:
              summary: Requests are being refused. Find the limit that is reached.
      - eval_time: 10m
        alertname: KnightDistanceDeadlines
        exp_alerts:
          - exp_labels: { job: k, severity: warning }
            exp_annotations:
              summary: Searches take longer than the deadline.

  - name: a burst and a failing readiness probe don't
    interval: 1m
    input_series:
      - series: knight_distance_requests_total{job="k", route="/v1/knight/batch", status="503"}
        values: 0 900x10
      - series: knight_distance_requests_total{job="k", route="/readyz", status="503"}
        values: 0+5x10
    alert_rule_test:
      - { eval_time: 4m, alertname: KnightDistanceOverloaded }
      - { eval_time: 9m, alertname: KnightDistanceOverloaded }

  - name: losing the last replica fires, and losing one of two doesn't
    interval: 1m
    input_series:
      - series: knight_distance_build_info{job="k", instance="first"}
        values: 1x2 stale
      - series: knight_distance_build_info{job="k", instance="second"}
        values: 1x10 stale
    alert_rule_test:
      - { eval_time: 10m, alertname: KnightDistanceDown }
      - eval_time: 14m
        alertname: KnightDistanceDown
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: No replica answers a scrape. }
