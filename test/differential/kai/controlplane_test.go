//go:build integration

package kai

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/willrun/willrun/internal/testing/differential"
	"github.com/willrun/willrun/internal/testing/testbed"
)

// common is what KAI's chart installs, and a Topology.
const common = `apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: train}
value: 50
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: build-preemptible}
value: 75
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: build}
value: 100
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: inference}
value: 125
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: nvidia}
handler: nvidia
---
apiVersion: kai.scheduler/v1alpha1
kind: Topology
metadata: {name: racks}
spec:
  levels:
  - nodeLabel: topology.kubernetes.io/zone
  - {nodeLabel: example.com/rack, alias: rack}
  - nodeLabel: kubernetes.io/hostname`

// schedulerConfig is what KAI's operator writes for a shard without settings.
const schedulerConfig = `actions: allocate, consolidation, reclaim, preempt, stalegangeviction
tiers:
- plugins: [{name: predicates}, {name: proportion}, {name: priority}, {name: nodeavailability}, {name: resourcetype},
    {name: podaffinity}, {name: elastic}, {name: kubeflow}, {name: ray}, {name: subgrouporder}, {name: taskorder},
    {name: nominatednode}, {name: dynamicresources}, {name: minruntime}, {name: topology}, {name: snapshot},
    {name: sg-nodelocalgreedy}, {name: sg-multinodegang}, {name: gpupack},
    {name: nodeplacement, arguments: {cpu: binpack, gpu: binpack}}, {name: gpusharingorder}, {name: backgroundpods}]
`

// admittedLabel marks the pods that go through KAI's webhooks.
const admittedLabel = "example.com/submitted"

const webhook = `apiVersion: admissionregistration.k8s.io/v1
kind: %sWebhookConfiguration
metadata: {name: kai}
webhooks:
- name: admission.run.ai
  admissionReviewVersions: [v1]
  sideEffects: None
  timeoutSeconds: 30
  clientConfig: {url: "https://127.0.0.1:%d/%s", caBundle: %s}
  objectSelector: {matchLabels: {` + admittedLabel + `: "true"}}
  rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
`

// ownerCRD takes any object of an operator's kind.
const ownerCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[3]ss.%[1]s}
spec:
  group: %[1]s
  scope: Namespaced
  names: {kind: %[4]s, plural: %[3]ss}
  versions:
  - name: %[2]s
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
`

// controlPlane is an API server with KAI's webhooks, its pod-grouper and its schedulers. It has no binder: a
// BindRequest is the scheduler's decision, and counts as a pod that has its node.
type controlPlane struct {
	*testbed.Bed
	lanes []*lane
}

// lane is a namespace and a node pool, in which one scenario is played after another.
type lane struct {
	*testbed.Bed
	name           string
	played, probes int
}

func startControlPlane(t *testing.T, lanes int) *controlPlane {
	bed, folder := differential.Start(t, "KAI", testbed.Options{})
	p := &controlPlane{Bed: bed}
	if err := errors.Join(p.installKinds(t, folder), p.startPrograms(t, folder, lanes)); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *controlPlane) installKinds(t *testing.T, folder string) error {
	err := p.ApplyFolder(t.Context(), folder)
	for _, owner := range [][3]string{
		{"kubeflow.org", "v1", "PyTorchJob"}, {"jobset.x-k8s.io", "v1alpha2", "JobSet"},
		{"leaderworkerset.x-k8s.io", "v1", "LeaderWorkerSet"}, {"ray.io", "v1", "RayCluster"},
	} {
		crd := fmt.Sprintf(ownerCRD, owner[0], owner[1], strings.ToLower(owner[2]), owner[2])
		err = errors.Join(err, p.Apply(t.Context(), crd))
	}
	return errors.Join(err, p.Apply(t.Context(), common))
}

// startPrograms binds each port to loopback, or turns it off.
func (p *controlPlane) startPrograms(t *testing.T, folder string, lanes int) error {
	ports, err := testbed.FreePorts(1)
	if err != nil {
		return err
	}
	ca, config := base64.StdEncoding.EncodeToString(p.CABundle), filepath.Join(p.Dir, "scheduler.yaml")
	err = errors.Join(os.WriteFile(config, []byte(schedulerConfig), 0o600),
		p.Run(filepath.Join(folder, "admission"), fmt.Sprint("-port=", ports[0]), "-cert-dir="+p.CertDir),
		p.Apply(t.Context(), fmt.Sprintf(webhook, "Mutating", ports[0], "mutate", ca)),
		p.Apply(t.Context(), fmt.Sprintf(webhook, "Validating", ports[0], "validate", ca)),
		p.Run(filepath.Join(folder, "podgrouper"), "--metrics-bind-address=0", "--health-probe-bind-address=0",
			"--qps=1000", "--burst=1000"))
	for i := range lanes {
		l := &lane{Bed: p.Bed, name: fmt.Sprint("lane-", i)}
		p.lanes = append(p.lanes, l)
		err = errors.Join(err, p.AddNamespace(t.Context(), l.name, nil),
			p.Run(filepath.Join(folder, "scheduler"), "--partition-label-value="+l.name, "--scheduler-conf="+config,
				"--listen-address=127.0.0.1:0", "--plugin-server-port=0", "--schedule-period=500ms", "--v=0",
				"--qps=1000", "--burst=1000"))
	}
	return err
}
