package engine

import (
	"os/exec"
	"strings"
	"testing"
)

func TestPackagesKeepTheirDistance(t *testing.T) {
	for packages, forbidden := range map[string][]string{
		// The engine is pure: it asks no server.
		". ../..": {"k8s.io/client-go/", "sigs.k8s.io/controller-runtime"},
		// Each of these would double the time that the command takes to start.
		"../../cmd/willrun": {"sigs.k8s.io/controller-runtime", "k8s.io/client-go/kubernetes", "github.com/NVIDIA/", "k8s.io/kubernetes"},
	} {
		out, err := exec.Command("go", append([]string{"list", "-deps"}, strings.Fields(packages)...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, prefix := range forbidden {
			if strings.Contains(string(out), "\n"+prefix) {
				t.Errorf("%s imports %s", packages, prefix)
			}
		}
	}
}
