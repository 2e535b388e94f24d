{{- $labels := include "fairsense.labels" (dict "root" . "name" "access") }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "fairsense.name" . }}
  labels: {{- $labels | nindent 4 }}
  annotations: {{ toJson .Values.serviceAccount.annotations }}
{{- if not .Values.existingSecret }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "fairsense.name" . }}
  labels: {{- $labels | nindent 4 }}
{{- $data := dict }}
{{- range $name, $value := .Values.secrets }}
{{- if $value }}
{{- $_ := set $data $name (toString $value | b64enc) }}
{{- end }}
{{- end }}
data: {{ toJson $data }}
{{- end }}
