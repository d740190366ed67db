package engine

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestPackagesKeepTheirDistance(t *testing.T) {
	for packages, forbidden := range map[string][]string{
		// The engine is pure: it asks no server.
		// Upstream's evaluators link client-go's REST types, and none of the clients that are made of them.
		". ../..": {
			"k8s.io/client-go/kubernetes", "k8s.io/client-go/dynamic", "k8s.io/client-go/discovery",
			"k8s.io/client-go/informers", "k8s.io/client-go/tools/clientcmd\n",
			"github.com/willrun/willrun/internal/cluster/live",
			"sigs.k8s.io/controller-runtime",
		},
		// Each of these would double the time that the command takes to start.
		"../../cmd/willrun": {
			"sigs.k8s.io/controller-runtime", "k8s.io/client-go/kubernetes", "github.com/NVIDIA/", "k8s.io/kubernetes",
		},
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

func TestTheCoreNamesNoOtherSystem(t *testing.T) {
	system := regexp.MustCompile(`(?i)armada|kueue|helm|dynamo|gardener|karpenter|volcano`)
	core, _ := filepath.Glob("*.go")
	placer, _ := filepath.Glob("placement/*.go")
	for _, file := range slices.Concat(core, placer) {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if name := system.Find(text); name != nil && !strings.HasSuffix(file, "_test.go") {
			t.Errorf("%s names %s, which belongs behind one of the engine's lists", file, name)
		}
	}
}

func TestSupersededRulesExist(t *testing.T) {
	for _, name := range RuleNames() {
		for _, superseded := range Rule(name).Supersedes {
			if Rule(superseded) == nil {
				t.Errorf("%s supersedes %s, which is no rule", name, superseded)
			}
		}
	}
}
