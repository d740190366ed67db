package autoscaler

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/apis/apiextensions"
	"github.com/willrun/willrun/internal/apis/karpenter"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
)

const addNodePools = "add the output of kubectl get nodepools -o yaml to the cluster, or use --live"

const karpenterCRD = "nodepools.karpenter.sh"

// karpenterKnown reports whether the view has every NodePool, if only because there can be none.
func karpenterKnown(view *cluster.View) bool {
	return cluster.Known[karpenter.NodePool](view, "") || view.CRD(karpenterCRD) == cluster.Absent
}

// karpenterNodePools mirrors which nodes sigs.k8s.io/karpenter@v1.14.1 pkg/controllers/provisioning would start.
type karpenterNodePools struct{}

func (karpenterNodePools) Growth(view *cluster.View) cluster.Growth {
	growth := cluster.Growth{Assumptions: signsOfOtherNodePools(view)}
	// As in OrderByWeight, the last name comes first among equals.
	byWeight := func(a, b *karpenter.NodePool) int {
		return cmp.Or(cmp.Compare(b.Spec.Weight, a.Spec.Weight), cmp.Compare(b.Name, a.Name))
	}
	for _, object := range slices.SortedFunc(cluster.List[karpenter.NodePool](view, ""), byWeight) {
		growth.Pools = append(growth.Pools, newKarpenterPool(view, object).Pool)
	}
	return growth
}

func signsOfOtherNodePools(view *cluster.View) (signs []diag.Assumption) {
	defer func() {
		for i := range signs {
			signs[i].Help = addNodePools
		}
	}()
	given := cluster.Names[karpenter.NodePool](view, "")
	const provisionerLabel = "karpenter.sh/provisioner-name"
	for _, name := range slices.Concat(view.Domains(karpenter.PoolLabel).Values, view.Domains(provisionerLabel).Values) {
		if !slices.Contains(given, name) {
			return unknownPools("nodes belong to Karpenter's pool %s, which is not given", name)
		}
	}
	switch {
	case len(given) == 0 && len(cluster.Names[karpenter.NodeClaim](view, "")) > 0:
		return unknownPools("NodeClaims show Karpenter, and its NodePools are not given")
	case !cluster.Known[karpenter.NodePool](view, "") && (len(given) > 0 || view.CRD(karpenterCRD) == cluster.Present):
		return unknownPools("the cluster has Karpenter, and not all of its NodePools are known")
	case !karpenterKnown(view) && (view.Hidden(kinds.For[karpenter.NodePool](), "") ||
		view.Hidden(kinds.For[apiextensions.CustomResourceDefinition](), "")):
		return unknownPools("the cluster may have Karpenter, whose NodePools could not be read")
	case !karpenterKnown(view) && hasPodNamed(view, "karpenter"):
		return unknownPools("a running pod shows Karpenter, and its NodePools are not given")
	}
	return nil
}

// hasPodNamed reports whether the name of a running pod has some text, and is not that of an operator.
func hasPodNamed(view *cluster.View, text string) bool {
	for pod := range view.Pods() {
		if strings.Contains(pod.Name, text) && !strings.Contains(pod.Name, "operator") {
			return true
		}
	}
	return false
}

// karpenterPool is one NodePool, with what its Pool's functions read.
type karpenterPool struct {
	*cluster.Pool
	view   *cluster.View
	object *karpenter.NodePool
	class  nodeClass
	// requirements have the template's labels too, and no aliases.
	requirements requirements
}

