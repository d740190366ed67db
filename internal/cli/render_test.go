package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const clusterPolicy = `apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  operator: {}
  daemonsets: {}
  driver: {}
  toolkit: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
`

func TestRenderedValidatorPassesCheck(t *testing.T) {
	policy := clusterPolicy + "  sandboxWorkloads: {enabled: true}\n" +
		"  validator: {image: v, cuda: {env: [{name: NODE_NAME, value: a}]}}\n"
	for _, format := range []string{"yaml", "json"} {
		status, rendered, stderr := run(policy, "render", "validator", "-f", "-", "-o", format)
		if status != 0 || !strings.Contains(stderr, "clusterpolicy-env-over-field") {
			t.Fatalf("status %d: %s", status, stderr)
		}
		objects := checkJSON(t, rendered, "check", "-")
		if len(objects) != 12 {
			t.Errorf("%d objects as %s, want 12", len(objects), format)
		}
		for _, object := range objects {
			if object.blocked() {
				t.Errorf("%+v", object)
			}
		}
	}
}

func TestRenderOwnDaemonSet(t *testing.T) {
	base := filepath.Join(t.TempDir(), "base.yaml")
	const text = `apiVersion: apps/v1
kind: DaemonSet
metadata: {name: mine, namespace: own}
spec:
  template:
    spec:
      initContainers: [{name: my-cuda-validation, image: kept}, {name: nvidia-fs-validation}]
      containers: [{name: main}]`
	if err := os.WriteFile(base, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("VALIDATOR_IMAGE", "from-env")
	_, stdout, stderr := run(clusterPolicy, "render", "validator", "-f", "-", "--daemonset", base, "-o", "json")
	var list struct{ Items []json.RawMessage }
	if err := json.Unmarshal([]byte(stdout), &list); err != nil || len(list.Items) != 1 {
		t.Fatalf("%v: %s%s", err, stdout, stderr)
	}
	for text, want := range map[string]bool{`"kept"`: true, `"from-env"`: true, `"own"`: true, "nvidia-fs": false} {
		if strings.Contains(stdout, text) != want {
			t.Errorf("has %s is not %t:\n%s", text, want, stdout)
		}
	}
}

func TestRenderRefusesBadInput(t *testing.T) {
	t.Setenv("VALIDATOR_IMAGE", "")
	for input, want := range map[string]string{
		clusterPolicy: "pass --default-image",
		clusterPolicy + "  validator: {repository: r, image: v}\n": "has no version",
		clusterPolicy + "  validator: {image: [v]}\n":              "<stdin>:14:",
		clusterPolicy + "---\n" + clusterPolicy:                    "holds 2",
		"apiVersion: kyverno.io/v1\nkind: ClusterPolicy\n":         "ClusterPolicy",
		"a: [": "<stdin>:1:",
		"":     "holds 0",
	} {
		status, stdout, stderr := run(input, "render", "validator", "-f", "-")
		if status != 2 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("status %d and %q, want 2 and %q", status, stderr, want)
		}
	}
}
