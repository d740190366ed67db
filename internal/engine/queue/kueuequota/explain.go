package kueuequota

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
)

const askAdministrator = "ask the cluster's administrator to repair the queue, or use another"

func (j *judgement) reportNoLocalQueue(name string) {
	here := cluster.Names[api.LocalQueue](j.Cluster, j.Namespace)
	finding := j.report(noQueue, "namespace %s has no LocalQueue %q", j.Namespace, name).Notef("its LocalQueues: %s", diag.List(here))
	if len(here) == 1 {
		finding.Helpf("use %s", here[0])
	}
	finding.Suggest(name, here)
	for local := range cluster.List[api.LocalQueue](j.Cluster, "") {
		switch {
		case local.Name == name && !j.pass.Private:
			finding.Notef("namespace %s has one of that name, but a job can only use those of its own", local.Namespace)
		case local.Namespace == j.Namespace && string(local.Spec.ClusterQueue) == name:
			finding.Helpf("that is a ClusterQueue; name its LocalQueue, %s", local.Name)
		default:
			continue
		}
		return
	}
}

func (j *judgement) reportNotSelected(q *api.ClusterQueue) {
	if q.Spec.NamespaceSelector == nil {
		j.report(notSelected, "ClusterQueue %s has no namespaceSelector, so it admits nothing from any namespace", q.Name).
			Helpf("ask the cluster's administrator to give it one; {} admits from all")
		return
	}
	j.report(notSelected, "ClusterQueue %s admits only from namespaces with %s, and %s is not one",
		q.Name, metav1.FormatLabelSelector(q.Spec.NamespaceSelector), j.Namespace).
		Helpf("use another queue, or ask the cluster's administrator to label the namespace")
}

func (j *judgement) reportUncovered(requests []request) {
	var names, covered []string
	for _, r := range requests {
		names = append(names, string(r.Name))
	}
	for _, group := range j.queue.Spec.ResourceGroups {
		for _, name := range group.CoveredResources {
			covered = append(covered, string(name))
		}
	}
	first := requests[0]
	finding := j.pass.Pods(first.set.PodSet).ReportAs(notCovered, first.set.RequestPath(first.Name),
		"the pods ask for %s, for which ClusterQueue %s has no quota at all", diag.List(names), j.queue.Name).
		Notef("it covers %s", diag.List(covered)).
		Notef("Kueue is taken to charge for every request: the policy can say otherwise in kueue.resources").
		Helpf("drop the request, or ask the cluster's administrator to cover it").Suggest(names[0], covered)
	for class := range cluster.List[resourcev1.DeviceClass](j.Cluster, "") {
		if backed := class.Spec.ExtendedResourceName; backed != nil && slices.Contains(names, *backed) {
			j.doubt(finding, "Kueue may charge the devices of DeviceClass "+class.Name+" under another name")
			return
		}
	}
}

// reportAboveQuota explains why no flavor would do even in the emptied cluster.
func (j *judgement) reportAboveQuota(ever *assignment) {
	if len(ever.refusals) == 0 {
		j.report(brokenQueue, "ClusterQueue %s lists no flavor for what the pods ask for", j.queue.Name).Helpf(askAdministrator)
		return
	}
	// Of the flavors that suit, the one that comes closest tells the most.
	suiting := slices.DeleteFunc(slices.Clone(ever.refusals), func(r refusal) bool { return r.mismatch != nil })
	if len(suiting) == 0 {
		j.reportNoFlavor(ever.refusals)
		return
	}
	n := j.queue.node
	closest := slices.MaxFunc(suiting, func(x, y refusal) int {
		return cmp.Compare(float64(n.most(x.slot))/float64(x.asked), float64(n.most(y.slot))/float64(y.asked))
	})
	set, most := j.sets[closest.set], cluster.Amount{Name: closest.slot.resource, Value: n.most(closest.slot)}
	finding := j.report(aboveQuota, "%s, and ClusterQueue %s can never have more than %s of flavor %s",
		j.asks(closest, ever), j.queue.Name, most.Text(), closest.flavor.Name)
	if own := n.share(closest.slot).total; most.Value > own {
		finding.Notef("that is %s of its own and %s that it can borrow in cohort %s",
			amountText(closest.slot, own), amountText(closest.slot, most.Value-own), j.queue.Spec.CohortName)
	}
	j.noteOtherFlavors(finding, ever.refusals, closest, func(r refusal) string { return "has at most " + amountText(r.slot, n.most(r.slot)) })

	finding.Path = set.Locate(set.RequestPath(most.Name).String())
	if shrunk, count := j.largestShape(closest.set); count > 0 {
		finding.Helpf("use at most %s", diag.Count(count, shrunk.role()+"pod"))
		if shrunk.CountPath != nil {
			finding.Path = shrunk.CountPath.String()
		}
	} else if most.Value > 0 {
		finding.Helpf("ask for at most %s in all, or use a larger queue", most)
	}

	complete := cluster.RequireKnown[api.ClusterQueue](j.Cluster, "") && (n.parent == nil || cluster.RequireKnown[api.Cohort](j.Cluster, ""))
	if n.parent != nil && !complete && slices.ContainsFunc(suiting, func(r refusal) bool { return r.asked <= n.share(r.slot).ceiling }) {
		j.doubt(finding, "Cohorts or ClusterQueues that are not known may have more to lend")
	}
}

