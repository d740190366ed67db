package kueuequota

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/dra"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	kueuerules "github.com/willrun/willrun/internal/rules/kueue"
)

const askAdministrator = "ask the cluster's administrator to repair the queue, or use another"

func (p *prediction) reportNoLocalQueue(name string) {
	here := cluster.Names[api.LocalQueue](p.Cluster, p.Namespace)
	finding := p.report(noQueue, "namespace %s has no LocalQueue %q", p.Namespace, name)
	switch len(here) {
	case 0:
		finding.Helpf("it has none at all: ask the cluster's administrator for one, or use another namespace")
	case 1:
		finding.Helpf("use %s, its only LocalQueue", here[0])
	default:
		finding.Notef("it has the LocalQueues %s", diag.List(here)).Helpf("use one of those")
	}
	finding.Suggest(name, here)
	for local := range cluster.List[api.LocalQueue](p.Cluster.Unrecorded(), "") {
		switch {
		case local.Name == name && !p.pass.Private:
			finding.Notef("namespace %s has one of that name, but a job can only use the queues of its own namespace",
				local.Namespace)
			return
		case local.Namespace == p.Namespace && string(local.Spec.ClusterQueue) == name:
			finding.Helpf("that is a ClusterQueue; name its LocalQueue, %s", local.Name)
			return
		}
	}
}

func (p *prediction) reportNotSelected(q *api.ClusterQueue) {
	if q.Spec.NamespaceSelector == nil {
		p.report(notSelected, "ClusterQueue %s has no namespaceSelector, so it admits nothing from any namespace", q.Name).
			Helpf("ask the cluster's administrator to set one: {} admits from every namespace")
		return
	}
	p.report(notSelected, "ClusterQueue %s admits only from namespaces with %s, and %s is not one",
		q.Name, metav1.FormatLabelSelector(q.Spec.NamespaceSelector), p.Namespace).
		Helpf("use another queue, or ask the cluster's administrator to label the namespace")
}

func (p *prediction) reportUncovered(requests []uncoveredRequest) {
	var names, covered []string
	for _, r := range requests {
		names = append(names, string(r.Name))
	}
	for _, group := range p.queue.Spec.ResourceGroups {
		for _, name := range group.CoveredResources {
			covered = append(covered, string(name))
		}
	}
	first := requests[0]
	finding := p.pass.Pods(first.set.PodSet).ReportAs(notCovered, first.set.RequestPath(first.Name),
		"it asks for %s, for which ClusterQueue %s has no quota at all", diag.List(names), p.queue.Name).
		Notef("it has quota for %s", diag.List(covered)).
		Helpf("remove the request, or ask the cluster's administrator to add quota for it")
	finding.Suggest(names[0], covered)
	if !p.config.ResourcesStated() {
		finding.Notef("this assumes that Kueue counts every resource: if not, set kueue.resources in the policy")
		if p.config.Unreadable != "" {
			p.assume(diag.KnownQuota, "%s, and it may exclude or transform %s", p.config.Unreadable, diag.List(names))
		}
	}
	for _, r := range requests {
		p.explainUncovered(finding, r.Name)
	}
	if !slices.ContainsFunc(requests, func(r uncoveredRequest) bool { return !p.queue.admittedWithoutQuota(r.Name) }) {
		p.assume(diag.KnownQuota, "the queue has admitted other Workloads that ask for %s, "+
			"so Kueue's configuration seems to exclude or transform it", diag.List(names))
	}
}

// admittedWithoutQuota reports whether a Workload that the queue has admitted asks for a resource and holds none.
func (q *clusterQueue) admittedWithoutQuota(name corev1.ResourceName) bool {
	return slices.ContainsFunc(q.admitted, func(w *admittedWorkload) bool {
		for fr := range w.usage {
			if fr.resource == name {
				return false
			}
		}
		return slices.ContainsFunc(w.Spec.PodSets, func(set api.PodSet) bool {
			cluster.DefaultRequests(&set.Template.Spec)
			return cluster.Requests(&corev1.Pod{Spec: set.Template.Spec}).Of(name) > 0
		})
	})
}

