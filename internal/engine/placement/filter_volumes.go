package placement

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/volumes"
	"github.com/willrun/willrun/internal/rules"
)

// volumeBinding mirrors the plugins VolumeBinding and VolumeZone, k8s.io/kubernetes@v1.36.3
// pkg/scheduler/framework/plugins, as far as they do not depend on other claims. It has a condition for each claim.
type volumeBinding struct{ sameInBestCase }

func (volumeBinding) applies(_ *attempt, g *groupState) bool { return len(g.volumes) > 0 }

func (volumeBinding) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	for i, claim := range g.volumes {
		if !claim.MayUse(a.view.Nodes[node]) {
			return 0, i
		}
	}
	return unlimited, 0
}

func (volumeBinding) passed(d *diagnosis, s *step) string {
	if claim := d.group.volumes[s.condition]; !claim.Bound {
		return "can get a volume for " + claim.String()
	}
	return "can reach the volumes"
}

func (volumeBinding) explainNever(p *rules.PodPass, d *diagnosis, s *step) *diag.Finding {
	claim := d.group.volumes[s.condition]
	report := func(format string, args ...any) *diag.Finding {
		return p.ReportAs(volumeOutOfReach, claim.Path(), "%s, and none of those can hold %s",
			fmt.Sprintf(format, args...), d.subject())
	}
	switch {
	case claim.Bound:
		return report("the volume of %s is only on nodes with %s", claim, selectorText(claim.Reach.Terms())).
			Helpf("copy the data to a volume that the right nodes can reach")
	case claim.SelectedNode != "":
		return p.ReportAs(volumeOutOfReach, claim.Path(), "the volume of %s is being made for node %s, which cannot hold %s",
			claim, claim.SelectedNode, d.subject()).Helpf("use a new claim")
	case claim.Provisions:
		return report("%s has the StorageClass %s, whose allowedTopologies are nodes with %s",
			claim, claim.Class, selectorText(claim.Reach.Terms())).
			Helpf("use a StorageClass that makes volumes where the right nodes are")
	case len(claim.Volumes.All) > 0:
		return report("the PersistentVolumes that can serve %s are only on nodes with %s",
			claim, reachText(claim.Volumes.All)).
			Helpf("have a PersistentVolume made on the right nodes, or use another StorageClass")
	}
	return p.ReportAs(unboundClaim, claim.Path(), "%s has the StorageClass %s, which makes no volumes, and %s",
		claim, claim.Class, claim.Mismatch).
		Helpf("name another StorageClass, or have a PersistentVolume made for it")
}

// reachText describes where the first few of some sources are.
func reachText(sources []*volumes.Source) string {
	const maxShown = 3
	var texts []string
	for _, source := range sources {
		text := selectorText(source.Reach.Terms())
		switch {
		case slices.Contains(texts, text):
		case len(texts) == maxShown:
			return strings.Join(texts, ", or ") + ", and others"
		default:
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, ", or ")
}

// volumeSupply is the rest of VolumeBinding: a PersistentVolume serves one claim, and a class has only so much room.
// It has a condition for each claim.
type volumeSupply struct{ waitsForVolume }

// waitsForVolume is for the filters whose waits are not about the nodes.
type waitsForVolume struct{}

func (waitsForVolume) waitRule() *rules.Rule { return claimInUse }

func (volumeSupply) applies(_ *attempt, g *groupState) bool {
	return slices.ContainsFunc(g.volumes, (*volumes.Claim).Scarce)
}

func (volumeSupply) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	assumed := a.assumed()
	defer assumed.rollBack(len(assumed.grants))
	// No more than this is ever asked for.
	enough := min(max(g.Count, 1), int(a.view.Nodes[node].Allocatable.Of(corev1.ResourcePods)))
	for pods < enough {
		if failed := assumed.serve(g, node); failed >= 0 {
			return pods, failed
		}
		pods++
	}
	return unlimited, 0
}

func (volumeSupply) passed(d *diagnosis, s *step) string {
	return s.verb("has", "have") + " storage left for " + d.group.volumes[s.condition].String()
}

func (f volumeSupply) explainNever(p *rules.PodPass, d *diagnosis, s *step) *diag.Finding {
	at, message := f.explainWait(p, d, s)
	return p.ReportAs(notEnoughStorage, at, "%s", message).Helpf("ask for less, or use another StorageClass")
}

func (volumeSupply) explainWait(_ *rules.PodPass, d *diagnosis, s *step) (*field.Path, string) {
	claim, assumed := d.group.volumes[s.condition], d.attempt.assumed()
	if _, served := assumed.shared[claim.Name]; served {
		return claim.Path(), fmt.Sprintf("other pods have put the volume of %s where no node has room for this one", claim)
	}
	if claim.Capacities == nil {
		return claim.Path(),
			fmt.Sprintf("other claims take each PersistentVolume that could serve %s on a matching node", claim)
	}
	largest := int64(0)
	for _, node := range s.before {
		for _, capacity := range claim.Capacities.From(d.node(node)) {
			largest = max(largest, assumed.largestVolume(capacity))
		}
	}
	message := fmt.Sprintf("%s asks for %s, and StorageClass %s has room for at most %s on a matching node",
		claim, volumes.SizeText(claim.Size), claim.Class, volumes.SizeText(largest))
	if largest >= claim.Size {
		message += ", which the pod's other claims need too"
	}
	return claim.Path(), message
}
