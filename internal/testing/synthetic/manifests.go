// Package synthetic writes seeded manifests and clusters of any size, for benchmarks.
package synthetic

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

// pool is a kind of node.
type pool struct {
	name, product     string
	cores, gibs, gpus int
}

var (
	pools = []pool{
		{"h200", "NVIDIA-H200", 192, 2048, 8}, {"a100", "NVIDIA-A100-SXM4-80GB", 96, 1152, 8},
		{"l40s", "NVIDIA-L40S", 48, 384, 4}, {"general", "", 64, 256, 0},
	}
	teams = []string{"ads", "audio", "fraud", "maps", "protein", "recsys", "video"}
)

// Generator makes the same text for the same seed and calls.
type Generator struct{ *rand.Rand }

// New returns a generator.
func New(seed uint64) Generator { return Generator{rand.New(rand.NewPCG(seed, 0))} }

func pick[T any](g Generator, values ...T) T { return values[g.IntN(len(values))] }

// fill replaces each ${NAME} of a template. Names and values come in turn.
func fill(template string, pairs ...any) string {
	return os.Expand(template, func(name string) string {
		for i := 0; i < len(pairs); i += 2 {
			if pairs[i] == name {
				return fmt.Sprint(pairs[i+1])
			}
		}
		return "${" + name + "}"
	})
}

func indent(text string, spaces int) string {
	pad := strings.Repeat(" ", spaces)
	return pad + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+pad) + "\n"
}

const gpuPod = `nodeSelector:
  nvidia.com/gpu.product: ${product}
tolerations:
- key: nvidia.com/gpu
  operator: Exists
  effect: NoSchedule
volumes:
- name: shm
  emptyDir:
    medium: Memory
- name: cache
  emptyDir: {}
containers:
- name: worker
  image: example.com/${team}/worker:${version}
  command:
  - python
  - -m
  - ${team}.main
  args:
  - --steps=${steps}
  - --output=/cache/${app}
  env:
  - name: LOG_LEVEL
    value: info
  - name: NUM_SHARDS
    value: "${steps}"
  - name: NODE_NAME
    valueFrom:
      fieldRef:
        fieldPath: spec.nodeName
  ports:
  - name: metrics
    containerPort: 9400
  resources:
    requests:
      cpu: "${cpu}"
      memory: ${memory}Gi
    limits:
      memory: ${memory}Gi
      nvidia.com/gpu: "${gpus}"
  volumeMounts:
  - name: shm
    mountPath: /dev/shm
  - name: cache
    mountPath: /cache
`

const (
	initContainer = `initContainers:
- name: download
  image: example.com/tools/download:2.1
  resources:
    requests:
      cpu: 250m
      memory: 256Mi
`
	zoneSpread = `topologySpreadConstraints:
- maxSkew: 1
  topologyKey: topology.kubernetes.io/zone
  whenUnsatisfiable: DoNotSchedule
  labelSelector:
    matchLabels:
      app: ${app}
`
)

// Manifest returns the i-th valid object of a mixed stream, in which three in four are workloads and the first
// is a Job.
func (g Generator) Manifest(i int) string {
	team, on := pick(g, teams...), pick(g, pools[:3]...)
	gpus, count := 1<<g.IntN(3), pick(g, 1, 1, 2, 4, 12)
	spec := gpuPod + pick(g, "", "", "", initContainer)
	head := func(apiVersion, kind string) string {
		return "apiVersion: " + apiVersion + "\nkind: " + kind +
			"\nmetadata:\n  name: ${app}\n  namespace: ${team}\n  labels:\n    app: ${app}\n    team: ${team}\n"
	}
	template := func(spec string) string {
		return "template:\n  metadata:\n    labels:\n      app: ${app}\n  spec:\n" + indent(spec, 4)
	}
	job := "parallelism: ${count}\ncompletions: ${count}\nbackoffLimit: 2\n" + template("restartPolicy: Never\n"+spec)
	server := "replicas: ${count}\nselector:\n  matchLabels:\n    app: ${app}\n" +
		template(spec+pick(g, "", "", zoneSpread))
	var text string
	switch kind := g.IntN(16); {
	case i == 0 || kind < 5:
		text = head("batch/v1", "Job") + "spec:\n" + indent(job, 2)
	case kind < 8:
		text = head("apps/v1", "Deployment") + "spec:\n" + indent(server, 2)
	case kind < 9:
		text = head("apps/v1", "StatefulSet") + "spec:\n  serviceName: ${app}\n" + indent(server, 2)
	case kind < 11:
		text = head("v1", "Pod") + "spec:\n" + indent(spec, 2)
	case kind < 12:
		text = head("batch/v1", "CronJob") + "spec:\n  schedule: 15 3 * * *\n  jobTemplate:\n    spec:\n" + indent(job, 6)
	case kind < 14:
		text = head("v1", "Service") + "spec:\n  selector:\n    app: ${app}\n  ports:\n  - name: metrics\n    port: 9400\n"
	default:
		text = head("v1", "ConfigMap") + "data:\n  settings.toml: |\n" +
			strings.Repeat("    warmup_steps = ${steps}\n", 2+g.IntN(12))
	}
	return fill(text, "app", fmt.Sprintf("%s-job-%d", team, i), "team", team, "product",
		on.product, "version", fmt.Sprint(g.IntN(9), ".", g.IntN(30)),
		"steps", g.IntN(90000), "count", count, "gpus", gpus, "cpu", gpus*(1+g.IntN(8)), "memory", gpus*(4+g.IntN(40)))
}

// FaultyManifest is Manifest with an error that "willrun fix" can repair in each workload.
func (g Generator) FaultyManifest(i int) string {
	return strings.Replace(g.Manifest(i), "value: info", "value: 3", 1)
}
