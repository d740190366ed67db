//go:build integration

package mutation

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// Most cases of the API server's rules are labelled observed, and this is the observation.
func TestObservedCases(t *testing.T) {
	must(0, bed.AddNamespace(t.Context(), "default", nil))
	inputs := must(filepath.Glob("../../../testdata/cases/rules-kubernetes/*/input.yaml"))
	if len(inputs) == 0 {
		t.Fatal("no cases")
	}
	for _, input := range inputs {
		var expected struct{ Label string }
		must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(filepath.Dir(input), "expect.json"))), &expected))
		if expected.Label != "observed" {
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
