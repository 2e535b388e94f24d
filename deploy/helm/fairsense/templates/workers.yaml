{{- range $queue, $role := .Values.workers }}
---
{{ include "fairsense.deployment" (dict "root" $ "name" $queue "role" $role "args" (list "worker" "--queues" $queue) "port" 9464) }}
{{- end }}
