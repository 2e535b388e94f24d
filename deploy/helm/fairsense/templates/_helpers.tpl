{{- define "fairsense.name" -}}
{{- contains .Chart.Name .Release.Name | ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) | trunc 45 | trimSuffix "-" -}}
{{- end -}}

{{- define "fairsense.secret" -}}
{{- .Values.existingSecret | default (include "fairsense.name" .) -}}
{{- end -}}

{{/* The rest take the chart as `root`, a component's `name`, and its values as `role`. */}}

{{- define "fairsense.labels" -}}
app.kubernetes.io/name: {{ .root.Chart.Name }}
app.kubernetes.io/instance: {{ .root.Release.Name }}
app.kubernetes.io/component: {{ .name }}
{{- end -}}

{{/* A pod's spec, ending inside its one container, so that the caller can add to that. */}}
{{- define "fairsense.pod" -}}
{{- $values := .root.Values -}}
{{- $gpus := int (.role.gpus | default 0) -}}
serviceAccountName: {{ include "fairsense.name" .root }}
automountServiceAccountToken: false
# A Service named fairsense-api would otherwise set FAIRSENSE_API_PORT to a URL.
enableServiceLinks: false
terminationGracePeriodSeconds: {{ add $values.drainSeconds 20 }}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
imagePullSecrets: {{ toJson $values.image.pullSecrets }}
nodeSelector: {{ toJson (.role.nodeSelector | default dict) }}
affinity: {{ toJson (.role.affinity | default dict) }}
{{- $tolerations := .role.tolerations | default list }}
{{- $resources := deepCopy (.role.resources | default dict) }}
{{- if $gpus }}
{{- $tolerations = concat $tolerations $values.gpu.tolerations }}
{{- $resources = merge $resources (dict "limits" (dict $values.gpu.resource $gpus)) }}
{{- end }}
tolerations: {{ toJson $tolerations }}
volumes:
  - {name: data, emptyDir: {}}
  - {name: tmp, emptyDir: {}}
  {{- range $values.extraVolumes }}
  - {{ toJson . }}
  {{- end }}
containers:
  - name: {{ .name }}
    image: {{ $values.image.repository }}:{{ $values.image.version | default .root.Chart.AppVersion }}-{{ $gpus | eq 0 | ternary "cpu" "cuda" }}
    imagePullPolicy: {{ $values.image.pullPolicy }}
    securityContext:
      allowPrivilegeEscalation: false
      readOnlyRootFilesystem: true
      capabilities: {drop: [ALL]}
    resources: {{ toJson $resources }}
    volumeMounts:
      - {name: data, mountPath: /data}
      - {name: tmp, mountPath: /tmp}
      {{- range $values.extraVolumeMounts }}
      - {{ toJson . }}
      {{- end }}
    envFrom:
      - secretRef: {name: {{ include "fairsense.secret" .root }}}
    env:
      {{- /* Named one by one, so that a pod lacking one stops, and never keeps state to itself. */}}
      {{- range list "FAIRSENSE_API_KEYS" "FAIRSENSE_DATABASE_URL" "FAIRSENSE_SECRET_KEY" }}
      - name: {{ . }}
        valueFrom:
          secretKeyRef: {name: {{ include "fairsense.secret" $.root }}, key: {{ . }}}
      {{- end }}
      {{- $env := dict "TEMPORAL_ADDRESS" $values.temporal.address "TEMPORAL_NAMESPACE" $values.temporal.namespace }}
      {{- $_ := set $env "FAIRSENSE_BLOB_URL" (required "blobUrl must name a bucket" $values.blobUrl) }}
      {{- $_ := set $env "FAIRSENSE_DRAIN_SECONDS" $values.drainSeconds }}
      {{- range $name, $value := mergeOverwrite $env $values.env (.role.env | default dict) }}
      - name: {{ $name }}
        value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
      {{- end }}
{{- end -}}

{{/* A deployment and its disruption budget. Also takes the container's `args` and `port`. */}}
{{- define "fairsense.deployment" -}}
{{- $api := eq .name "api" -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "fairsense.name" .root }}-{{ .name }}
  labels: {{- include "fairsense.labels" . | nindent 4 }}
spec:
  replicas: {{ .role.replicas }}
  strategy:
    # A new pod cannot start until an old one has given up its GPU.
    rollingUpdate: {maxSurge: {{ .role.gpus | empty | ternary 1 0 }}, maxUnavailable: {{ .role.gpus | empty | ternary 0 1 }}}
  selector:
    matchLabels: {{- include "fairsense.labels" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "fairsense.labels" . | nindent 8 }}
      annotations:
        checksum/secrets: {{ toJson .root.Values.secrets | sha256sum }}
        prometheus.io/scrape: "true"
        prometheus.io/port: {{ quote .port }}
    spec:
      {{- include "fairsense.pod" . | nindent 6 }}
          args: {{ toJson .args }}
          ports:
            - {name: http, containerPort: {{ .port }}}
          startupProbe:
            httpGet: {path: {{ $api | ternary "/v1/health" "/healthz" }}, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 300
          # These pass during an outage of Temporal or the store, which no restart would mend.
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          {{- if $api }}
          # Requests keep coming for a moment after a pod has left its Service.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "fairsense.name" .root }}-{{ .name }}
  labels: {{- include "fairsense.labels" . | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "fairsense.labels" . | nindent 6 }}
{{- end -}}
