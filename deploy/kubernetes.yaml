apiVersion: apps/v1
kind: Deployment
metadata:
  name: knight-distance
spec:
  # The autoscaler sets the number of replicas.
  selector:
    matchLabels: { app.kubernetes.io/name: knight-distance }
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: { app.kubernetes.io/name: knight-distance }
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "8080" }
    spec:
      # Above the shutdown delay, twice the 10 s deadline, and two seconds.
      terminationGracePeriodSeconds: 35
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: knight-distance }
      containers:
        - name: knight-distance
          # Put your registry's name in front.
          image: knight-distance:1.6.0
          env:
            - { name: KNIGHT_DISTANCE_WORKERS, value: "2" }
            - { name: KNIGHT_DISTANCE_MAX_MEMORY, value: 512MiB }
            - { name: KNIGHT_DISTANCE_SHUTDOWN_DELAY, value: 10s }
          ports:
            - { name: http, containerPort: 8080 }
          # No CPU limit: throttling would stall cheap requests along with heavy ones.
          resources:
            requests: { cpu: "1", memory: 1536Mi }
            # docs/operations.md has the rule for this, under "Sizing".
            limits: { memory: 1536Mi }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: knight-distance
spec:
  selector: { app.kubernetes.io/name: knight-distance }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: knight-distance
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: knight-distance }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: knight-distance
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: knight-distance }
