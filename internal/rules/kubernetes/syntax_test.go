package kubernetes

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// The quick path may be stricter than Kubernetes' own check, and never laxer.
func TestPlainNamesAreValid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{
		"a", "z", "Q", "0", "9", "-", "_", ".", "/", "=", " ", "%", "é", "\n", "`", "{", ":", strings.Repeat("a", 14),
		strings.Repeat("b", 62),
	}
	forms := []*syntax{
		dnsLabel, dnsName, labelKey, labelValue, dataKey, envName, headerName, urlSegment, portName, searchDomain,
	}
	for _, form := range forms {
		accepted := 0
		for range 20_000 {
			name := ""
			for range random.IntN(7) {
				name += pieces[random.IntN(len(pieces))]
			}
			if !form.plain(name) {
				continue
			}
			accepted++
			if len(form.problems(name)) > 0 {
				t.Fatalf("%q passes for %s, and Kubernetes says %v", name, form.shape, form.problems(name))
			}
		}
		if accepted == 0 {
			t.Errorf("no name passes for %s", form.shape)
		}
	}
}
