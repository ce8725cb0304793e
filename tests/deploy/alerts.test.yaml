rule_files: [../../deploy/alerts.yaml]
evaluation_interval: 1m
tests:
  - name: the very first 500 fires, and ends
    interval: 1m
    input_series:
      - { series: 'knight_distance_problems_total{job="k", code="internal"}', values: 0x5 1x30 }
    alert_rule_test:
      - { eval_time: 5m, alertname: KnightDistanceBug }
      - eval_time: 6m
        alertname: KnightDistanceBug
        exp_alerts: &bug
          - exp_labels: { job: k, severity: warning }
            exp_annotations: { summary: "A request met a bug. Report it, with the logged line." }
      - { eval_time: 30m, alertname: KnightDistanceBug }

  - name: a 500 before a replica's first scrape fires, also after a restart
    interval: 1m
    input_series:
      - { series: 'knight_distance_problems_total{job="k", instance="a", code="internal"}', values: _x20 1x50 }
      - { series: 'process_start_time_seconds{job="k", instance="a"}', values: _x20 1190x29 2990x20 }
    alert_rule_test:
      - { eval_time: 21m, alertname: KnightDistanceBug, exp_alerts: *bug }
      - { eval_time: 40m, alertname: KnightDistanceBug }
      - { eval_time: 51m, alertname: KnightDistanceBug, exp_alerts: *bug }

  # The scrapes fall between the evaluations, as real ones do.
  - name: lasting trouble fires, though one scrape in six is missed
    interval: 30s
    input_series:
      - series: knight_distance_problems_total{job="k", code="overloaded"}
        values: &lasting _ 0 _ 1 _ 2 _ 3 _ 4 _ stale _ 6 _ 7 _ 8 _ 9 _ 10 _ stale
      - { series: 'knight_distance_problems_total{job="k", code="deadline_exceeded"}', values: *lasting }
    alert_rule_test:
      - eval_time: 8m
        alertname: KnightDistanceOverloaded
        exp_alerts:
          - exp_labels: { job: k, severity: warning }
            exp_annotations: { summary: Requests are being refused. Find the limit that is reached. }
      - eval_time: 8m
        alertname: KnightDistanceDeadlines
        exp_alerts:
          - exp_labels: { job: k, severity: warning }
            exp_annotations: { summary: Searches take longer than the deadline. }

  - name: single failures and bursts, minutes apart, never fire
    interval: 1m
    input_series:
      - { series: 'knight_distance_problems_total{job="k", code="overloaded"}', values: &apart 0 1x2 2x2 900x9 }
      - { series: 'knight_distance_problems_total{job="k", code="deadline_exceeded"}', values: *apart }
    promql_expr_test:
      - { eval_time: 15m, expr: 'count_over_time(ALERTS{severity="warning"}[15m])', exp_samples: [] }

  - name: a job that loses its last replica fires, whatever other jobs do
    interval: 1m
    input_series:
      - { series: 'knight_distance_build_info{job="k", instance="first"}', values: 1x2 stale }
      - { series: 'knight_distance_build_info{job="k", instance="second"}', values: 1x10 stale }
      - { series: 'knight_distance_build_info{job="staging", instance="third"}', values: 1x20 }
    alert_rule_test:
      - { eval_time: 10m, alertname: KnightDistanceDown }
      - eval_time: 14m
        alertname: KnightDistanceDown
        exp_alerts: &down
          - exp_labels: { job: k, severity: critical }
            exp_annotations: { summary: No replica answers a scrape. }

  - name: a job that stays down for over a day fires until it is back
    interval: 1m
    input_series:
      - { series: 'knight_distance_build_info{job="k"}', values: 1x10 stale _x1600 1x100 }
      - { series: 'knight_distance_build_info{job="staging"}', values: 1x1700 }
    alert_rule_test:
      - { eval_time: 26h, alertname: KnightDistanceDown, exp_alerts: *down }
      - { eval_time: 27h, alertname: KnightDistanceDown }

  - name: a service that was never scraped fires
    alert_rule_test:
      - eval_time: 3m
        alertname: KnightDistanceDown
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: No replica answers a scrape. }
