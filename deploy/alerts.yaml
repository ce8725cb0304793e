# Prometheus alerting rules. Add this file to `rule_files`.
groups:
  - name: knight-distance
    rules:
      - alert: KnightDistanceBug
        expr: sum by (job) (increase(knight_distance_requests_total{status="500"}[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: A request met a bug. Report it, with the logged line.

      - alert: KnightDistanceOverloaded
        expr: sum by (job) (rate(knight_distance_requests_total{status="503", route=~"/v1/.+"}[2m])) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Requests are being refused. Add replicas, or memory if the queue is short.

      - alert: KnightDistanceDeadlines
        expr: sum by (job) (rate(knight_distance_requests_total{status="504"}[2m])) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Searches outlast the deadline. Callers ask for too much, or the processor is short.
