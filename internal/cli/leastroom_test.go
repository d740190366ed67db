package cli_test

import (
	"fmt"
	"strings"
	"testing"
)

// The small pods may all land on one node. The second pod of 8 then starts too, and no GPU is left.
func TestNoAlternativeStartsOnRoomThatAnEarlierPodMayTake(t *testing.T) {
	var nodes strings.Builder
	for _, name := range []string{"a", "b", "c"} {
		fmt.Fprintf(&nodes, `{"apiVersion": "v1", "kind": "Node",
  "metadata": {"name": %q, "labels": {"nvidia.com/gpu.product": "A100"}},
  "status": {"allocatable": {"cpu": "8", "memory": "64Gi", "nvidia.com/gpu": "8"}}}`, name)
	}
	pod := func(name, model string, gpus int) string {
		return fmt.Sprintf(`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": %q}, "spec": {
  "nodeSelector": {"nvidia.com/gpu.product": %q},
  "containers": [{"name": "c", "image": "i:1", "resources": {"limits": {"cpu": "1", "nvidia.com/gpu": "%d"}}}]}}`,
			name, model, gpus)
	}
	cluster := saveAs(t, "cluster.json", nodes.String())
	first, last := pod("whole", "A100", 8)+pod("half", "A100", 4)+pod("rest", "A100", 4), pod("last", "H100", 1)
	for input, offered := range map[string]bool{first + last: true, first + pod("unplaced", "A100", 8) + last: false} {
		_, stdout, _ := run(input, "check", "-", "--cluster", cluster)
		if _, ofLast, _ := strings.Cut(stdout, "last: never"); strings.Contains(ofLast, "starts now\n") != offered {
			t.Errorf("want an alternative that starts now: %t\n%s", offered, stdout)
		}
	}
}
