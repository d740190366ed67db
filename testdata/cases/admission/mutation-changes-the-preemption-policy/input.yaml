apiVersion: v1
kind: Pod
metadata: {name: patient, labels: {team: ml}}
spec:
  priorityClassName: patient
  containers: [{name: main, image: 'trainer:1'}]
---
apiVersion: v1
kind: Pod
metadata: {name: urgent, labels: {team: ml}}
spec:
  priorityClassName: urgent
  containers: [{name: main, image: 'trainer:1'}]