// reportAboveQuota explains why no flavor would do even in the emptied cluster.
func (p *prediction) reportAboveQuota(ever *assignment) {
	if ever.withoutTopology != nil {
		p.reportWithoutOneTopology(slices.Index(p.sets, ever.withoutTopology), ever)
		return
	}
	if len(ever.rejections) == 0 {
		p.report(brokenQueue, "ClusterQueue %s lists no flavor for what the pods ask for", p.queue.Name).
			Helpf(askAdministrator)
		return
	}
	suiting := slices.DeleteFunc(slices.Clone(ever.rejections), func(r rejection) bool { return r.mismatch != nil })
	if len(suiting) == 0 {
		p.reportNoFlavor(ever.rejections)
		return
	}
	// Of the flavors that suit, the one that comes closest tells the most.
	n := p.queue.node
	share := func(r rejection) float64 { return float64(n.PotentialAvailable(r.short)) / float64(r.asked) }
	closest := slices.MaxFunc(suiting, func(x, y rejection) int { return cmp.Compare(share(x), share(y)) })
	limit := cluster.Amount{Name: closest.short.resource, Value: n.PotentialAvailable(closest.short)}
	finding := p.report(aboveQuota, "%s, and ClusterQueue %s can never have more than %s in flavor %s",
		p.asks(closest, ever), p.queue.Name, limit.Text(), closest.flavor.Name)
	if own := n.Quota(closest.short).Subtree; limit.Value > own {
		finding.Notef("that is %s of its own and %s that it can borrow in cohort %s",
			closest.amountText(own), closest.amountText(limit.Value-own), p.queue.Spec.CohortName)
	}
	noteOtherFlavors(finding, ever.rejections, closest, func(r rejection) string {
		return "has at most " + r.amount(n.PotentialAvailable(r.short)).String()
	})
	p.noteAssumedResources(finding)
	p.suggestSmaller(finding, closest, limit)
	mayBorrowEnough := func(r rejection) bool { return r.asked <= n.Quota(r.short).Ceiling }
	if n.Parent != nil && slices.ContainsFunc(suiting, mayBorrowEnough) &&
		(!cluster.Known[api.ClusterQueue](p.Cluster, "") || !cluster.Known[api.Cohort](p.Cluster, "")) {
		unseen := p.assumption(diag.KnownQuota, "Cohorts or ClusterQueues that are not known may have more to lend")
		unseen.Help = "use --live or a snapshot, with the right to list both"
		p.pass.Assume(unseen)
	}
}

// suggestSmaller puts a finding on the number to change, and says to what.
func (p *prediction) suggestSmaller(finding *diag.Finding, closest rejection, limit cluster.Amount) {
	set := p.sets[closest.set]
	finding.Path = set.Locate(set.RequestPath(limit.Name).String())
	if shrunk, count := p.largestCount(closest.set); count > 0 {
		finding.Helpf("use at most %s", diag.Count(count, shrunk.role()+"pod"))
		if shrunk.CountPath != nil {
			finding.Path = shrunk.CountPath.String()
		}
	} else if limit.Value > 0 {
		finding.Helpf("ask for at most %s in all, or use a larger queue", limit)
	}
}

func (p *prediction) reportNoFlavor(rejections []rejection) {
	first := rejections[0]
	finding := p.report(noFlavor, "no flavor of ClusterQueue %s matches the %spods: %s %s",
		p.queue.Name, p.sets[first.set].role(), first.flavor.Name, first.why())
	finding.Path = p.sets[first.set].Locate(first.inPod)
	noteOtherFlavors(finding, rejections, first, nil)
}

// noteOtherFlavors says why the flavors besides the one in the message do not do either.
// The finding then rests on each part of the pod that rules a flavor out.
func noteOtherFlavors(finding *diag.Finding, rejections []rejection, told rejection, short func(rejection) string) {
	const maxNotes = 6
	for _, r := range rejections {
		if r.mismatch != nil && finding.Verdict.Blocks() {
			finding.Resting(r.restsOn)
		}
		switch {
		case r.flavor == told.flavor || len(finding.Notes) >= maxNotes:
		case r.mismatch != nil:
			finding.Notef("flavor %s %s", r.flavor.Name, r.why())
		default:
			finding.Notef("flavor %s %s, and Kueue never splits a pod set between flavors", r.flavor.Name, short(r))
		}
	}
}

