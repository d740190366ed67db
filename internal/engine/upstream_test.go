package engine_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/willrun/willrun/internal/engine"
)

// Each platform's rules are numbered by series: C for core, T and G for today's validators, B for what fails later.
var upstreamSeries = map[string]map[string]int{
	"Armada":   {"C": 14, "T": 16, "B": 9},
	"Gardener": {"C": 10, "T": 22, "B": 7},
	"Dynamo":   {"C": 6, "T": 9, "G": 8, "B": 7},
}

// These have no rule of their own, and their rows say why.
var notRules = map[string]bool{"Armada B9": true, "Dynamo T7": true}

func TestTheManualMapsEachUpstreamRuleToOurs(t *testing.T) {
	ours := map[string][]string{}
	for _, name := range engine.RuleNames() {
		system, ids, _ := strings.Cut(engine.Rule(name).Upstream, " ")
		for id := range strings.SplitSeq(ids, ", ") {
			if upstreamSeries[system] != nil {
				ours[system+" "+id] = append(ours[system+" "+id], "`"+name+"`")
			}
		}
	}
	page, err := os.ReadFile("../../docs/platforms.md")
	if err != nil {
		t.Fatal(err)
	}
	documented, system := map[string]string{}, ""
	for line := range strings.Lines(string(page)) {
		if title, ok := strings.CutPrefix(line, "## "); ok {
			system = strings.Fields(title)[0]
		} else if cells := strings.Split(line, "|"); len(cells) == 5 {
			documented[system+" "+strings.TrimSpace(cells[1])] = strings.TrimSpace(cells[3])
		}
	}
	for system, series := range upstreamSeries {
		for letter, count := range series {
			for n := range count {
				id := fmt.Sprintf("%s %s%d", system, letter, n+1)
				want := strings.Join(ours[id], ", ")
				if documented[id] == "" || (want == "") != notRules[id] || want != "" && documented[id] != want {
					t.Errorf("%s has the rules %q, and the manual says %q", id, want, documented[id])
				}
				delete(ours, id)
			}
		}
	}
	if len(ours) > 0 {
		t.Errorf("rules name upstream ids that do not exist: %v", ours)
	}
}
