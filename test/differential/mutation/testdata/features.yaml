# Parts of a valid pod template. Every object gets the first, and a few of the others.
spec:
  containers: [{name: main, image: "trainer:1.4"}]
---
spec:
  containers:
  - name: main
    command: [python, train.py]
    args: [--epochs, "3"]
    imagePullPolicy: Always
    resources:
      requests: {cpu: 500m, memory: 16G, nvidia.com/gpu: 2}
      limits: {cpu: 2, memory: 16Gi, nvidia.com/gpu: 2, ephemeral-storage: 1Gi}
---
spec:
  containers:
  - name: main
    resources:
      limits: {memory: 1Gi, hugepages-2Mi: 64Mi, rdma/hca: 1}
    resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
---
spec:
  resources:
    requests: {cpu: 3}
    limits: {cpu: 4, memory: 32Gi, hugepages-2Mi: 64Mi}
  containers:
  - name: helper
    image: helper
    resources: {requests: {cpu: 1}, limits: {cpu: 2, memory: 1Gi}}
---
spec:
  resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpu}, {name: nic, resourceClaimName: shared}]
  containers:
  - name: main
    resources: {claims: [{name: gpu, request: first}, {name: nic}]}
---
spec:
  initContainers:
  - {name: fetch, image: "fetch:1", terminationMessagePolicy: FallbackToLogsOnError, resources: {requests: {cpu: 1}}}
  - name: proxy
    image: proxy
    restartPolicy: Always
    ports: [{containerPort: 15000}]
    startupProbe: {tcpSocket: {port: 15000}, failureThreshold: 30}
---
spec:
  containers:
  - name: main
    ports: [{name: http, containerPort: 8000, hostPort: 8000}, {name: stats, containerPort: 9090, protocol: UDP}]
    livenessProbe:
      httpGet: {path: /health, port: http, scheme: HTTPS, httpHeaders: [{name: X-Probe, value: "1"}]}
      periodSeconds: 5
      terminationGracePeriodSeconds: 5
    readinessProbe: {grpc: {port: 9000}, successThreshold: 2}
---
spec:
  terminationGracePeriodSeconds: 60
  containers:
  - name: main
    lifecycle: {postStart: {exec: {command: [warm]}}, preStop: {sleep: {seconds: 45}}}
---
spec:
  containers:
  - name: main
    env:
    - {name: EPOCHS, value: "3"}
    - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
    - {name: TEAM, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: "metadata.labels['team']"}}}
    - {name: MEMORY, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}
    - {name: TOKEN, valueFrom: {secretKeyRef: {name: hub, key: token}}}
    - {name: MODEL, valueFrom: {configMapKeyRef: {name: settings, key: model.name}}}
    envFrom: [{prefix: APP_, configMapRef: {name: settings}}, {secretRef: {name: hub}}]
---
spec:
  volumes: [{name: env}]
  hostnameOverride: worker.example.com
  initContainers:
  - name: prepare
    image: prepare
    restartPolicy: Never
    restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [42]}}]
    env: [{name: RANK, valueFrom: {fileKeyRef: {volumeName: env, path: rank.env, key: RANK}}}]
---
spec:
  containers:
  - name: main
    volumeMounts:
    - {name: shm, mountPath: /dev/shm}
    - {name: data, mountPath: /data, subPath: train, readOnly: true, recursiveReadOnly: IfPossible}
    - {name: host, mountPath: /host, subPathExpr: $(NODE), mountPropagation: HostToContainer}
  volumes:
  - {name: shm, emptyDir: {medium: Memory, sizeLimit: 8Gi}}
  - {name: data, persistentVolumeClaim: {claimName: datasets}}
  - {name: host, hostPath: {path: /mnt/cache, type: DirectoryOrCreate}}
---
spec:
  volumes:
  - {name: token, secret: {secretName: hub, defaultMode: 256, items: [{key: token, path: hub/token, mode: 256}]}}
  - {name: settings, configMap: {name: settings, items: [{key: a, path: a.yaml}]}}
  - name: about
    downwardAPI:
      items:
      - {path: labels, fieldRef: {fieldPath: metadata.labels}}
      - {path: cpu, resourceFieldRef: {containerName: main, resource: requests.cpu, divisor: 1m}}
---
spec:
  serviceAccountName: default
  imagePullSecrets: [{name: registry}]
  volumes:
  - name: all
    projected:
      sources:
      - secret: {name: hub, items: [{key: token, path: hub}]}
      - configMap: {name: settings, items: [{key: a, path: a}]}
      - downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}
      - serviceAccountToken: {path: token, expirationSeconds: 3600}
---
spec:
  containers: [{name: main, volumeDevices: [{name: raw, devicePath: /dev/raw}]}]
  volumes:
  - name: raw
    ephemeral:
      volumeClaimTemplate:
        metadata: {labels: {use: scratch}}
        spec:
          accessModes: [ReadWriteOncePod]
          volumeMode: Block
          resources: {requests: {storage: 1Ti}}
          selector: {matchLabels: {disk: nvme}}
          dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: seed}
