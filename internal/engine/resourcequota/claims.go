package resourcequota

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/dra"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

const claimCount = "count/resourceclaims." + resourcev1.GroupName

// claimCounter counts ResourceClaims against an entry. A nil one counts none.
// It mirrors claimEvaluator, k8s.io/kubernetes@v1.36.3 pkg/quota/v1/evaluator/core.
type claimCounter struct {
	pass *rules.Pass
	// class is that of the devices which count. With "", the claims themselves do.
	class string
	// resource is set for an entry that counts pods' requests too. The claim for that request is not counted again.
	resource corev1.ResourceName
}

func newClaimCounter(p *rules.Pass, quota *corev1.ResourceQuota, name corev1.ResourceName) *claimCounter {
	// A scope selects pods, and no claim is in it.
	selector := ptr.Deref(quota.Spec.ScopeSelector, corev1.ScopeSelector{})
	if len(quota.Spec.Scopes)+len(selector.MatchExpressions) > 0 {
		return nil
	}
	if name == claimCount {
		return &claimCounter{pass: p}
	}
	if class, ok := strings.CutSuffix(string(name), corev1.ResourceClaimsPerClass); ok {
		return &claimCounter{pass: p, class: class}
	}
	if resource, ok := strings.CutPrefix(string(name), corev1.DefaultResourceRequestsPrefix); ok {
		if class := dra.ClassOf(p.Cluster.Unrecorded(), corev1.ResourceName(resource)); class != "" {
			return &claimCounter{pass: p, class: class, resource: corev1.ResourceName(resource)}
		}
	}
	return nil
}

func (c *claimCounter) ofSpec(spec *resourcev1.ResourceClaimSpec) int64 {
	if c.class == "" {
		return 1
	}
	return dra.DevicesOfClass(spec, c.class)
}

func (c *claimCounter) ofClaim(claim *resourcev1.ResourceClaim) int64 {
	if c == nil || c.resource != "" && claim.Annotations[resourcev1.ExtendedResourceClaimAnnotation] == "true" {
		return 0
	}
	return c.ofSpec(&claim.Spec)
}

// ofSet returns what the claims that are made for one pod count. A shared claim was counted when it was created.
func (c *claimCounter) ofSet(set *workload.PodSet) int64 {
	if c == nil {
		return 0
	}
	total, _ := c.ofExtendedClaims(set)
	for _, claim := range dra.ClaimsOf(c.pass.Cluster, c.pass.Namespace, &set.Pod.Spec) {
		if claim.Shared == nil && claim.Spec != nil {
			total += c.ofSpec(claim.Spec)
		}
	}
	return total
}

// ofExtendedClaims returns what the scheduler's claim for a pod's extended resources counts: for certain, and besides
// on a node that has no device plugin, where others have one.
func (c *claimCounter) ofExtendedClaims(set *workload.PodSet) (certain, possible int64) {
	view := c.pass.Cluster
	for _, claim := range dra.ExtendedClaims(view, set.Requests) {
		switch {
		case claim.Resource == c.resource:
		case slices.ContainsFunc(view.Column(claim.Resource).Allocatable, func(n int64) bool { return n > 0 }):
			possible += c.ofSpec(claim.Spec)
		default:
			certain += c.ofSpec(claim.Spec)
		}
	}
	if c.class == "" {
		// One claim holds them all.
		return min(certain, 1), min(certain+possible, 1) - min(certain, 1)
	}
	return certain, possible
}

// doubtExtendedClaims records that the quota may hold back the pods that land on some nodes.
func (e entry) doubtExtendedClaims(p *rules.Pass, hard, whole int64) {
	if e.claims == nil {
		return
	}
	var extra int64
	for _, set := range p.Workload.Sets {
		_, possible := e.claims.ofExtendedClaims(set)
		extra += possible * int64(set.Count)
	}
	if extra > 0 && whole+extra > hard-e.usage(p).all {
		p.Assume(diag.Assumption{
			Reason: fmt.Sprintf("on a node with no device plugin its pods count against %s of ResourceQuota %s, "+
				"which has too little left", e.name, e.quota.Name),
			Weakens: diag.Starts,
		})
	}
}

// addUsage adds the namespace's claims. Those that a pod controls go when it does.
func (c *claimCounter) addUsage(used *usage) {
	if c == nil {
		return
	}
	p := c.pass
	own, pods := placement.OwnPods(p), map[string]*cluster.Pod{}
	for _, pod := range cluster.Derived(p.Cluster, podsByNamespace)[p.Namespace] {
		pods[pod.Name] = pod
	}
	for claim := range cluster.List[resourcev1.ResourceClaim](p.Cluster, p.Namespace) {
		value := c.ofClaim(claim)
		used.all += value
		switch owner := metav1.GetControllerOfNoCopy(claim); {
		case owner == nil || owner.Kind != "Pod" || pods[owner.Name] == nil:
		case own != nil && own(pods[owner.Name]):
			used.own += value
		case pods[owner.Name].Permanent:
			used.permanent += value
		}
	}
}

// ofPod returns what the claims that a pod controls count.
func (c *claimCounter) ofPod(pod *cluster.Pod) (sum int64) {
	if c == nil {
		return 0
	}
	for claim := range cluster.List[resourcev1.ResourceClaim](c.pass.Cluster, pod.Namespace) {
		if owner := metav1.GetControllerOfNoCopy(claim); owner != nil && owner.Kind == "Pod" && owner.Name == pod.Name {
			sum += c.ofClaim(claim)
		}
	}
	return sum
}

// pathIn returns where a set's pods ask for what an entry counts.
func (e entry) pathIn(set *workload.PodSet) *field.Path {
	if e.claims == nil || set.Requests.Of(e.resource) > 0 {
		return set.RequestPath(e.resource)
	}
	view := e.claims.pass.Cluster
	for _, claim := range dra.ClaimsOf(view, e.claims.pass.Namespace, &set.Pod.Spec) {
		if claim.Shared == nil && claim.Spec != nil && e.claims.ofSpec(claim.Spec) > 0 {
			return claim.Path()
		}
	}
	return set.RequestPath(dra.ExtendedClaims(view, set.Requests)[0].Resource)
}
