package placement

import (
	"slices"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/volumes"
	"github.com/willrun/willrun/internal/rules"
)

const shareableVolumeHelp = "use a ReadWriteMany or ReadOnlyMany volume, or a claim for each pod"

var claimOnManyNodes = &rules.Rule{
	Name: "read-write-once-on-many-nodes", Severity: diag.Warning,
	Doc: "A ReadWriteOnce volume attaches to one node at a time, and a ReadWriteOncePod volume to one pod. " +
		"Pods on other nodes hang in ContainerCreating.",
	Example: "replicas: 4\n...\nvolumes:\n- name: weights\n  persistentVolumeClaim: {claimName: weights}  # ReadWriteOnce",
	Check: func(p *rules.Pass) {
		for _, use := range exclusiveClaims(p) {
			use.report(p)
		}
	},
}

var claimInUse = &rules.Rule{
	Name: "waits-for-volume", Severity: diag.Note, Verdict: diag.Waits,
	Doc: "Other pods hold a ReadWriteOnce or ReadWriteOncePod claim that these pods mount, " +
		"or the disks or the room that their claims need.",
	Example: "kind: PersistentVolumeClaim\nspec: {accessModes: [ReadWriteOncePod]}",
}

// claimUse is the pods that mount one claim which cannot be on several nodes.
type claimUse struct {
	claim   *volumes.Claim
	demands []Demand
	pods    int
}

func exclusiveClaims(p *rules.Pass) (uses []*claimUse) {
	for _, set := range p.Workload.Sets {
		if set.Count == 0 || set.OwnedByOther {
			continue
		}
		for _, claim := range volumes.ClaimsOf(p.Context, set, int(set.Count)) {
			if !isExclusive(claim) {
				continue
			}
			at := slices.IndexFunc(uses, func(use *claimUse) bool { return use.claim.Name == claim.Name })
			if at < 0 {
				at = len(uses)
				uses = append(uses, &claimUse{claim: claim})
			}
			if use := uses[at]; len(use.demands) == 0 || use.demands[0].Set.Stage == set.Stage {
				use.demands = append(use.demands, Demand{Set: set, Count: int(set.Count)})
				use.pods += int(set.Count)
			}
		}
	}
	return uses
}

func (use *claimUse) report(p *rules.Pass) {
	pods, claim := p.Pods(use.demands[0].Set), use.claim
	switch {
	case use.pods == 1:
	case claim.OnePod:
		pods.Report(claim.Path(), "%d pods mount the ReadWriteOncePod %s, which only one can use at a time", use.pods, claim).
			Helpf(shareableVolumeHelp)
	case use.outgrowsNodes(p):
		pods.Report(claim.Path(), "%d pods mount %s, whose volume serves one node at a time, and no node holds them all",
			use.pods, claim).Helpf(shareableVolumeHelp)
	}
}

// outgrowsNodes reports whether some node suits the pods, and none could ever hold them all.
func (use *claimUse) outgrowsNodes(p *rules.Pass) bool {
	problem := newProblem(p.Context, newRequest(p, use.demands...))
	a, fits := problem.pack(problem.bestCase())
	return fits == no && len(a.states[0].classes) > 0
}