---
spec:
  volumes:
  - {name: weights, image: {reference: "weights:1", pullPolicy: IfNotPresent}}
  - {name: bucket, csi: {driver: gcsfuse.csi.storage.gke.io, nodePublishSecretRef: {name: bucket}}}
  - {name: home, nfs: {server: nfs.example.com, path: /home}}
  - {name: code, gitRepo: {repository: repo, directory: src}}
---
spec:
  volumes:
  - {name: gce, gcePersistentDisk: {pdName: disk, partition: 1}}
  - {name: ebs, awsElasticBlockStore: {volumeID: vol-1}}
  - {name: share, azureFile: {secretName: azure, shareName: data}}
  - {name: blob, azureDisk: {diskName: disk, diskURI: /subscriptions/1/disk, kind: Managed, cachingMode: None}}
  - {name: cinder, cinder: {volumeID: "1", secretRef: {name: cinder}}}
  - {name: vsphere, vsphereVolume: {volumePath: disk.vmdk}}
  - {name: photon, photonPersistentDisk: {pdID: "1"}}
  - {name: portworx, portworxVolume: {volumeID: "1"}}
---
spec:
  volumes:
  - {name: iscsi, iscsi: {targetPortal: "san.example.com:3260", iqn: "iqn.2001-04.com.example:disk", lun: 1, initiatorName: eui.0123456789abcdef}}
  - {name: fc, fc: {targetWWNs: ["500a0982991b8dc5"], lun: 2}}
  - {name: gluster, glusterfs: {endpoints: gluster, path: data}}
  - {name: rbd, rbd: {monitors: [ceph.example.com], image: data}}
  - {name: ceph, cephfs: {monitors: [ceph.example.com]}}
  - {name: flocker, flocker: {datasetName: data}}
  - {name: quobyte, quobyte: {registry: "registry.example.com:7861", volume: data}}
  - {name: flex, flexVolume: {driver: example.com/lvm, options: {size: 1G}}}
  - {name: scale, scaleIO: {gateway: gateway, system: system, volumeName: data, secretRef: {name: scale}}}
  - {name: store, storageos: {volumeName: data, volumeNamespace: ml}}
---
metadata:
  annotations:
    container.apparmor.security.beta.kubernetes.io/main: localhost/trainer
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
    controller.kubernetes.io/pod-deletion-cost: "-5"
spec:
  os: {name: linux}
  securityContext:
    runAsUser: 1000
    fsGroup: 2000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [44]
    seccompProfile: {type: RuntimeDefault}
    sysctls: [{name: net.core.somaxconn, value: "1024"}, {name: kernel.shm_rmid_forced, value: "1"}]
  containers:
  - name: main
    securityContext:
      allowPrivilegeEscalation: false
      capabilities: {add: [IPC_LOCK], drop: [ALL]}
      appArmorProfile: {type: Localhost, localhostProfile: trainer}
      seccompProfile: {type: Localhost, localhostProfile: profiles/trainer.json}
---
spec:
  hostUsers: false
  shareProcessNamespace: true
  containers: [{name: main, securityContext: {procMount: Unmasked, runAsGroup: 0}}]
---
spec:
  hostNetwork: true
  hostIPC: true
  dnsPolicy: ClusterFirstWithHostNet
  containers:
  - name: exporter
    image: exporter
    ports: [{containerPort: 9400}, {containerPort: 9401, hostPort: 9401}]
    securityContext: {privileged: true}
---
spec:
  os: {name: windows}
  hostNetwork: true
  securityContext:
    windowsOptions: {hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM', gmsaCredentialSpecName: account}
---
spec:
  hostname: worker
  subdomain: peers
  dnsPolicy: None
  dnsConfig: {nameservers: [192.0.2.53], searches: [ml.svc.cluster.local.], options: [{name: ndots, value: "2"}]}
  hostAliases: [{ip: "2001:db8::1", hostnames: [store.example.com]}]
---
spec:
  nodeSelector: {nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3}
  tolerations:
  - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
  - {key: spot, value: "true", effect: NoExecute, tolerationSeconds: 30}
  schedulingGates: [{name: example.com/quota}]
  readinessGates: [{conditionType: example.com/ready}]
---
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions:
          - {key: pool, operator: In, values: [h100, a100]}
          - {key: nvidia.com/gpu.memory, operator: Gt, values: ["40000"]}
          matchFields: [{key: metadata.name, operator: NotIn, values: [node-1]}]
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 50, preference: {matchExpressions: [{key: spot, operator: DoesNotExist}]}}
---
metadata: {labels: {run: "7", tier: batch}}
spec:
  affinity:
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 100
        podAffinityTerm:
          topologyKey: topology.kubernetes.io/zone
          namespaces: [data]
          labelSelector: {matchExpressions: [{key: tier, operator: NotIn, values: [web]}]}
          mismatchLabelKeys: [run]
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {tier: batch}}, namespaceSelector: {}, matchLabelKeys: [run]}
---
metadata: {labels: {run: "7", tier: batch}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    minDomains: 2
    topologyKey: topology.kubernetes.io/zone
    whenUnsatisfiable: DoNotSchedule
    nodeTaintsPolicy: Honor
    labelSelector: {matchLabels: {tier: batch}}
    matchLabelKeys: [run]
  - {maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway}
