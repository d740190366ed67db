package kueuequota

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/apis/gke"
	"github.com/willrun/willrun/internal/apis/provisioning"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/autoscaler"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// provisioningCheck is an admission check that makes a ProvisioningRequest.
type provisioningCheck struct {
	name string
	// config is nil where it is not known. The request is then taken to be for all pods, and to add nodes.
	config *provisioning.Config
}

func provisioningCheckOf(view *cluster.View, check *api.AdmissionCheck) provisioningCheck {
	found := provisioningCheck{name: check.Name}
	if reference := check.Spec.Parameters; reference != nil {
		found.config, _ = cluster.Get[provisioning.Config](view.Unrecorded(), "", reference.Name)
	}
	return found
}

func (c provisioningCheck) class() string {
	if c.config == nil {
		return ""
	}
	return c.config.Spec.ProvisioningClassName
}

// startsNewNodes reports whether the pods must still wait for nodes of their own, even where others have room.
func (c provisioningCheck) startsNewNodes(result *assignment) bool {
	return c.class() == provisioning.Queued && !slices.Contains(result.readyChecks, c.name)
}

// covers mirrors requiredPodSets, sigs.k8s.io/kueue@v0.19.2 pkg/controller/admissionchecks/provisioning.
func (c provisioningCheck) covers(set *podSet) bool {
	if c.config == nil || len(c.config.Spec.ManagedResources) == 0 {
		return true
	}
	for container := range workload.Containers(set.spec) {
		for _, name := range c.config.Spec.ManagedResources {
			_, requested := container.Resources.Requests[name]
			if _, limited := container.Resources.Limits[name]; requested || limited {
				return true
			}
		}
	}
	return false
}

// podSetsIn returns the first of each group of sets that the request has as one.
// Mirrors mergePodSets, of the same package.
func (c provisioningCheck) podSetsIn(sets []*podSet) (merged []*podSet) {
	for _, set := range sets {
		if c.covers(set) && !slices.ContainsFunc(merged, func(other *podSet) bool { return c.merges(set, other) }) {
			merged = append(merged, set)
		}
	}
	return merged
}

// merges goes by what the author wrote. What an operator adds to a template can only keep more sets apart.
func (c provisioningCheck) merges(a, b *podSet) bool {
	same := equality.Semantic.DeepEqual
	sameRequests := func(x, y corev1.Container) bool { return same(x.Resources.Requests, y.Resources.Requests) }
	switch api.ProvisioningRequestConfigPodSetMergePolicy(c.config.Spec.PodSetMergePolicy) {
	case api.IdenticalPodTemplates:
		return same(a.Template.Spec, b.Template.Spec) || a.Partial || b.Partial
	case api.IdenticalWorkloadSchedulingRequirements:
		x, y := a.spec, b.spec
		return slices.EqualFunc(x.Containers, y.Containers, sameRequests) &&
			slices.EqualFunc(x.InitContainers, y.InitContainers, sameRequests) && same(x.Resources, y.Resources) &&
			same(x.NodeSelector, y.NodeSelector) && same(x.Tolerations, y.Tolerations) && same(x.Affinity, y.Affinity) &&
			same(x.ResourceClaims, y.ResourceClaims)
	}
	return false
}

// applyChecks says what becomes of a set's pods that no node has room for. Kueue makes none before it has found nodes
// in a topology, unless a ProvisioningRequest comes first (podSetTopologyRequest, pkg/scheduler/flavorassigner).
func (w *pendingWorkload) applyChecks(demand *placement.Demand, set *podSet, result *assignment) {
	checks := w.checksOn(result)
	covered := checks.request.name != "" && checks.request.covers(set)
	switch class := checks.request.class(); {
	case covered && class == provisioning.Queued:
		workload.Tolerate(&demand.Pod.Spec, gke.QueuedLabel)
		workload.Tolerate(&demand.Pod.Spec, gke.FlexStartLabel)
	case checks.mayAddNodes():
	case covered && class == provisioning.CheckCapacity:
		demand.NoNewNodes = "the admission check " + checks.request.name + " only checks capacity, so no node is added for it"
	case demand.Preassigned:
		demand.NoNewNodes = "Kueue's topology counts only the nodes that exist, and no ProvisioningRequest asks for more"
	}
}

