package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

func TestARuleThatPanicsStopsNoOtherAndOneThatIsOffDoesNotRun(t *testing.T) {
	broken := &rules.Rule{Name: "broken", Severity: diag.Error, Check: func(p *rules.Pass) {
		p.Report(nil, "half a finding")
		panic("out of range")
	}}
	sound := &rules.Rule{Name: "sound", Severity: diag.Warning, Check: func(p *rules.Pass) { p.Report(nil, "found") }}
	for level, want := range map[v1alpha1.Level][]string{
		v1alpha1.LevelError: {"sound", "internal-error", "sound"},
		v1alpha1.LevelOff:   {"sound", "sound"},
	} {
		p := &rules.Pass{}
		p.Cluster, p.Policy = cluster.None(), &v1alpha1.PolicySpec{Rules: map[string]v1alpha1.Level{"broken": level}}
		p.Run([]*rules.Rule{sound, broken, sound})
		var got []string
		for _, finding := range p.Findings() {
			got = append(got, finding.Rule)
			if finding.Verdict.Blocks() {
				t.Errorf("our own failure blocks: %+v", finding)
			}
			if finding.Rule == "internal-error" && !strings.Contains(finding.Notes[0], "run_test.go") {
				t.Errorf("the note does not name the line: %q", finding.Notes)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("level %s: got %q, want %q", level, got, want)
		}
	}
}