// largestCount returns the most pods of one set with which both quota and nodes would do. It tries the set that
// was rejected, and then the others.
func (p *prediction) largestCount(rejected int) (*podSet, int32) {
	const maxSets = 8
	for step := range min(len(p.sets), maxSets) {
		i := (rejected + step) % len(p.sets)
		smaller, set := p.pendingWorkload, *p.sets[i]
		set.PodSet = new(*set.PodSet)
		smaller.sets = slices.Clone(p.sets)
		smaller.sets[i] = &set
		count := sort.Search(int(p.sets[i].Queued), func(n int) bool {
			set.Queued, set.minCount = int32(n)+1, int32(n)+1
			ever := smaller.admit(emptiedUsage())
			return !ever.admitted || !smaller.checksOn(ever).mayAddNodes() && smaller.place(ever).ProvedNever()
		})
		if layers, _ := kueuerules.SliceLayers(set.Template.Annotations); len(layers) > 0 {
			count -= count % int(layers[0].Size)
		}
		if count > 0 {
			return p.sets[i], int32(count)
		}
	}
	return nil, 0
}

// asks says what was rejected: "its 4 pods ask for 32 nvidia.com/gpu".
func (p *prediction) asks(r rejection, result *assignment) string {
	amount, count := cluster.Amount{Name: r.short.resource, Value: r.asked}, result.counts[r.set]
	switch role := p.sets[r.set].role(); {
	case amount.Name == corev1.ResourcePods:
		return "it has " + diag.Count(amount.Value, "pod")
	case r.shared:
		return fmt.Sprintf("its pods ask for %s together", amount)
	case count == 1:
		return fmt.Sprintf("its %spod asks for %s", role, amount)
	default:
		return fmt.Sprintf("its %d %spods ask for %s", count, role, amount)
	}
}

// role is Role, but for a set that is named after another pod of a pod group.
func (s *podSet) role() string {
	if s.OwnedByOther {
		return ""
	}
	return s.Role()
}

func (r rejection) amountText(value int64) string {
	return r.amount(value).Text()
}

func (r rejection) amount(value int64) cluster.Amount {
	return cluster.Amount{Name: r.short.resource, Value: value}
}

// onFlavors returns " on flavor a", or "" for pods that ask for nothing.
func onFlavors(result *assignment) string {
	switch names := result.flavorNames(); len(names) {
	case 0:
		return ""
	case 1:
		return " on flavor " + names[0]
	default:
		return " on flavors " + diag.List(names)
	}
}

// reportOnNodes passes on what placement found, with what the flavors have to do with it.
func (p *prediction) reportOnNodes(result *assignment, onNodes placement.Result) *diag.Finding {
	finding := placement.Report(p.pass, onNodes)
	if onNodes.Outcome == placement.Fits {
		return finding
	}
	for _, f := range result.distinctFlavors() {
		if len(f.Spec.NodeLabels) > 0 {
			finding.Notef("Kueue gives it flavor %s, which selects nodes with %s", f.Name, labels.Set(f.Spec.NodeLabels))
		}
		if f.hasTopology() {
			finding.Notef("the flavor's topology uses only nodes that have the labels %s", strings.Join(f.levels, ", "))
		}
	}
	if onNodes.Outcome != placement.Never {
		return finding
	}
	for i, set := range p.sets {
		if claims := dra.ExtendedClaims(p.Cluster.Unrecorded(), set.Requests); len(claims) > 0 &&
			slices.ContainsFunc(result.flavors[i], (*flavor).hasTopology) {
			finding.Notef("under a topology, Kueue counts no %s that a DRA driver offers", claims[0].Resource)
			break
		}
	}
	if result.admitted && p.checksOn(result).request.name == "" {
		finding.Notef("Kueue checks only quota, so it would admit the workload, " +
			"which would then hold the quota while its pods stay pending")
	}
	switch other := p.alternativeTo(result); {
	case other == nil:
	case other.selector == nil:
		finding.Notef("flavor %s could hold it, but no node selector makes Kueue choose that one", other.flavor)
	default:
		finding.Helpf("flavor %s could hold it: add the node selector %s", other.flavor, other.selector)
	}
	return finding
}