func newKarpenterPool(view *cluster.View, object *karpenter.NodePool) *karpenterPool {
	spec := &object.Spec
	k := &karpenterPool{view: view, object: object, Pool: &cluster.Pool{
		Name: "NodePool " + object.Name, Autoscaler: "Karpenter",
		Members: view.Members(map[string]string{karpenter.PoolLabel: object.Name}),
		Taints:  spec.Template.Spec.Taints,
		Limits:  cluster.BoundsOf(spec.Limits), MaxNewNodes: cluster.UnboundedNodes,
		Caveat: "Karpenter does not foresee the labels and resources that a node gets once it runs: " +
			"a NodePool must state the labels, and a NodeOverlay the resources",
	}}
	// Within a batch, subtractMax takes nothing off the limit on nodes.
	k.MayExceedNodes = spec.Replicas == nil
	// buildDomainGroups takes the zones of every pool that is tried.
	k.SpreadsOverPools = spec.Replicas == nil && object.Status.Conditions.Ready().Status != metav1.ConditionFalse
	k.class = nodeClassOf(view, object, k.Pool)
	k.Aliases = k.class.aliases
	k.readLabels()
	k.Used = usedBy(k.Members, cluster.AmountsOf(object.Status.Resources))
	k.Choices, k.MayHave, k.Ignores, k.OnlyLastTerm = k.choices, k.mayHave, k.ignores, k.onlyLastTerm
	k.Machines, k.Unlisted = sync.OnceValue(k.machines), k.unlisted
	if view.Hidden(kinds.For[karpenter.NodeOverlay](), "") {
		k.MayOffer = func(name corev1.ResourceName) bool { return cluster.IsExtended(name) && !isMachineDevice(name) }
	}
	switch {
	case object.DeletionTimestamp != nil:
		k.MaxNewNodes = 0
	case spec.Replicas != nil:
		// Its nodes come whatever is pending, and then have all that a running node has.
		k.MaxNewNodes = int(min(max(*spec.Replicas-int64(len(k.Members)), 0), cluster.UnboundedNodes))
		k.MayOffer, k.Caveat = cluster.IsExtended, ""
	}
	return k
}

// usedBy sums the capacity of a pool's nodes. What the pool reports also has those that are still starting.
func usedBy(members []*cluster.Node, reported cluster.Amounts) cluster.Amounts {
	var existing, planned cluster.Amounts
	for _, node := range members {
		if node.Provisioned != nil {
			planned = planned.Add(node.CapacityInPool()...)
		} else {
			existing = existing.Add(node.CapacityInPool()...)
		}
	}
	return planned.Add(greater(existing, reported)...)
}

// ignores mirrors Provisioner.Validate, and the pools that NewScheduler leaves out.
func (k *karpenterPool) ignores(pod *corev1.Pod) (reason string, certain bool) {
	switch ready := k.object.Status.Conditions.Ready(); {
	case k.object.Spec.Replicas != nil:
		return k.Name + " lacks some of its replicas, and picks their machines with no regard to pods", false
	case ready.Status != "" && ready.Status != metav1.ConditionTrue:
		return fmt.Sprintf("%s is not Ready (%s)", k.Name, cmp.Or(ready.Reason, "no reason is given")),
			ready.Status == metav1.ConditionFalse
	}
	if key := k.notOffered(); key != "" {
		return fmt.Sprintf("%s allows no %s that its node class offers", k.Name, key), true
	}
	if _, byHostname := pod.Spec.NodeSelector[corev1.LabelHostname]; byHostname {
		return "Karpenter starts no node for a pod that selects by " + corev1.LabelHostname, true
	}
	if affinity := cluster.RequiredNodeAffinity(&pod.Spec); affinity != nil {
		for _, term := range affinity.NodeSelectorTerms {
			if len(term.MatchFields) > 0 || requirements(term.MatchExpressions).name(corev1.LabelHostname) {
				return "Karpenter starts no node for a pod whose node affinity has matchFields or " + corev1.LabelHostname, true
			}
		}
	}
	return "", false
}

// onlyLastTerm mirrors Preferences.Relax, which drops all terms but the last before it overlooks PreferNoSchedule.
func (k *karpenterPool) onlyLastTerm(pod *corev1.Pod) string {
	for _, taint := range k.Taints {
		tolerates := func(t corev1.Toleration) bool { return t.ToleratesTaint(logr.Discard(), &taint, true) }
		if taint.Effect == corev1.TaintEffectPreferNoSchedule && k.object.Spec.Replicas == nil &&
			!slices.ContainsFunc(pod.Spec.Tolerations, tolerates) {
			return fmt.Sprintf("Karpenter overlooks the taint %s of %s only for the last term of the node affinity",
				taint.ToString(), k.Name)
		}
	}
	return ""
}
