{{- $job := dict "root" . "name" "migrate" "role" (pick .Values.api "resources" "nodeSelector" "tolerations") }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "fairsense.name" . }}-migrate
  labels: {{- include "fairsense.labels" $job | nindent 4 }}
  annotations:
    # Before a first install its Secret does not exist. A failure stops an upgrade before any pod changes.
    helm.sh/hook: post-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 4
  template:
    metadata:
      labels: {{- include "fairsense.labels" $job | nindent 8 }}
    spec:
      restartPolicy: Never
      {{- include "fairsense.pod" $job | nindent 6 }}
          args: [migrate]
