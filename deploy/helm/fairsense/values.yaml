# Temporal, PostgreSQL and S3 are yours. docs/operations.md explains each setting.

image:
  # Build deploy/Dockerfile, and push its targets as VERSION-cpu and VERSION-cuda.
  repository: fairsense
  version: "" # default: the chart's appVersion
  pullPolicy: IfNotPresent
  pullSecrets: []

temporal:
  address: temporal-frontend:7233
  namespace: default

blobUrl: s3://fairsense

# Plain variables for every pod: FAIRSENSE_*, AWS_*, TEMPORAL_* and OTEL_*.
env: {}

# Secret variables for every pod. No pod starts without the first three.
secrets:
  FAIRSENSE_API_KEYS: "" # tenant:key,tenant:key
  FAIRSENSE_DATABASE_URL: ""
  FAIRSENSE_SECRET_KEY: ""
  FAIRSENSE_LLM_API_KEY: ""
  FAIRSENSE_WEBHOOK_SECRET: ""
  AWS_ACCESS_KEY_ID: ""
  AWS_SECRET_ACCESS_KEY: ""
  TEMPORAL_API_KEY: ""
# Or a Secret of your own with those keys.
existingSecret: ""

# How long work in flight may take to finish after SIGTERM. Pods get 20 s more.
drainSeconds: 60

serviceAccount:
  annotations: {} # such as an IAM role for the bucket

# For every pod, such as certificates for Temporal or a folder of models.
extraVolumes: []
extraVolumeMounts: []

api:
  replicas: 2
  service: {type: ClusterIP, port: 80}
  resources:
    requests: {cpu: 500m, memory: 512Mi}
    limits: {memory: 3Gi}

# One deployment a queue. Each, like `api`, also takes env, nodeSelector, tolerations and affinity.
workers:
  workflows:
    replicas: 2
    resources:
      requests: {cpu: "1", memory: 512Mi}
      limits: {memory: 3Gi}
  llm:
    replicas: 2
    resources:
      requests: {cpu: 500m, memory: 512Mi}
      limits: {memory: 2Gi}
  models:
    replicas: 1
    # Above 0, the pods take the CUDA image, that many GPUs, and `gpu.tolerations`.
    gpus: 0
    resources:
      requests: {cpu: "2", memory: 4Gi}
      limits: {memory: 8Gi}

gpu:
  resource: nvidia.com/gpu
  tolerations:
    - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