// nodesDecide reports whether what placement finds is the answer. A check may get nodes that it does not see, though
// not beyond what the cluster's own autoscaler is proved to have.
func (w *pendingWorkload) nodesDecide(checks admissionChecks, onNodes placement.Result) bool {
	class := checks.request.class()
	return !checks.mayAddNodes() || onNodes.ProvedNever() && checks.multiKueue == "" && len(checks.unknown) == 0 &&
		(class == provisioning.Queued || class == provisioning.AtomicScaleUp) &&
		autoscaler.GrowthOf(w.Cluster, w.Policy).MayAddNodes()
}

// lastMinorWithOnePodSet is the last release of GKE that is known to refuse a queued request with several pod sets.
// Its autoscaler has since gained them, behind a switch that only Google sees (feature_guard_reconciler.go, 7d25050).
const lastMinorWithOnePodSet = 35

// reportTooManyPodSets reports whether the request of an assignment would fail for its number of pod sets.
func (p *prediction) reportTooManyPodSets(result *assignment) bool {
	check := p.checksOn(result).request
	if check.class() != provisioning.Queued || p.workload.QueueMode == workload.QueuedAsPods {
		return false
	}
	sets := check.podSetsIn(p.sets)
	if len(sets) < 2 {
		return false
	}
	var names []string
	for _, set := range sets {
		names = append(names, set.Name)
	}
	p.report(tooManyPodSets,
		"the admission check %s would ask GKE for %d pod sets (%s), and queued provisioning takes one",
		check.name, len(sets), diag.List(names)).
		Helpf("let only one pod set use the managedResources of ProvisioningRequestConfig %s, "+
			"or make the sets alike and set its podSetMergePolicy", check.config.Name)
	if minor := p.Cluster.Minor; minor == 0 || minor > lastMinorWithOnePodSet {
		p.assume(diag.RunsHere, "releases of GKE after 1.%d may take several pod sets", lastMinorWithOnePodSet)
	}
	if p.hasFlavorWithout(check.name, result) {
		p.assume(diag.RunsHere, "Kueue may give it a flavor that does not need the check %s", check.name)
	}
	return true
}

// hasFlavorWithout reports whether the queue could also admit the workload on flavors that do not need a check.
func (w *pendingWorkload) hasFlavorWithout(check string, failed *assignment) bool {
	trial := *w
	for _, trial.pinned = range w.flavors {
		other := trial.admit(emptiedUsage())
		if other.admitted && !other.sameAs(failed) && w.checksOn(other).request.name != check {
			return true
		}
	}
	return false
}

// reportProvisioning says that the pods wait for the nodes of a ProvisioningRequest.
func (p *prediction) reportProvisioning(check provisioningCheck, onNodes placement.Result) {
	if check.class() == provisioning.Queued {
		p.report(held, "the admission check %s queues a request for new nodes, which GKE starts once it has them all",
			check.name)
	} else {
		p.report(held, "it waits for the admission check %s, which asks the autoscaler for new nodes", check.name)
	}
	if onNodes.Outcome == placement.NeedsScaleUp && check.class() != provisioning.Queued {
		placement.Report(p.pass, onNodes)
	}
}

// assumeConfigKnown doubts a prediction where the settings of a check could not be read.
func (p *prediction) assumeConfigKnown(check provisioningCheck) {
	if check.name != "" && check.config == nil && p.Cluster.Hidden(kinds.For[provisioning.Config](), "") {
		p.assume(diag.Starts, "the ProvisioningRequestConfig of the admission check %s is not known", check.name)
	}
}

// noteRequests says how the latest ProvisioningRequest of a Workload stands.
func (p *prediction) noteRequests(finding *diag.Finding, w *api.Workload) {
	var latest *provisioning.Request
	for request := range cluster.List[provisioning.Request](p.Cluster.Unrecorded(), w.Namespace) {
		owns := func(owner metav1.OwnerReference) bool { return owner.Kind == "Workload" && owner.Name == w.Name }
		if slices.ContainsFunc(request.OwnerReferences, owns) &&
			(latest == nil || !request.CreationTimestamp.Before(&latest.CreationTimestamp)) {
			latest = request
		}
	}
	if latest == nil {
		return
	}
	finding.Message += ": " + latest.Describe()
	if outcome := latest.Outcome().Type; outcome == provisioning.Failed || outcome == provisioning.BookingExpired {
		finding.Notef("Kueue makes a new request as often as its retryStrategy allows, and then deactivates the workload")
	}
}
