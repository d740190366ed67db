---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: policies.willrun.dev
spec:
  group: willrun.dev
  names:
    kind: Policy
    listKind: PolicyList
    plural: policies
    singular: policy
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Active")].status
      name: Active
      type: string
    - jsonPath: .status.conditions[?(@.type=="Active")].message
      name: Message
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Policy states what a cluster's objects do not show, and which
          rules a team wants stricter or quieter.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: 'PolicySpec is all optional: the zero value leaves every
              verdict to Kubernetes and the operators.'
            nullable: true
            properties:
              admissionCheck:
                description: AdmissionCheckSettings say how the Kueue admission check
                  answers.
                properties:
                  graceSeconds:
                    description: GraceSeconds is how long the verdict "never" must
                      last before the Workload is rejected. The default is 120.
                    format: int32
                    minimum: 0
                    type: integer
                  maxRejections:
                    description: |-
                      MaxRejections within RejectionWindowSeconds trip the circuit breaker, which stops rejections.
                      It counts each namespace and cause apart. The default is 20.
                    format: int32
                    minimum: 0
                    type: integer
                  maxReservationSeconds:
                    description: |-
                      MaxReservationSeconds is how long nodes are reserved for a gang or a large pod that was let through after that
                      wait. Later Workloads of its cohort are held that much longer, if they could land there. The default is 3600.
                    format: int32
                    minimum: 0
                    type: integer
                  maxRetries:
                    description: MaxRetries caps how often in a row a Workload is
                      requeued. The default is 3.
                    format: int32
                    minimum: 0
                    type: integer
                  maxWaitSeconds:
                    description: MaxWaitSeconds is how long a Workload is held while
                      it waits for capacity. The default is 600.
                    format: int32
                    minimum: 0
                    type: integer
                  observe:
                    description: Observe answers Ready to every Workload, and reports
                      what the answer would have been.
                    type: boolean
                  rejectionWindowSeconds:
                    description: RejectionWindowSeconds is how far back the circuit
                      breaker counts. The default is 300.
                    format: int32
                    minimum: 1
                    type: integer
                  retryAfterWait:
                    description: RetryAfterWait requeues a Workload after MaxWaitSeconds,
                      up to MaxRetries times, before the check answers Ready.
                    type: boolean
                  retryDelaySeconds:
                    description: |-
                      RetryDelaySeconds is the first delay before a Workload on the wrong flavor is requeued. It doubles each time.
                      The default is 15.
                    format: int32
                    minimum: 1
                    type: integer
                type: object
              armada:
                description: |-
                  ArmadaSettings are parts of Armada's configuration, under the names that they have there.
                  As in Armada, what is unset keeps its shipped value, a map adds to the shipped one, and a list replaces it.
                properties:
                  scheduling:
                    description: Scheduling is a part of the block of that name in
                      the scheduler's configuration.
                    properties:
                      indexedNodeLabels:
                        description: IndexedNodeLabels are the labels by which a gang's
                          nodes can be kept uniform.
                        items:
                          type: string
                        type: array
                      maximumPerQueueSchedulingBurst:
                        format: int32
                        type: integer
                      maximumSchedulingBurst:
                        description: MaximumSchedulingBurst and MaximumPerQueueSchedulingBurst
                          bound the size of a gang.
                        format: int32
                        type: integer
                      priorityClassNameOverride:
                        description: PriorityClassNameOverride is the PriorityClass
                          that every pod gets in Kubernetes. With "", pods keep their
                          own.
                        type: string
                      supportedResourceTypes:
                        description: SupportedResourceTypes are the resources that
                          a job may ask for.
                        items:
                          description: ArmadaResourceType is a resource that the scheduler
                            counts.
                          properties:
                            name:
                              description: ResourceName is the name identifying various
                                resources in a ResourceList.
                              type: string
                            resolution:
                              anyOf:
                              - type: integer
                              - type: string
                              description: Resolution decides no verdict. It is here
                                so that the whole list can be pasted.
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              x-kubernetes-int-or-string: true
                          required:
                          - name
                          type: object
                        type: array
                    type: object
                  submission:
                    description: Submission is the block of that name in the server's
                      configuration. The profile "batch" reads it too.
                    properties:
                      addGangIdLabel:
                        description: AddGangIDLabel copies a job's gang id to a label,
                          where it must be a valid label value.
                        type: boolean
                      allowCustomServiceNames:
                        description: AllowCustomServiceNames decides no verdict. It
                          is here so that the whole block can be pasted.
                        type: boolean
                      allowedPriorityClassNames:
                        additionalProperties:
                          type: boolean
                        description: AllowedPriorityClassNames has true for each class
                          that a pod may name.
                        type: object
                      assertInitContainersRequestFractionalCpu:
                        type: boolean
                      defaultActiveDeadline:
                        type: string
                      defaultActiveDeadlineByResourceRequest:
                        additionalProperties:
                          type: string
                        type: object
                      defaultGangNodeUniformityLabel:
                        type: string
                      defaultJobLimits:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                          x-kubernetes-int-or-string: true
                        description: DefaultJobLimits become the request and the limit
                          of a container that names neither.
                        type: object
                      defaultJobTolerations:
                        items:
                          description: |-
                            The pod this Toleration is attached to tolerates any taint that matches
                            the triple <key,value,effect> using the matching operator <operator>.
                          properties:
                            effect:
                              description: |-
                                Effect indicates the taint effect to match. Empty means match all taint effects.
                                When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                              type: string
                            key:
                              description: |-
                                Key is the taint key that the toleration applies to. Empty means match all taint keys.
                                If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                              type: string
                            operator:
                              description: |-
                                Operator represents a key's relationship to the value.
                                Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                                Exists is equivalent to wildcard for value, so that a pod can
                                tolerate all taints of a particular category.
                                Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                              type: string
                            tolerationSeconds:
                              description: |-
                                TolerationSeconds represents the period of time the toleration (which must be
                                of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                                it is not set, which means tolerate the taint forever (do not evict). Zero and
                                negative values will be treated as 0 (evict immediately) by the system.
                              format: int64
                              type: integer
                            value:
                              description: |-
                                Value is the taint value the toleration matches to.
                                If the operator is Exists, the value should be empty, otherwise just a regular string.
                              type: string
                          type: object
                        type: array
                      defaultJobTolerationsByPriorityClass:
                        additionalProperties:
                          items:
                            description: |-
                              The pod this Toleration is attached to tolerates any taint that matches
                              the triple <key,value,effect> using the matching operator <operator>.
                            properties:
                              effect:
                                description: |-
                                  Effect indicates the taint effect to match. Empty means match all taint effects.
                                  When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                                type: string
                              key:
                                description: |-
                                  Key is the taint key that the toleration applies to. Empty means match all taint keys.
                                  If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                                type: string
                              operator:
                                description: |-
                                  Operator represents a key's relationship to the value.
                                  Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                                  Exists is equivalent to wildcard for value, so that a pod can
                                  tolerate all taints of a particular category.
                                  Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                                type: string
                              tolerationSeconds:
                                description: |-
                                  TolerationSeconds represents the period of time the toleration (which must be
                                  of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                                  it is not set, which means tolerate the taint forever (do not evict). Zero and
                                  negative values will be treated as 0 (evict immediately) by the system.
                                format: int64
                                type: integer
                              value:
                                description: |-
                                  Value is the taint value the toleration matches to.
                                  If the operator is Exists, the value should be empty, otherwise just a regular string.
                                type: string
                            type: object
                          type: array
                        description: TolerationsByName gives tolerations for each
                          name.
                        type: object
                      defaultJobTolerationsByResourceRequest:
                        x-kubernetes-preserve-unknown-fields: true
                      defaultPriorityClassName:
                        type: string
                      maxOversubscriptionByResourceRequest:
                        description: MaxOversubscriptionByResourceRequest is the greatest
                          ratio of limit to request, by resource. Unset, it is 1.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxPodSpecSizeBytes:
                        description: MaxPodSpecSizeBytes bounds the pod spec as protobuf.
                        format: int64
                        type: integer
                      maxTerminationGracePeriod:
                        type: string
                      minJobResources:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                          x-kubernetes-int-or-string: true
                        description: MinJobResources is the minimum that a container
                          may request of each resource that it names.
                        type: object
                      minTerminationGracePeriod:
                        type: string
                      preemptionEnabled:
                        description: PreemptionEnabled, when false, refuses every
                          pod that names a priority class, as older servers did.
                        type: boolean
                      restrictedTolerationKeys:
                        items:
                          type: string
                        type: array
                    type: object
                  trackedNodeLabels:
                    description: TrackedNodeLabels are the node labels that the executor
                      reports to the scheduler.
                    items:
                      type: string
                    type: array
                type: object
              dynamo:
                description: DynamoSettings are parts of the Dynamo operator's configuration,
                  under the names that it has there.
                properties:
                  gpu:
                    description: DynamoGPU says how the operator learns of GPUs.
                    properties:
                      discoveryEnabled:
                        description: DiscoveryEnabled says whether the operator reads
                          them from the nodes. Unset, it does.
                        type: boolean
                    type: object
                  namespace:
                    description: DynamoNamespace says where the operator works.
                    properties:
                      restricted:
                        description: Restricted is the one namespace that the operator
                          may read. Unset, it is taken as cluster-wide.
                        type: string
                    type: object
                  orchestrators:
                    description: DynamoOrchestrators are what the operator can hand
                      a graph's pods to.
                    properties:
                      grove:
                        description: DynamoOrchestrator is one of them.
                        properties:
                          enabled:
                            description: Enabled says whether the operator uses it.
                              Unset, it does unless the cluster is known to lack its
                              CRD.
                            type: boolean
                        type: object
                      lws:
                        description: DynamoOrchestrator is one of them.
                        properties:
                          enabled:
                            description: Enabled says whether the operator uses it.
                              Unset, it does unless the cluster is known to lack its
                              CRD.
                            type: boolean
                        type: object
                    type: object
                type: object
              exclude:
                description: Exclude names what is not checked at all.
                properties:
                  namespaces:
                    description: Namespaces are names of namespaces.
                    items:
                      type: string
                    type: array
                  paths:
                    description: 'Paths are patterns for files and folders: from the
                      working folder, or without a slash for a name at any depth.'
                    items:
                      type: string
                    type: array
                type: object
              gpuHealth:
                description: GPUHealthSettings say what the manager does about nodes
                  with a GPU fault.
                properties:
                  maxTainted:
                    anyOf:
                    - type: integer
                    - type: string
                    description: |-
                      MaxTainted limits the nodes that carry the taint at once: a number, or a percentage of the GPU nodes, rounded up.
                      The default is 10%.
                    maxLength: 4
                    x-kubernetes-int-or-string: true
                    x-kubernetes-validations:
                    - message: must be a number of nodes, or a share such as 10%
                      rule: 'type(self) == int ? self >= 0 : self.matches(''^(100|[1-9]?[0-9])%$'')'
                  steer:
                    description: Steer lets the admission check add a selector for
                      healthy nodes to the pods that it admits. The default is true.
                    type: boolean
                  taint:
                    description: Taint keeps new pods off such nodes.
                    type: boolean
                type: object
              kinds:
                description: Kinds declares workload kinds that willrun does not know.
                items:
                  description: DeclaredKind says where a kind that willrun does not
                    know has its pods.
                  properties:
                    apiVersion:
                      description: APIVersion and Kind are as its objects write them.
                      type: string
                    finishes:
                      description: Finishes means that the pods run to completion,
                        and are no servers.
                      type: boolean
                    kind:
                      type: string
                    podSets:
                      description: PodSets each give one set of alike pods, or with
                        wildcards one for each match.
                      items:
                        description: |-
                          DeclaredPodSet locates pods by field paths such as spec.roles[*].template.
                          The wildcard [*] stands for each item of a list, or each value of a map.
                        properties:
                          count:
                            description: Count is the number of replicas. It is 1
                              unless stated.
                            properties:
                              default:
                                description: Default applies where there is no path,
                                  or the object has nothing there.
                                format: int32
                                type: integer
                              path:
                                description: Path is where it does. Wildcards stand
                                  for the same items as in the path of the pods.
                                type: string
                            type: object
                          minimum:
                            description: Minimum is the number of replicas with which
                              the work begins. Unless stated it is 1, and with together
                              all.
                            properties:
                              default:
                                description: Default applies where there is no path,
                                  or the object has nothing there.
                                format: int32
                                type: integer
                              path:
                                description: Path is where it does. Wildcards stand
                                  for the same items as in the path of the pods.
                                type: string
                            type: object
                          multiplier:
                            description: Multiplier is the number of pods in one replica.
                              It is 1 unless stated.
                            properties:
                              default:
                                description: Default applies where there is no path,
                                  or the object has nothing there.
                                format: int32
                                type: integer
                              path:
                                description: Path is where it does. Wildcards stand
                                  for the same items as in the path of the pods.
                                type: string
                            type: object
                          podSpec:
                            description: PodSpec is the path of a pod's spec alone.
                            type: string
                          template:
                            description: Template is the path of a pod template, with
                              metadata and spec. Give either this or podSpec.
                            type: string
                        type: object
                      type: array
                    together:
                      description: Together means that the work begins only when the
                        minimum of every set has nodes at the same time.
                      type: boolean
                  required:
                  - apiVersion
                  - kind
                  - podSets
                  type: object
                type: array
              kubernetes:
                description: KubernetesSettings are settings of the API server that
                  no object shows.
                properties:
                  extendedResourceToleration:
                    description: |-
                      ExtendedResourceToleration says whether that admission plugin is on.
                      Unset, it is taken as on where the nodes show GKE, EKS or AKS, and as off elsewhere.
                    type: boolean
                  podNodeSelector:
                    description: PodNodeSelector says whether that admission plugin
                      is on. Unset, it is known to be on only in AKS and OpenShift.
                    type: boolean
                  podTolerationRestriction:
                    description: PodTolerationRestriction says the same of that admission
                      plugin.
                    type: boolean
                  webhooks:
                    description: Webhooks state what the cluster's mutating webhooks
                      do to the pods that they match.
                    items:
                      description: MutatingWebhook is all that one webhook changes.
                        With only a name, it is harmless.
                      properties:
                        mayChange:
                          description: MayChange names what it changes in other ways.
                            Nothing that rests on such a part is a proof.
                          items:
                            description: PodChange is a part of a pod.
                            enum:
                            - tolerations
                            - nodeSelection
                            - resources
                            - schedulerName
                            - securityContext
                            - volumes
                            type: string
                          type: array
                        name:
                          description: Name is the webhook's own within its configuration,
                            as in webhooks[].name.
                          type: string
                        nodeSelector:
                          additionalProperties:
                            type: string
                          description: NodeSelector is merged into that of each pod,
                            and wins over it.
                          type: object
                        sidecars:
                          description: Sidecars are added to each pod.
                          items:
                            description: Sidecar is a container that a webhook adds.
                            properties:
                              capabilities:
                                description: Capabilities are those that it adds.
                                  Otherwise it is taken to pass every Pod Security
                                  level.
                                items:
                                  description: Capability represent POSIX capabilities
                                    type
                                  type: string
                                type: array
                              limits:
                                additionalProperties:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                  x-kubernetes-int-or-string: true
                                description: ResourceList is a set of (resource name,
                                  quantity) pairs.
                                type: object
                              name:
                                type: string
                              requests:
                                additionalProperties:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                  x-kubernetes-int-or-string: true
                                description: ResourceList is a set of (resource name,
                                  quantity) pairs.
                                type: object
                            required:
                            - name
                            type: object
                          type: array
                        tolerations:
                          description: Tolerations are added to each pod.
                          items:
                            description: |-
                              The pod this Toleration is attached to tolerates any taint that matches
                              the triple <key,value,effect> using the matching operator <operator>.
                            properties:
                              effect:
                                description: |-
                                  Effect indicates the taint effect to match. Empty means match all taint effects.
                                  When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                                type: string
                              key:
                                description: |-
                                  Key is the taint key that the toleration applies to. Empty means match all taint keys.
                                  If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                                type: string
                              operator:
                                description: |-
                                  Operator represents a key's relationship to the value.
                                  Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                                  Exists is equivalent to wildcard for value, so that a pod can
                                  tolerate all taints of a particular category.
                                  Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                                type: string
                              tolerationSeconds:
                                description: |-
                                  TolerationSeconds represents the period of time the toleration (which must be
                                  of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                                  it is not set, which means tolerate the taint forever (do not evict). Zero and
                                  negative values will be treated as 0 (evict immediately) by the system.
                                format: int64
                                type: integer
                              value:
                                description: |-
                                  Value is the taint value the toleration matches to.
                                  If the operator is Exists, the value should be empty, otherwise just a regular string.
                                type: string
                            type: object
                          type: array
                      required:
                      - name
                      type: object
                    type: array
                type: object
              kueue:
                description: KueueSettings are parts of Kueue's own Configuration,
                  which no object shows. The names are Kueue's.
                properties:
                  everyJobIsGang:
                    description: EveryJobIsGang takes the pods of every queued Job
                      to need each other. It is no setting of Kueue's own.
                    type: boolean
                  fairSharing:
                    description: FairSharing says that Kueue preempts by fair share.
                      Unset, a ClusterQueue's status tells.
                    type: boolean
                  frameworks:
                    description: Frameworks are Kueue's integrations.frameworks, such
                      as batch/job. Unset, it queues every kind that it can.
                    items:
                      type: string
                    type: array
                  manageJobsWithoutQueueName:
                    description: ManageJobsWithoutQueueName holds back jobs that name
                      no queue.
                    type: boolean
                  managedJobsNamespaceSelector:
                    description: |-
                      ManagedJobsNamespaceSelector picks the namespaces that Kueue looks at.
                      Unset, jobs that name no queue are left alone in kube-system and kueue-system.
                    properties:
                      matchExpressions:
                        description: matchExpressions is a list of label selector
                          requirements. The requirements are ANDed.
                        items:
                          description: |-
                            A label selector requirement is a selector that contains values, a key, and an operator that
                            relates the key and values.
                          properties:
                            key:
                              description: key is the label key that the selector
                                applies to.
                              type: string
                            operator:
                              description: |-
                                operator represents a key's relationship to a set of values.
                                Valid operators are In, NotIn, Exists and DoesNotExist.
                              type: string
                            values:
                              description: |-
                                values is an array of string values. If the operator is In or NotIn,
                                the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                the values array must be empty. This array is replaced during a strategic
                                merge patch.
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - key
                          - operator
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      matchLabels:
                        additionalProperties:
                          type: string
                        description: |-
                          matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                          map is equivalent to an element of matchExpressions, whose key field is "key", the
                          operator is "In", and the values array contains only "value". The requirements are ANDed.
                        type: object
                    type: object
                    x-kubernetes-map-type: atomic
                  preemptionStrategies:
                    description: PreemptionStrategies are those of fair sharing. Unset,
                      both apply.
                    items:
                      enum:
                      - LessThanOrEqualToFinalShare
                      - LessThanInitialShare
                      type: string
                    type: array
                  resources:
                    description: Resources says how requests become quota.
                    properties:
                      deviceClassMappings:
                        description: DeviceClassMappings charge the devices of DRA
                          claims as resources.
                        items:
                          description: KueueDeviceClassMapping charges one of the
                            resource Name for each device of some DeviceClasses.
                          properties:
                            deviceClassNames:
                              items:
                                type: string
                              type: array
                            name:
                              description: ResourceName is the name identifying various
                                resources in a ResourceList.
                              type: string
                            sources:
                              description: Sources, where set, charge what a device
                                draws from a counter instead.
                              items:
                                description: KueueDeviceSource is one thing that a
                                  device is charged by.
                                properties:
                                  counter:
                                    description: Counter is unset for a source of
                                      another kind, which gives the verdict unknown.
                                    properties:
                                      deviceSelector:
                                        description: DeviceSelector picks the devices
                                          that it applies to.
                                        properties:
                                          cel:
                                            description: CEL contains a CEL expression
                                              for selecting a device.
                                            properties:
                                              expression:
                                                description: |-
                                                  Expression is a CEL expression which evaluates a single device. It
                                                  must evaluate to true when the device under consideration satisfies
                                                  the desired criteria, and false when it does not. Any other result
                                                  is an error and causes allocation of devices to abort.

                                                  The expression's input is an object named "device", which carries
                                                  the following properties:
                                                   - driver (string): the name of the driver which defines this device.
                                                   - attributes (map[string]object): the device's attributes, grouped by prefix
                                                     (e.g. device.attributes["dra.example.com"] evaluates to an object with all
                                                     of the attributes which were prefixed by "dra.example.com").
                                                   - capacity (map[string]object): the device's capacities, grouped by prefix.
                                                   - allowMultipleAllocations (bool): the allowMultipleAllocations property of the device
                                                     (v1.34+ with the DRAConsumableCapacity feature enabled).

                                                  Example: Consider a device with driver="dra.example.com", which exposes
                                                  two attributes named "model" and "ext.example.com/family" and which
                                                  exposes one capacity named "modules". This input to this expression
                                                  would have the following fields:

                                                      device.driver
                                                      device.attributes["dra.example.com"].model
                                                      device.attributes["ext.example.com"].family
                                                      device.capacity["dra.example.com"].modules

                                                  The device.driver field can be used to check for a specific driver,
                                                  either as a high-level precondition (i.e. you only want to consider
                                                  devices from this driver) or as part of a multi-clause expression
                                                  that is meant to consider devices from different drivers.

                                                  The value type of each attribute is defined by the device
                                                  definition, and users who write these expressions must consult the
                                                  documentation for their specific drivers. The value type of each
                                                  capacity is Quantity.

                                                  If an unknown prefix is used as a lookup in either device.attributes
                                                  or device.capacity, an empty map will be returned. Any reference to
                                                  an unknown field will cause an evaluation error and allocation to
                                                  abort.

                                                  A robust expression should check for the existence of attributes
                                                  before referencing them.

                                                  Common errors:
                                                  - "no such key": Use optional chaining (.? followed by orValue())
                                                    or guarding the check with has() for optional fields.
                                                    See CEL Optional Types for details:
                                                    https://pkg.go.dev/github.com/google/cel-go@v0.17.4/cel#OptionalTypes

                                                  For more CEL expression syntax and examples, see:
                                                  https://kubernetes.io/docs/reference/using-api/cel/

                                                  For ease of use, the cel.bind() function is enabled, and can be used
                                                  to simplify expressions that access multiple attributes with the
                                                  same domain. For example:

                                                      cel.bind(dra, device.attributes["dra.example.com"], dra.someBool && dra.anotherBool)

                                                  When the DRAListTypeAttributes feature gate is enabled,
                                                  the includes() helper is available and it can work for both scalar
                                                  and list-type attributes. It was introduced to support smooth migration
                                                  from scalar attributes to list-type attributes while keeping
                                                  CEL expressions simple. For example:

                                                      device.attributes["dra.example.com"].models.includes("some-model")

                                                  The length of the expression must be smaller or equal to 10 Ki. The
                                                  cost of evaluating it is also limited based on the estimated number
                                                  of logical steps.
                                                type: string
                                            required:
                                            - expression
                                            type: object
                                        type: object
                                      driver:
                                        type: string
                                      name:
                                        type: string
                                    required:
                                    - driver
                                    - name
                                    type: object
                                type: object
                              type: array
                          required:
                          - deviceClassNames
                          - name
                          type: object
                        type: array
                      excludeResourcePrefixes:
                        description: ExcludeResourcePrefixes name resources that take
                          no quota.
                        items:
                          type: string
                        type: array
                      quotaCheckStrategy:
                        description: QuotaCheckStrategy is IgnoreUndeclared where
                          a resource that a queue does not cover is free.
                        enum:
                        - BlockUndeclared
                        - IgnoreUndeclared
                        type: string
                      transformations:
                        description: Transformations charge one resource as others.
                        items:
                          description: KueueTransformation charges Outputs for each
                            unit of Input.
                          properties:
                            input:
                              description: ResourceName is the name identifying various
                                resources in a ResourceList.
                              type: string
                            multiplyBy:
                              description: MultiplyBy names a resource whose request
                                multiplies the input's.
                              type: string
                            outputs:
                              additionalProperties:
                                anyOf:
                                - type: integer
                                - type: string
                                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                x-kubernetes-int-or-string: true
                              description: ResourceList is a set of (resource name,
                                quantity) pairs.
                              type: object
                            strategy:
                              description: Strategy is Replace where the input itself
                                takes no quota.
                              enum:
                              - Retain
                              - Replace
                              type: string
                          required:
                          - input
                          type: object
                        type: array
                    type: object
                type: object
              models:
                description: Models describes private models, for the rules that ask
                  whether a model fits its GPUs.
                items:
                  description: |-
                    Model describes a model that willrun does not know, so that it can tell whether that fits a GPU.
                    Give sameAs, or weights. What else is given takes the place of what sameAs brings.
                  properties:
                    context:
                      description: Context is max_position_embeddings.
                      format: int32
                      type: integer
                    headDim:
                      description: HeadDim is head_dim, or else hidden_size divided
                        by the heads.
                      format: int32
                      type: integer
                    heads:
                      description: Heads is num_attention_heads.
                      format: int32
                      type: integer
                    keyValueHeads:
                      description: KeyValueHeads is num_key_value_heads.
                      format: int32
                      type: integer
                    layers:
                      description: |-
                        Layers is num_hidden_layers. With keyValueHeads and headDim it gives the size of the KV cache,
                        so leave those out for a model in which not every layer attends to the whole context.
                      format: int32
                      type: integer
                    name:
                      description: 'Name is what a server is given as its model: a
                        repository, a path or a storage URI.'
                      type: string
                    sameAs:
                      description: SameAs is a model in willrun's table that has the
                        same shape, such as the base of a fine-tune.
                      type: string
                    weights:
                      anyOf:
                      - type: integer
                      - type: string
                      description: Weights is their size once they are loaded.
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                  required:
                  - name
                  type: object
                type: array
              pools:
                description: Pools are node pools that an autoscaler can grow.
                items:
                  description: Pool is a group of identical nodes that an autoscaler
                    can grow.
                  properties:
                    allocatable:
                      additionalProperties:
                        anyOf:
                        - type: integer
                        - type: string
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                      description: Allocatable is what one node offers to pods. "pods"
                        is 110 unless given.
                      type: object
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels are those of a new node. A node that has
                        them all counts as a member.
                      type: object
                    maximum:
                      description: Maximum is the maximum size of the pool, including
                        the nodes that exist.
                      format: int32
                      type: integer
                    name:
                      type: string
                    taints:
                      items:
                        description: |-
                          The node this Taint is attached to has the "effect" on
                          any pod that does not tolerate the Taint.
                        properties:
                          effect:
                            description: |-
                              Required. The effect of the taint on pods
                              that do not tolerate the taint.
                              Valid effects are NoSchedule, PreferNoSchedule and NoExecute.
                            type: string
                          key:
                            description: Required. The taint key to be applied to
                              a node.
                            type: string
                          timeAdded:
                            description: TimeAdded represents the time at which the
                              taint was added.
                            format: date-time
                            type: string
                          value:
                            description: The taint value corresponding to the taint
                              key.
                            type: string
                        required:
                        - effect
                        - key
                        type: object
                      type: array
                  required:
                  - allocatable
                  - maximum
                  - name
                  type: object
                type: array
              poolsComplete:
                description: PoolsComplete declares that no autoscaler adds nodes
                  outside the known pools.
                type: boolean
              profiles:
                description: Profiles turn on sets of stricter rules.
                items:
                  description: Profile names a set of stricter rules.
                  enum:
                  - core
                  - batch
                  type: string
                type: array
              rules:
                additionalProperties:
                  description: Level is the severity that a policy gives a rule.
                  enum:
                  - error
                  - warning
                  - note
                  - "off"
                  type: string
                description: Rules sets the severity of rules by name.
                type: object
              webhook:
                description: WebhookSettings say what the validating webhook does
                  with its findings.
                properties:
                  controllers:
                    description: Controllers are the user names of operators whose
                      RBAC rights are too wide to tell them from deployment tools.
                    items:
                      type: string
                    type: array
                  mode:
                    description: Mode applies wherever no entry of Namespaces does.
                      The default is Warn.
                    enum:
                    - Audit
                    - Warn
                    - DenyInvalid
                    - DenyNever
                    type: string
                  namespaces:
                    description: Namespaces gives chosen namespaces another mode.
                      The first entry that matches decides.
                    items:
                      description: NamespaceMode chooses namespaces, by name or by
                        label, and gives them a mode.
                      properties:
                        mode:
                          description: WebhookMode says which errors the webhook denies.
                          enum:
                          - Audit
                          - Warn
                          - DenyInvalid
                          - DenyNever
                          type: string
                        names:
                          items:
                            type: string
                          type: array
                        selector:
                          description: |-
                            A label selector is a label query over a set of resources. The result of matchLabels and
                            matchExpressions are ANDed. An empty label selector matches all objects. A null
                            label selector matches no objects.
                          properties:
                            matchExpressions:
                              description: matchExpressions is a list of label selector
                                requirements. The requirements are ANDed.
                              items:
                                description: |-
                                  A label selector requirement is a selector that contains values, a key, and an operator that
                                  relates the key and values.
                                properties:
                                  key:
                                    description: key is the label key that the selector
                                      applies to.
                                    type: string
                                  operator:
                                    description: |-
                                      operator represents a key's relationship to a set of values.
                                      Valid operators are In, NotIn, Exists and DoesNotExist.
                                    type: string
                                  values:
                                    description: |-
                                      values is an array of string values. If the operator is In or NotIn,
                                      the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                      the values array must be empty. This array is replaced during a strategic
                                      merge patch.
                                    items:
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                required:
                                - key
                                - operator
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                            matchLabels:
                              additionalProperties:
                                type: string
                              description: |-
                                matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                map is equivalent to an element of matchExpressions, whose key field is "key", the
                                operator is "In", and the values array contains only "value". The requirements are ANDed.
                              type: object
                          type: object
                          x-kubernetes-map-type: atomic
                      required:
                      - mode
                      type: object
                    type: array
                type: object
            type: object
          status:
            description: PolicyStatus is written by the manager.
            properties:
              conditions:
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              lastGood:
                description: LastGood is the latest spec without a mistake. It stays
                  in force while the spec has one, also across restarts.
                type: object
                x-kubernetes-preserve-unknown-fields: true
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
