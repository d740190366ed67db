package gang

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

// Assume records something in a scheduler that is not known or not modelled.
func Assume(p *rules.Pass, weakens diag.Premise, format string, args ...any) {
	p.Assume(diag.Assumption{Reason: fmt.Sprintf(format, args...), Weakens: weakens, NoteRule: undecided.Name})
}

// AssumeShipped is for a scheduler whose settings are taken as shipped, since the view lacks their ConfigMap.
// Its queues then prove nothing, unless the cluster is a file written by hand. If a read was refused, nor does a start.
func AssumeShipped(p *rules.Pass, configMap string) {
	switch coverage := p.Cluster.Coverage(kinds.For[corev1.ConfigMap]()); {
	case coverage.ListError != "" && !slices.Contains(coverage.Names, configMap):
		p.Assume(diag.Assumption{
			Reason: "its scheduler's settings, in the ConfigMap " + configMap + ", could not be read",
			Help:   coverage.ListError, Weakens: diag.Starts | diag.KnownQuota, NoteRule: undecided.Name,
		})
	case !coverage.Unstated && !coverage.ByHand:
		Assume(p, diag.KnownQuota, "its scheduler's settings, in the ConfigMap %s, are not known", configMap)
	}
}

// AssumeSetting records a doubt that the scheduler's ConfigMap would settle.
func AssumeSetting(p *rules.Pass, weakens diag.Premise, reason string) {
	p.Assume(diag.Assumption{
		Reason: reason, Weakens: weakens, NoteRule: undecided.Name,
		Help: "use --live, or add that ConfigMap with --cluster",
	})
}
