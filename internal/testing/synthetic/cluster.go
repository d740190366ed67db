package synthetic

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"sigs.k8s.io/yaml"
)

// The objects are as long as those of a real cluster, most of which a check never reads.
const (
	storedNode = `apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-03-01T10:00:00Z"
  labels:
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: ${name}
    kubernetes.io/os: linux
    nvidia.com/gpu.product: "${product}"
    pool: ${pool}
    topology.kubernetes.io/zone: ${zone}
  name: ${name}
  resourceVersion: "${number}"
  uid: ${uid}
spec:
  taints:
  - effect: ${effect}
    key: nvidia.com/gpu
status:
  allocatable: &size
    cpu: "${cpu}"
    ephemeral-storage: 900Gi
    memory: ${memory}Gi
    nvidia.com/gpu: "${gpus}"
    pods: "110"
  capacity: *size
  conditions:
  - type: MemoryPressure
    status: "False"
    reason: KubeletHasSufficientMemory
    lastHeartbeatTime: "2026-03-01T10:00:00Z"
  - {type: DiskPressure, status: "False", reason: KubeletHasNoDiskPressure, lastHeartbeatTime: "2026-03-01T10:00:00Z"}
  - {type: Ready, status: "True", reason: KubeletReady, lastHeartbeatTime: "2026-03-01T10:00:00Z"}
  images:
  - {names: ["example.com/ads/worker@sha256:${uid}"], sizeBytes: 9000000000}
  - {names: ["example.com/video/worker@sha256:${uid}"], sizeBytes: 7000000000}
  nodeInfo: {architecture: amd64, operatingSystem: linux, kubeletVersion: v1.35.1}
`
	storedPod = `apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-03-01T10:00:00Z"
  labels: {app: "${app}", team: "${team}"}
  name: ${name}
  namespace: ${team}
  resourceVersion: "${number}"
  uid: ${uid}
status:
  phase: Running
  qosClass: Burstable
  startTime: "2026-03-01T10:00:00Z"
  conditions:
  - {type: Initialized, status: "True", lastProbeTime: null, lastTransitionTime: "2026-03-01T10:00:00Z"}
  - {type: Ready, status: "True", lastProbeTime: null, lastTransitionTime: "2026-03-01T10:00:00Z"}
  - {type: ContainersReady, status: "True", lastProbeTime: null, lastTransitionTime: "2026-03-01T10:00:00Z"}
  - {type: PodScheduled, status: "True", lastProbeTime: null, lastTransitionTime: "2026-03-01T10:00:00Z"}
  containerStatuses:
  - name: worker
    image: "example.com/${team}/worker:${version}"
    imageID: "sha256:${uid}"
    ready: true
    restartCount: 0
    state: {running: {startedAt: "2026-03-01T10:00:00Z"}}
spec:
  nodeName: ${node}
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  serviceAccountName: default
`
)

// Cluster writes a List of nodes and of running pods that fit them, as kubectl prints it in JSON or in YAML.
func (g Generator) Cluster(out io.Writer, nodes, pods int, asJSON bool) error {
	w := bufio.NewWriter(out)
	start, between, end := "apiVersion: v1\nitems:\n", "", "kind: List\n"
	if asJSON {
		start = "{\n    \"apiVersion\": \"v1\",\n    \"items\": [\n"
		between = ",\n"
		end = "\n    ],\n    \"kind\": \"List\"\n}\n"
	}
	node, err := asItem(storedNode, asJSON)
	if err != nil {
		return err
	}
	pod, err := asItem(storedPod+indent(gpuPod, 2), asJSON)
	if err != nil {
		return err
	}
	uid := func() string { return fmt.Sprintf("u%016x%016x", g.Uint64(), g.Uint64()) }

	fmt.Fprint(w, start)
	freeGPUs := make([]int, nodes)
	for i := range nodes {
		p := pools[i%len(pools)]
		freeGPUs[i] = p.gpus
		effect := "NoSchedule"
		if p.gpus == 0 {
			effect = "PreferNoSchedule"
		}
		if i > 0 {
			fmt.Fprint(w, between)
		}
		fmt.Fprint(w, fill(node, "name", fmt.Sprint("node-", i), "pool", p.name, "product", p.product,
			"zone", fmt.Sprint("zone-", i%3), "number", i+1, "uid", uid(),
			"effect", effect, "cpu", p.cores, "memory", p.gibs, "gpus", p.gpus))
	}
	for i := range pods {
		at := i % nodes
		team := pick(g, teams...)
		gpus := 0
		if freeGPUs[at] > 0 && g.IntN(pods/nodes+1) < 2 {
			gpus = 1 + g.IntN(freeGPUs[at])
		}
		freeGPUs[at] -= gpus
		fmt.Fprint(w, between+fill(pod, "name", fmt.Sprint(team, "-pod-", i), "app",
			fmt.Sprint(team, "-app-", i/8), "team", team, "number", i+1, "uid", uid(),
			"node", fmt.Sprint("node-", at), "product", pools[at%len(pools)].product, "version", "v1",
			"steps", g.IntN(90000), "cpu", "250m", "memory", 1+8*gpus, "gpus", gpus))
	}
	fmt.Fprint(w, end)
	return w.Flush()
}

// asItem formats a template as one item of a List, with sorted keys.
func asItem(template string, asJSON bool) (string, error) {
	// A placeholder may be filled with a number or "", so it must stay quoted in YAML. A leading # forces that.
	const mark = "#keep"
	compact, err := yaml.YAMLToJSON([]byte(strings.ReplaceAll(template, `"${`, `"`+mark+`${`)))
	if err != nil {
		return "", err
	}
	var item bytes.Buffer
	if asJSON {
		item.WriteString("        ")
		err = json.Indent(&item, compact, "        ", "    ")
	} else {
		var text []byte
		text, err = yaml.JSONToYAML(compact)
		item.WriteString("- " + indent(string(text), 2)[2:])
	}
	return strings.ReplaceAll(item.String(), mark, ""), err
}
