package kueuequota

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// ControllerName marks the AdmissionChecks that willrun's manager answers.
const ControllerName = "willrun.dev/preflight"

// checks are the names of the admission checks on an assignment, by what they do. Ours decides as we do, and is left out.
type checks struct {
	multiKueue, provisioning string
	// others are answered by controllers that we know nothing of, and unread ones could be anything.
	others, unread []string
}

// addNodes reports whether the pods might get nodes that the cluster does not have now.
func (c checks) addNodes() bool {
	return c.multiKueue != "" || c.provisioning != "" || len(c.unread) > 0
}

func (a *applicant) checksOn(result *assignment) (c checks) {
	if a.queue == nil || a.queue.Spec.AdmissionChecksStrategy == nil {
		return c
	}
	var flavors []api.ResourceFlavorReference
	for _, f := range result.distinctFlavors() {
		flavors = append(flavors, api.ResourceFlavorReference(f.Name))
	}
	for _, name := range admission.ChecksForFlavors(a.queue.ClusterQueue, flavors) {
		switch check, _ := cluster.Get[api.AdmissionCheck](a.Cluster, "", string(name)); {
		case check == nil:
			c.unread = append(c.unread, string(name))
		case check.Spec.ControllerName == api.MultiKueueControllerName:
			c.multiKueue = check.Name
		case check.Spec.ControllerName == api.ProvisioningRequestControllerName:
			c.provisioning = check.Name
		case check.Spec.ControllerName != ControllerName:
			c.others = append(c.others, check.Name)
		}
	}
	return c
}

func (result *assignment) distinctFlavors() (distinct []*flavor) {
	for _, f := range slices.Concat(result.flavors...) {
		if !slices.ContainsFunc(distinct, func(other *flavor) bool { return other.Name == f.Name }) {
			distinct = append(distinct, f)
		}
	}
	return distinct
}

// inactiveCheck returns a check of the queue that its controller has not taken up, or "". One stops the whole queue.
func (q *queue) inactiveCheck(view *cluster.View) string {
	if q.Spec.AdmissionChecksStrategy == nil {
		return ""
	}
	for _, rule := range q.Spec.AdmissionChecksStrategy.AdmissionChecks {
		check, ok := view.Stored(kinds.For[api.AdmissionCheck](), "", string(rule.Name)).(*api.AdmissionCheck)
		// One written by hand has neither a status nor a creation time.
		if ok && !meta.IsStatusConditionTrue(check.Status.Conditions, api.AdmissionCheckActive) &&
			(len(check.Status.Conditions) > 0 || !check.CreationTimestamp.IsZero()) {
			return check.Name
		}
	}
	return ""
}
