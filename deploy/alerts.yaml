# Prometheus alerting rules. Add this file to `rule_files`. docs/operations.md says what to do about each.
groups:
  - name: knight-distance
    rules:
      # It needs no job name, since it looks for the service's own metric.
      - alert: KnightDistanceDown
        expr: absent(knight_distance_build_info)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica answers a scrape.

      - alert: KnightDistanceBug
        expr: sum by (job) (increase(knight_distance_requests_total{status="500"}[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: A request met a bug. Report it, with the logged line.

      # The window outlasts a missed scrape, at one scrape a minute. A short burst stays in it for
      # four minutes, so `for` is longer than that.
      - alert: KnightDistanceOverloaded
        expr: sum by (job) (rate(knight_distance_requests_total{status="503", route=~"/v1/.+"}[4m])) > 0
        for: 7m
        labels: { severity: warning }
        annotations:
          summary: Requests are being refused. Find the limit that is reached.

      - alert: KnightDistanceDeadlines
        expr: sum by (job) (rate(knight_distance_requests_total{status="504"}[4m])) > 0
        for: 7m
        labels: { severity: warning }
        annotations:
          summary: Searches take longer than the deadline.
