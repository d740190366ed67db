// Package resourcequota does the arithmetic of a namespace's ResourceQuotas.
// It mirrors PodUsageFunc, k8s.io/kubernetes@v1.36.3 pkg/quota/v1/evaluator/core.
package resourcequota

import (
	"maps"
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// Rules are the answers of Judge.
var Rules = []*rules.Rule{aboveQuota, objectCountUsedUp, quotaHoldsFewer, waitsForQuota}

var (
	aboveQuota = &rules.Rule{
		Name: "above-resource-quota", Severity: diag.Error, Verdict: diag.Never,
		Doc:     "One pod, or the pods that must run together, need more than a ResourceQuota allows the whole namespace.",
		Example: "limits:\n  nvidia.com/gpu: 8  # the quota has hard: {requests.nvidia.com/gpu: 4}",
	}
	objectCountUsedUp = &rules.Rule{
		Name: "object-count-quota-used-up", Severity: diag.Error, RestsOn: diag.IsNew,
		Doc: "The namespace has as many objects of this kind as a ResourceQuota allows, so the API server refuses another. " +
			"Those that have finished count until they are deleted.",
		Example: "kind: Job  # the quota has hard: {count/jobs.batch: 10}, and there are 10",
	}
	quotaHoldsFewer = &rules.Rule{
		Name: "quota-holds-fewer-pods", Severity: diag.Warning,
		Doc:     "The work begins, but what is left of a ResourceQuota admits fewer pods than it asks for.",
		Example: "parallelism: 16  # of 1 GPU each, with 6 left of the quota",
	}
	waitsForQuota = &rules.Rule{
		Name: "waits-for-resource-quota", Severity: diag.Note, Verdict: diag.Waits,
		Doc: "Other pods of the namespace use too much of a ResourceQuota. " +
			"A controller tries again, and a bare Pod must be created again.",
		Example: "limits:\n  nvidia.com/gpu: 4  # the quota has 3 left",
	}
)

// Judge reports the ResourceQuotas that keep a workload's pods from being created.
func Judge(p *rules.Pass, options placement.Options) {
	if _, stored := p.Old.(*corev1.Pod); stored {
		return
	}
	judgeStorage(p)
	for quota := range cluster.List[corev1.ResourceQuota](p.Cluster, p.Namespace) {
		judgeObjectCount(p, quota)
		for _, name := range slices.Sorted(maps.Keys(quota.Spec.Hard)) {
			if e, counted := newEntry(p, quota, name); counted {
				e.judge(p, options)
			}
		}
	}
}

func objectCount(kind *kinds.Kind) corev1.ResourceName {
	return corev1.ResourceName("count/" + kind.Resource + "." + kind.Group)
}

// judgeObjectCount applies an entry such as count/jobs.batch to the object itself.
func judgeObjectCount(p *rules.Pass, quota *corev1.ResourceQuota) {
	name := objectCount(p.Kind)
	hard, counted := quota.Spec.Hard[name]
	if !counted || p.Old != nil {
		return
	}
	if used := quota.Status.Used[name]; hard.IsZero() {
		p.ReportAs(aboveQuota, nil, "ResourceQuota %s allows no %s in the namespace", quota.Name, p.Kind.Resource)
	} else if used.Cmp(hard) >= 0 {
		p.ReportAs(objectCountUsedUp, nil, "ResourceQuota %s limits %[3]s to %[2]s, and the namespace has that many already",
			quota.Name, &hard, p.Kind.Resource).
			Helpf("delete one that has finished: until then the API server refuses this one")
	}
}

// entry is one line of a ResourceQuota that counts pods, or their ResourceClaims.
type entry struct {
	quota *corev1.ResourceQuota
	name  corev1.ResourceName
	// resource is what it sums, of limits or else of requests.
	resource corev1.ResourceName
	limits   bool
	// claims is nil unless it counts ResourceClaims.
	claims *claimCounter
}

func newEntry(p *rules.Pass, quota *corev1.ResourceQuota, name corev1.ResourceName) (entry, bool) {
	e := entry{quota: quota, name: name}
	resource, requests := strings.CutPrefix(string(name), corev1.DefaultResourceRequestsPrefix)
	resource, e.limits = strings.CutPrefix(resource, "limits.")
	e.resource = corev1.ResourceName(resource)
	switch e.resource {
	case corev1.ResourcePods, "count/pods":
		e.resource = corev1.ResourcePods
		return e, true
	case corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage:
		return e, true
	default:
		isHugePages := strings.HasPrefix(resource, corev1.ResourceHugePagesPrefix)
		e.claims = newClaimCounter(p, quota, name)
		return e, e.claims != nil || !e.limits && isHugePages || requests && cluster.IsExtended(e.resource)
	}
}

func (e entry) amount(value int64) cluster.Amount {
	return cluster.Amount{Name: e.resource, Value: value}
}

// ofSet returns what one pod of a set counts.
func (e entry) ofSet(set *workload.PodSet) int64 {
	if !cluster.InScope(e.quota, cluster.ScopesOf(set.Pod)) {
		return 0
	}
	if e.limits {
		return cluster.Limits(set.Pod).Of(e.resource)
	}
	return set.Requests.Of(e.resource) + e.claims.ofSet(set)
}

// ofPod returns what an existing pod counts.
func (e entry) ofPod(pod *cluster.Pod) int64 {
	value := pod.Requests.Of(e.resource)
	if e.limits {
		value = pod.Limits.Of(e.resource)
	}
	if value == 0 || !cluster.InScope(e.quota, pod.Scopes) {
		return 0
	}
	return value
}

// podCount picks one of a set's counts.
type podCount = func(*workload.PodSet) int32

// total returns what some pods of each set count together, and the set that counts most.
func (e entry) total(sets []*workload.PodSet, count podCount) (sum int64, largest *workload.PodSet) {
	largestPart := int64(0)
	for _, set := range sets {
		pods, each := int64(count(set)), e.ofSet(set)
		// This saturates at a size that is above any quota and still adds up.
		part := min(each, math.MaxInt64>>8/max(pods, 1)) * pods
		sum += part
		if part > largestPart {
			largestPart, largest = part, set
		}
	}
	return sum, largest
}

// usage is what a namespace's pods count against an entry.
type usage struct{ all, permanent, own int64 }

// namespacePods are the pods that are not finished, bound or not, by namespace.
type namespacePods map[string][]*cluster.Pod

func podsByNamespace(view *cluster.View) namespacePods {
	pods := namespacePods{}
	for pod := range view.Pods() {
		pods[pod.Namespace] = append(pods[pod.Namespace], pod.Pod)
	}
	for _, pod := range view.Unbound {
		pods[pod.Namespace] = append(pods[pod.Namespace], pod)
	}
	return pods
}

// permanentPods are those of them that never finish.
type permanentPods namespacePods

func permanentPodsByNamespace(view *cluster.View) permanentPods {
	pods := podsByNamespace(view)
	for namespace, all := range pods {
		pods[namespace] = slices.DeleteFunc(all, func(pod *cluster.Pod) bool { return !pod.Permanent })
	}
	return permanentPods(pods)
}

func (e entry) usage(p *rules.Pass) (used usage) {
	own, preempts := placement.OwnPods(p), p.Workload.Preempts
	stated, hasStatus := e.stated()
	pods := cluster.DerivedFromSetup(p.Cluster, permanentPodsByNamespace)[p.Namespace]
	if !hasStatus || own != nil || preempts != nil {
		pods = cluster.Derived(p.Cluster, podsByNamespace)[p.Namespace]
	}
	for _, pod := range pods {
		value := e.ofPod(pod)
		if value == 0 {
			continue
		}
		used.all += value
		if own != nil && own(pod) || preempts != nil && preempts(pod) {
			used.own += value
		} else if pod.Permanent {
			used.permanent += value
		}
	}
	e.claims.addUsage(&used)
	if hasStatus {
		used.all = stated
	}
	return used
}

// stated returns the usage in the quota's status, which is what the API server goes by.
func (e entry) stated() (int64, bool) {
	quantity, ok := e.quota.Status.Used[e.name]
	return cluster.AmountOf(e.resource, quantity).Value, ok
}

// toStart returns the most that the pods which must exist together count, and the set that counts most.
func (e entry) toStart(p *rules.Pass) (needs int64, blamed *workload.PodSet) {
	count := func(set *workload.PodSet) int32 { return set.Needed }
	for _, group := range p.Workload.Together(count) {
		if sum, set := e.total(group, count); sum > needs {
			needs, blamed = sum, set
		}
	}
	return needs, blamed
}

// leastAffinityTarget returns the least that stays in use for a pod that a set must be near.
func (e entry) leastAffinityTarget(p *rules.Pass, set *workload.PodSet) int64 {
	var counts []int64
	for _, pod := range placement.AffinityTargets(p.Context, p.Workload, set) {
		if pod.Namespace != p.Namespace || pod.Permanent {
			return 0
		}
		counts = append(counts, e.ofPod(pod))
	}
	if len(counts) == 0 {
		return 0
	}
	return slices.Min(counts)
}

func (e entry) judge(p *rules.Pass, options placement.Options) {
	w, hard := p.Workload, cluster.AmountOf(e.resource, e.quota.Spec.Hard[e.name]).Value
	whole, largest := e.total(w.Sets, func(set *workload.PodSet) int32 { return set.Count })
	e.doubtExtendedClaims(p, hard, whole)
	if stated, ok := e.stated(); whole == 0 || ok && whole <= hard-stated {
		return
	}
	// Without the status, or to tell the workload's own pods and DaemonSets from others, it takes the pods.
	cluster.RequireKnown[corev1.Pod](p.Cluster, p.Namespace)
	used := e.usage(p)
	left := max(hard-used.all+used.own, 0)

	needs, blamed := e.toStart(p)
	var target int64
	if needs > left && !options.AssumeRecovery {
		target = e.leastAffinityTarget(p, blamed)
	}
	switch {
	case needs > hard-used.permanent:
		finding := p.Pods(blamed).ReportAs(aboveQuota, e.pathIn(blamed),
			"it needs %s to start, and ResourceQuota %s allows only %s",
			e.amount(needs), e.quota.Name, e.amount(hard).Text())
		if used.permanent > 0 {
			finding.Notef("DaemonSet pods keep %s of that", e.amount(used.permanent).Text())
		}
		finding.Helpf("ask for at most %s in all, or have the quota for %s raised",
			e.amount(max(hard-used.permanent, 0)), e.name)
	case needs > hard-used.permanent-target:
		p.Pods(blamed).ReportAs(aboveQuota, e.pathIn(blamed),
			"it needs %s to start, and ResourceQuota %s allows only %s beside a pod that it must be near",
			e.amount(needs), e.quota.Name, e.amount(max(hard-used.permanent-target, 0)).Text()).
			Resting(diag.PodAffinity).Helpf("drop its pod affinity, or have the quota for %s raised", e.name)
	case needs > left:
		p.Pods(blamed).ReportAs(waitsForQuota, e.pathIn(blamed),
			"it needs %s to start, and ResourceQuota %s has %s of %s left",
			e.amount(needs), e.quota.Name, e.amount(left).Text(), e.amount(hard).Text())
	case whole > left && !w.EveryNode:
		p.ReportAs(quotaHoldsFewer, largest.CountPath,
			"its pods need %s in all, and ResourceQuota %s has %s of %s left, so some are not created yet",
			e.amount(whole), e.quota.Name, e.amount(left).Text(), e.amount(hard).Text())
	}
}
