package engine

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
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

func TestAFaultInARuleBlocksNobody(t *testing.T) {
	p := &rules.Pass{}
	p.Policy = &v1alpha1.PolicySpec{}
	func() {
		defer survive(p)
		p.Run([]*rules.Rule{{Name: "broken", Severity: diag.Error, Check: func(*rules.Pass) { panic("out of range") }}})
	}()
	if findings := shown(p); p.Verdict() != diag.Unknown || len(findings) != 1 || findings[0].Rule != internalError.Name {
		t.Errorf("verdict %s with %+v", p.Verdict(), findings)
	}
}
