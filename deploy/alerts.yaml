# Prometheus alerting rules. Add this file to `rule_files`. docs/operations.md says what to do about each.
groups:
  - name: knight-distance
    rules:
      # It needs no job name: a job is ours if it had the service's own metric within the last day.
      # Once the alert has begun, `ALERTS` remembers the job for as long as it stays down.
      - alert: KnightDistanceDown
        expr: |
          group by (job) (
            last_over_time(knight_distance_build_info[1d]) or ALERTS{alertname="KnightDistanceDown", job!=""}
          ) unless on (job) knight_distance_build_info
          or absent_over_time(knight_distance_build_info[1d])
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica answers a scrape.

      # A new process may meet the bug before its first scrape, and then its counter never rises.
      - alert: KnightDistanceBug
        expr: |
          group by (job) (
            increase(knight_distance_problems_total{code="internal"}[15m]) > 0
            or knight_distance_problems_total{code="internal"} > 0
              and on (job, instance) time() - process_start_time_seconds < 15 * 60
          )
        labels: { severity: warning }
        annotations:
          summary: A request met a bug. Report it, with the logged line.

      # These two count the minutes, of the last ten, in which a counter rose. `last_over_time`
      # bridges a scrape that was missed.
      - alert: KnightDistanceOverloaded
        expr: |
          count_over_time(group by (job) (
            last_over_time(knight_distance_problems_total{code="overloaded"}[3m])
            > last_over_time(knight_distance_problems_total{code="overloaded"}[3m] offset 1m)
          )[10m:1m]) >= 5
        labels: { severity: warning }
        annotations:
          summary: Requests are being refused. Find the limit that is reached.

      - alert: KnightDistanceDeadlines
        expr: |
          count_over_time(group by (job) (
            last_over_time(knight_distance_problems_total{code="deadline_exceeded"}[3m])
            > last_over_time(knight_distance_problems_total{code="deadline_exceeded"}[3m] offset 1m)
          )[10m:1m]) >= 5
        labels: { severity: warning }
        annotations:
          summary: Searches take longer than the deadline.
