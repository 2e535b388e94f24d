{{- $api := dict "root" . "name" "api" "role" .Values.api "args" (list "api") "port" 8000 }}
{{ include "fairsense.deployment" $api }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "fairsense.name" . }}
  labels: {{- include "fairsense.labels" $api | nindent 4 }}
spec:
  type: {{ .Values.api.service.type }}
  selector: {{- include "fairsense.labels" $api | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.api.service.port }}, targetPort: http}
