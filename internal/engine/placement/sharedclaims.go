package placement

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

var claimOnManyNodes = &rules.Rule{
	Name: "read-write-once-on-many-nodes", Severity: diag.Warning,
	Doc: "A ReadWriteOnce volume attaches to one node at a time, and a ReadWriteOncePod volume to one pod. " +
		"Pods on other nodes hang in ContainerCreating.",
	Example: "replicas: 4\n...\nvolumes:\n- name: weights\n  persistentVolumeClaim: {claimName: weights}  # ReadWriteOnce",
	// The pods do get nodes, but that would mislead beside this.
	Supersedes: []string{"fits"},
	SameField:  func(string) string { return "" },
	Check: func(p *rules.Pass) {
		for _, use := range exclusiveClaims(p) {
			use.report(p)
		}
	},
}

var claimInUse = &rules.Rule{
	Name: "waits-for-volume", Severity: diag.Note, Verdict: diag.Waits,
	Doc: "A running pod holds a ReadWriteOncePod claim that these pods mount. " +
		"The scheduler keeps them back until it ends.",
	Example: "kind: PersistentVolumeClaim\nspec: {accessModes: [ReadWriteOncePod]}",
}

// claimUse is the pods that mount one claim which cannot be on several nodes.
type claimUse struct {
	claim   *corev1.PersistentVolumeClaim
	demands []Demand
	pods    int
	// at is where the first of them mounts it.
	at *field.Path
}

func exclusiveClaims(p *rules.Pass) (uses []*claimUse) {
	for _, set := range p.Workload.Sets {
		for i, volume := range set.Pod.Spec.Volumes {
			if volume.PersistentVolumeClaim == nil || set.Count == 0 || set.OwnedByOther {
				continue
			}
			claim, _ := cluster.Get[corev1.PersistentVolumeClaim](p.Cluster, p.Namespace, volume.PersistentVolumeClaim.ClaimName)
			if claim == nil || !isExclusive(claim.Spec.AccessModes) {
				continue
			}
			at := slices.IndexFunc(uses, func(use *claimUse) bool { return use.claim == claim })
			if at < 0 {
				at = len(uses)
				uses = append(uses, &claimUse{claim: claim, at: claimPath(i)})
			}
			use := uses[at]
			if len(use.demands) == 0 || use.demands[len(use.demands)-1].Set != set && use.demands[0].Set.Stage == set.Stage {
				use.demands = append(use.demands, Demand{Set: set, Count: int(set.Count), TopologyKey: corev1.LabelHostname})
				use.pods += int(set.Count)
			}
		}
	}
	return uses
}

func isExclusive(modes []corev1.PersistentVolumeAccessMode) bool {
	return len(modes) > 0 && !slices.Contains(modes, corev1.ReadWriteMany) && !slices.Contains(modes, corev1.ReadOnlyMany)
}

func (use *claimUse) report(p *rules.Pass) {
	const help = "use a ReadWriteMany or ReadOnlyMany volume, or a claim for each pod"
	pods, name := p.Pods(use.demands[0].Set), use.claim.Name
	onePod := slices.Contains(use.claim.Spec.AccessModes, corev1.ReadWriteOncePod)
	holder, held := use.holder(p)
	switch {
	case onePod && use.pods > 1:
		pods.Report(use.at, "%d pods mount the ReadWriteOncePod claim %q, which only one can use at a time",
			use.pods, name).
			Helpf(help)
	case onePod && held:
		pods.ReportAs(claimInUse, use.at, "pod %s holds the ReadWriteOncePod claim %q", holder.Name, name)
	case use.pods > 1 && !use.fitOn(p, ""):
		pods.Report(use.at, "%d pods mount the ReadWriteOnce claim %q, which attaches to one node, and no node holds them all",
			use.pods, name).
			Helpf(help)
	case held && !use.fitOn(p, holder.NodeName):
		pods.Report(use.at, "pod %s holds the ReadWriteOnce claim %q on node %s, where these pods do not fit",
			holder.Name, name, holder.NodeName).
			Helpf(help)
	}
}

// mountedClaims finds a running pod for each claim in use.
type mountedClaims map[[2]string][]*cluster.Pod

func (use *claimUse) holder(p *rules.Pass) (*cluster.Pod, bool) {
	mounted := cluster.Derived(p.Cluster, func(view *cluster.View) mountedClaims {
		mounted := mountedClaims{}
		for pod := range view.Pods() {
			for _, claim := range pod.Claims {
				mounted[[2]string{pod.Namespace, claim}] = append(mounted[[2]string{pod.Namespace, claim}], pod.Pod)
			}
		}
		return mounted
	})
	own := OwnPods(p)
	for _, pod := range mounted[[2]string{p.Namespace, use.claim.Name}] {
		if own == nil || !own(pod) {
			return pod, true
		}
	}
	return nil, false
}

// fitOn reports whether the pods might all be on one node: the named one, or any.
func (use *claimUse) fitOn(p *rules.Pass, nodeName string) bool {
	problem := newProblem(p.Context, Request{Demands: use.demands, IgnorePod: OwnPods(p)})
	a := problem.newAttempt(scenario{view: p.Cluster, best: nodeName == ""}, problem.groups)
	if len(a.states[0].classes) == 0 {
		// No node exists yet to measure against, or another finding says that none suits.
		return true
	}
	for _, oneNode := range a.splitByDomains(a.states[0].classes, []string{corev1.LabelHostname}) {
		node := oneNode[0].Members[0]
		if nodeName != "" && p.Cluster.Nodes[node].Name() != nodeName {
			continue
		}
		if !slices.ContainsFunc(a.states, func(g *groupState) bool {
			return !g.mayUse(node) || a.fillNodes(g, oneNode, g.Count) < g.Count
		}) {
			return true
		}
		a.undo(0)
	}
	return false
}
