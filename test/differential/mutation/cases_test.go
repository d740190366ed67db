//go:build integration

package mutation

import (
	"os"
	"path/filepath"
	"testing"
)

// The cases of the API server's rules are labelled observed, and this is the observation.
func TestObservedCases(t *testing.T) {
	must(0, bed.AddNamespace(t.Context(), "default", nil))
	inputs := must(filepath.Glob("../../../testdata/cases/rules-kubernetes/*/input.yaml"))
	if len(inputs) == 0 {
		t.Fatal("no cases")
	}
	for _, input := range inputs {
		if _, err := os.Stat(filepath.Join(filepath.Dir(input), "cluster.yaml")); err == nil {
			continue
		}
		for _, manifest := range documents(input) {
			trial := &trial{manifest: manifest}
			if outcome := trial.run(t.Context()); outcome != bothAccept && outcome != bothRefuse && outcome != warned {
				t.Errorf("%s: %s", input, trial.explain(t.Context(), outcome))
			}
		}
	}
}
