package placement

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/volumes"
	"github.com/willrun/willrun/internal/rules"
)

// volumeUsers keeps the pods of a ReadWriteOnce claim on one node. The scheduler does not, but the volume attaches to
// no second one. For ReadWriteOncePod it mirrors the plugin VolumeRestrictions, k8s.io/kubernetes@v1.36.3
// pkg/scheduler/framework/plugins. It has a condition for each claim.
type volumeUsers struct{ waitsForVolume }

func isExclusive(claim *volumes.Claim) bool { return claim.OneNode || claim.OnePod }

func (volumeUsers) applies(_ *attempt, g *groupState) bool {
	return slices.ContainsFunc(g.volumes, isExclusive)
}

func (volumeUsers) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	pods = unlimited
	for i, claim := range g.volumes {
		if !isExclusive(claim) {
			continue
		}
		first, placed := a.assumed().shared[claim.Name]
		placed = placed && !first.earlier
		if placed && (claim.OnePod || first.node != node) || a.blockingUser(claim, node) != nil {
			return 0, i
		}
		if claim.OnePod {
			pods = 1
		}
	}
	return pods, 0
}

// blockingUser returns a running pod whose use of a claim keeps others off a node, or nil.
func (a *attempt) blockingUser(claim *volumes.Claim, node int32) (blocking *cluster.Pod) {
	for _, user := range a.usersOf(claim) {
		switch {
		case !a.present(user.Pod):
		case user.Node != node:
			blocking = user.Pod
		case !claim.OnePod:
			return nil
		case a.stays(user.Pod):
			return user.Pod
		}
	}
	return blocking
}

func (a *attempt) usersOf(claim *volumes.Claim) []cluster.BoundPod {
	return a.assumed().usage.Users[types.NamespacedName{Namespace: a.problem.Namespace, Name: claim.Name}]
}

func (volumeUsers) passed(d *diagnosis, s *step) string {
	return "can mount " + d.group.volumes[s.condition].String() + " beside its other pods"
}

func (f volumeUsers) explainNever(p *rules.PodPass, d *diagnosis, s *step) *diag.Finding {
	at, message := f.explainWait(p, d, s)
	return p.ReportAs(volumeOutOfReach, at, "%s, and it never finishes", message).Helpf(shareableVolumeHelp)
}

func (volumeUsers) explainWait(_ *rules.PodPass, d *diagnosis, s *step) (*field.Path, string) {
	claim := d.group.volumes[s.condition]
	switch user := d.attempt.blockingUser(claim, s.before[0]); {
	case user == nil:
		return claim.Path(), fmt.Sprintf("its other pods hold %s, which cannot be shared with this one", claim)
	case claim.OnePod:
		return claim.Path(), fmt.Sprintf("pod %s holds the ReadWriteOncePod %s", user.Name, claim)
	default:
		return claim.Path(), fmt.Sprintf("pod %s holds the ReadWriteOnce %s on node %s, where these pods do not fit",
			user.Name, claim, user.NodeName)
	}
}
