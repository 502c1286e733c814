apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "mien.metadata" . | nindent 2 }}
spec:
  maxUnavailable: {{ .Values.maxUnavailable }}
  selector:
    matchLabels:
      {{- include "mien.selector" . | nindent 6 }}
