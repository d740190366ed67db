apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: large}
spec:
  entrypoint: main
  templates:
  - name: main
    steps: [[{name: a, template: train}]]
  - name: train
    container: {image: app:1, resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: patched}
spec:
  entrypoint: main
  templates:
  - name: main
    steps: [[{name: a, template: train, arguments: {parameters: [{name: gpus, value: 8}]}}]]
  - name: train
    inputs: {parameters: [{name: gpus}]}
    container: {image: app:1}
    podSpecPatch: '{"containers": [{"name": "main", "resources": {"limits": {"nvidia.com/gpu": "{{inputs.parameters.gpus}}"}}}]}'
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: at-run-time}
spec:
  entrypoint: main
  templates:
  - name: main
    steps: [[{name: a, template: train, arguments: {parameters: [{name: gpus, value: "{{steps.b.outputs.result}}"}]}}]]
  - name: train
    inputs: {parameters: [{name: gpus}]}
    container: {image: app:1}
    podSpecPatch: '{"containers": [{"name": "main", "resources": {"limits": {"nvidia.com/gpu": "{{inputs.parameters.gpus}}"}}}]}'
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: conditional}
spec:
  entrypoint: main
  templates:
  - name: main
    steps: [[{name: a, template: train, when: "{{workflow.name}} == a"}]]
  - name: train
    container: {image: app:1, resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: typo}
spec:
  entrypoint: main
  templates:
  - name: main
    steps: [[{name: a, template: trian}]]
  - name: train
    container: {image: app:1, resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: referred}
spec:
  entrypoint: main
  templates:
  - name: main
    steps: [[{name: a, templateRef: {name: library, template: train}}]]
  - name: train
    container: {image: app:1, resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: replaced}
spec:
  nodeSelector: {zone: none}
  entrypoint: main
  templates:
  - name: main
    steps: [[{name: a, template: train}]]
  - name: train
    nodeSelector: {pool: gpu}
    script: {image: "{{workflow.parameters.image}}", source: echo}
---
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: nightly}
spec:
  schedules: ["0 0 * * *"]
  workflowSpec:
    workflowTemplateRef: {name: library}
---
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: {name: library}
spec:
  entrypoint: main
  templates:
  - name: main
    steps: [[{name: a, template: train}]]
  - name: train
    container: {image: app:1, resources: {limits: {cpu: 64}}}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: no-claim}
spec:
  workflowTemplateRef: {name: mounts}
---
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: {name: mounts}
spec:
  entrypoint: main
  templates:
  - name: main
    steps: [[{name: a, template: train}]]
  - name: train
    container: {image: app:1}
    volumes: [{name: a, persistentVolumeClaim: {claimName: data}}]
---
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: {name: broken}
spec:
  entrypoint: main
  templates:
  - name: main
    steps: [[{name: a, template: trian}]]
  - name: train
    container: {image: app:1}