func (j *judgement) reportNoFlavor(refusals []refusal) {
	first := refusals[0]
	finding := j.report(noFlavor, "no flavor of ClusterQueue %s suits the %spods: %s %s",
		j.queue.Name, j.sets[first.set].role(), first.flavor.Name, first.why())
	finding.Path = j.sets[first.set].Locate(first.inPod)
	j.noteOtherFlavors(finding, refusals, first, nil)
}

func (j *judgement) noteOtherFlavors(finding *diag.Finding, refusals []refusal, told refusal, short func(refusal) string) {
	const mostNotes = 6
	for _, r := range refusals {
		switch {
		case r.flavor == told.flavor || len(finding.Notes) >= mostNotes:
		case r.mismatch != nil:
			finding.Notef("flavor %s %s", r.flavor.Name, r.why())
		default:
			finding.Notef("flavor %s %s %s, and a pod set is never split over flavors", r.flavor.Name, short(r), r.slot.resource)
		}
	}
}

// largestShape returns the most pods of one set with which both quota and nodes would do. It tries the set that
// was refused, and then the others.
func (j *judgement) largestShape(refused int) (*podSet, int32) {
	const mostSets = 8
	for step := range min(len(j.sets), mostSets) {
		i := (refused + step) % len(j.sets)
		smaller, set := j.applicant, *j.sets[i]
		set.PodSet, smaller.sets = ptr.To(*set.PodSet), slices.Clone(j.sets)
		smaller.sets[i] = &set
		count := sort.Search(int(j.sets[i].Queued), func(n int) bool {
			set.Queued, set.least = int32(n)+1, int32(n)+1
			ever := smaller.admit(emptiedBooks())
			return !ever.admitted || !smaller.checksOn(ever).addNodes() && smaller.place(ever).Outcome == placement.Never
		})
		if count > 0 {
			return j.sets[i], int32(count)
		}
	}
	return nil, 0
}

// asks says what was refused: "its 4 pods ask for 32 nvidia.com/gpu".
func (j *judgement) asks(r refusal, result *assignment) string {
	amount, count := cluster.Amount{Name: r.slot.resource, Value: r.asked}, result.counts[r.set]
	switch role := j.sets[r.set].role(); {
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

// role returns the set's name with a space after it, or "" where that would say nothing.
func (s *podSet) role() string {
	if s.Name == string(api.DefaultPodSetName) || s.OwnedByOther {
		return ""
	}
	return s.Name + " "
}

func amountText(s slot, value int64) string {
	return cluster.Amount{Name: s.resource, Value: value}.Text()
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
func (j *judgement) reportOnNodes(result *assignment, onNodes placement.Result) *diag.Finding {
	finding := placement.Report(j.pass, onNodes)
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
	if !onNodes.NoNodeNow || onNodes.Outcome < placement.Unsure {
		return finding
	}
	if result.admitted {
		finding.Notef("Kueue looks at quota alone, so it would admit the pods, and they would hold the quota while they stay pending")
	}
	j.suggestFlavor(finding, result)
	return finding
}

func (j *judgement) suggestFlavor(finding *diag.Finding, failed *assignment) {
	switch other := j.alternative(failed); {
	case other == nil:
	case other.Selector == nil:
		finding.Notef("flavor %s could hold it, but no node selector makes Kueue choose that one", other.Flavor)
	default:
		finding.Helpf("flavor %s could hold it: add the node selector %s", other.Flavor, labels.Set(other.Selector))
	}
}
