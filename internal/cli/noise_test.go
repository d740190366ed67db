package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestEachMistakeGetsOneError(t *testing.T) {
	armada := func(podSpec, resources string) string {
		return "queue: q\njobSetId: s\njobs:\n- namespace: ml\n  podSpec: {" + podSpec +
			"containers: [{name: a, image: b, resources: {" + resources + "}}]}"
	}
	worker := func(config string) string {
		return `{apiVersion: extensions.gardener.cloud/v1alpha1, kind: Worker, metadata: {name: w},
  spec: {type: aws, pools: [{
  name: gpu, machineType: g5.xlarge, machineImage: {name: linux, version: v1}, volume: {type: io1, size: 100Gi},
  nodeTemplate: {capacity: {cpu: 4, gpu: 1, memory: 16Gi}},
  providerConfig: {apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1, kind: WorkerConfig, ` + config + "}}]}}"
	}
	const affinity = "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: " +
		"{nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In}]}]}}}, "
	const badConfig = "gardener-invalid-provider-config"
	for input, want := range map[string]string{
		armada("", "requests: {nvidia.com/gpu: 1}"):                   "armada-no-limits",
		armada("", "requests: {cpu: 2}, limits: {cpu: 1}"):            "armada-requests-unlike-limits",
		armada("", "requests: {memory: -1}, limits: {memory: -1}"):    "armada-negative-amount armada-negative-amount",
		armada(affinity, "requests: {cpu: 1}, limits: {cpu: 1}"):      "armada-invalid-node-affinity",
		armada("", "limits: {nvidia.com/gpu: 0.5}"):                   "armada-no-requests fractional-device",
		worker("volume: {iops: many}, iamInstanceProfile: {}"):        badConfig + " gardener-iam-name-or-arn",
		worker("volume: {iops: 100}, iamInstanceProfile: {name: []}"): badConfig,
	} {
		var got []string
		for _, finding := range checkJSON(t, input, "check", "-")[0].Findings {
			if finding.Severity == "error" {
				got = append(got, finding.Rule)
			}
		}
		if diff := cmp.Diff(want, strings.Join(got, " ")); diff != "" {
			t.Errorf("%s\n%s", input, diff)
		}
	}
}

func TestATypoInAClusterFileIsNamed(t *testing.T) {
	for metadata, named := range map[string]bool{"{name: a}": true, "{name: a, resourceVersion: '7'}": false} {
		file := filepath.Join(t.TempDir(), "cluster.yaml")
		node := "apiVersion: v1\nkind: Node\nmetadata: " + metadata + "\nstatus: {alocatable: {cpu: 4}}\n"
		if err := os.WriteFile(file, []byte(node), 0o600); err != nil {
			t.Fatal(err)
		}
		status, _, stderr := run(namespace, "check", "-", "--cluster", file)
		if status != 0 || strings.Contains(stderr, `cluster.yaml:4: unknown field "alocatable"`) != named {
			t.Errorf("metadata %s: exit status %d, standard error %q", metadata, status, stderr)
		}
	}
}
