# Of the marked words, every snapshot has those that begin with "keep", and none has those that begin with "secret".
# Those that begin with "other" belong to the team web, and are not in a snapshot for the team ml.
apiVersion: v1
kind: Node
metadata:
  name: a
  labels: {pool: h100}
  annotations: {hami.io/node-nvidia-register: keep-hami, note: secret-note}
---
apiVersion: v1
kind: Namespace
metadata:
  name: ml
  annotations: {scheduler.alpha.kubernetes.io/defaultTolerations: keep-tolerations, openshift.io/requester: secret-user}
---
apiVersion: v1
kind: Namespace
metadata:
  name: web
  annotations: {openshift.io/node-selector: other-project}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: ml}
spec:
  template:
    spec:
      containers:
      - {name: tagged, image: "ada:secret-pass@example.com/keep-tagged:1"}
      - {name: pinned, image: "https://ada:se@cret/secret-pass@example.com/keep-pinned@sha256:0a1b"}
---
apiVersion: v1
kind: Pod
metadata: {name: other-bound, namespace: web}
spec: {nodeName: a, resourceClaims: [{name: other-ref, resourceClaimName: other-claim}]}
---
apiVersion: v1
kind: Pod
metadata: {name: aws-cluster-autoscaler-other-hash, namespace: ops}
spec: {nodeName: a}
---
apiVersion: v1
kind: Pod
metadata: {name: other-pending, namespace: web}
spec:
  nodeSelector: {pool: h100, other-key: other-selected}
  tolerations: [{key: other-taint, value: other-tolerated}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: In, values: [other-affinity]}]}]
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: pool, namespaceSelector: {matchLabels: {team: other-rival}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: other-workload, namespace: web}
spec: {podSets: [{name: main, count: 1, template: {spec: {containers: [], nodeSelector: {pool: other-queued}}}}]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec:
  selectors: [{cel: {expression: device.driver == "keep-selector"}}]
  config: [{opaque: {driver: gpu, parameters: {token: secret-opaque}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: a}
spec: {driver: gpu, pool: {name: a}, devices: [{name: gpu0, attributes: {productName: {string: keep-product}}}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: other-claim, namespace: web}
spec: {devices: {requests: [{name: other-request, exactly: {deviceClassName: gpu, selectors: [{cel: {expression: other-cel}}]}}]}}
status:
  allocation: {devices: {results: [{request: other-request, driver: gpu, pool: keep-pool, device: keep-device}]}}
  reservedFor: [{resource: pods, name: other-bound, uid: other-uid}]
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disk
parameters: {key: secret-parameter}
allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [keep-zone]}]}]
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: a}
spec: {drivers: [{name: disk, nodeID: secret-instance, topologyKeys: [keep-topology]}]}
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: a, namespace: ops}
storageClassName: keep-capacity
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: site}
webhooks:
- name: keep-webhook
  clientConfig: {url: "https://example.com/?token=secret-url", service: {namespace: ops, name: keep-service, path: /secret-path}}
  rules: [{resources: [keep-resource]}]
  matchConditions: [{name: a, expression: keep-condition}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: site}
spec: {validations: [{expression: "object.x != 'https://ada:secret-cel@keep-host'", message: keep-message}]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: {name: tolerate}
spec: {mutations: [{jsonPatch: {expression: "[JSONPatch{op: 'add', path: '/spec/tolerations/-', value: {'key': 'keep-patch'}}]"}}]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: {name: inject}
spec:
  variables: [{name: token, expression: "'secret-variable'"}]
  mutations: [{jsonPatch: {expression: "[JSONPatch{op: 'add', path: '/spec/containers/0/env/-', value: 'secret-env'}]"}}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  versions: [{name: v1, schema: {openAPIV3Schema: {type: object, x-kubernetes-validations: [{rule: keep-rule}]}}}]
---
apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: default}
spec: {exclude: {namespaces: [keep-policy]}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, namespace: ops}
data:
  status: |
    nodeGroups:
    - {name: keep-group, health: {maxSize: 4}, scaleUp: {backoffInfo: {errorMessage: secret-account}}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: batch-scheduler-configmap, namespace: ops}
data:
  volcano-scheduler.conf: |
    actions: keep-actions
    tiers: [{plugins: [{name: keep-plugin, arguments: {extender.urlPrefix: secret-extender}}]}]
    metrics: {elasticsearch.password: secret-metrics}
  notes: secret-notes
---
apiVersion: v1
kind: ConfigMap
metadata: {name: kueue-manager-config, namespace: kueue-system}
data:
  controller_manager_config.yaml: |
    integrations: {frameworks: [keep-framework]}
    multiKueue: {clusterProfile: {credentialsProviders: [{execConfig: {args: [secret-login]}}]}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: ml}
data: {status: "time: secret-value"}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: gpu, annotations: {kubectl.kubernetes.io/last-applied-configuration: secret-applied}}
spec: {template: {spec: {nodeClassRef: {name: keep-class}}}}
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: gpu}
spec: {userData: secret-script, role: secret-role, instanceStorePolicy: keep-raid}
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata: {name: gpu, namespace: ops, annotations: {machine.openshift.io/GPU: keep-gpus}}
spec: {template: {spec: {providerSpec: {value: {instanceType: keep-type, password: secret-provider}}}}}
---
apiVersion: scheduling.run.ai/v2alpha2
kind: PodGroup
metadata: {name: other-gang, namespace: web}
spec: {minMember: 2}
