package kueuequota

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/apis/provisioning"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// ControllerName marks the AdmissionChecks that willrun's manager answers.
const ControllerName = "willrun.dev/preflight"

// admissionChecks are the names of those on an assignment, by what they do. Ours decides as we do, and is left out.
type admissionChecks struct {
	// provisioning is the name of request, if that may add nodes for the workload.
	multiKueue, provisioning string
	request                  provisioningCheck
	// others are answered by controllers that we know nothing of, and unknown ones could not be read.
	others, unknown []string
}

// decidingOnNodes returns a check by which the pods might get nodes that the cluster does not have now, or "".
func (c admissionChecks) decidingOnNodes() string {
	return cmp.Or(c.multiKueue, c.provisioning, cmp.Or(c.unknown...))
}

func (c admissionChecks) mayAddNodes() bool { return c.decidingOnNodes() != "" }

func (w *pendingWorkload) checksOn(result *assignment) (c admissionChecks) {
	if w.queue == nil || w.queue.Spec.AdmissionChecksStrategy == nil {
		return c
	}
	var flavors []api.ResourceFlavorReference
	for _, f := range result.distinctFlavors() {
		flavors = append(flavors, f.reference())
	}
	for _, name := range admission.ChecksForFlavors(w.queue.ClusterQueue, flavors) {
		switch check, _ := cluster.Get[api.AdmissionCheck](w.Cluster, "", string(name)); {
		case check == nil:
			c.unknown = append(c.unknown, string(name))
		case check.Spec.ControllerName == api.MultiKueueControllerName:
			c.multiKueue = check.Name
		case check.Spec.ControllerName == api.ProvisioningRequestControllerName:
			request := provisioningCheckOf(w.Cluster, check)
			// A check that covers none of the pod sets passes at once.
			if c.provisioning == "" && slices.ContainsFunc(w.sets, request.covers) {
				if c.request = request; request.class() != provisioning.CheckCapacity {
					c.provisioning = check.Name
				}
			}
		case check.Spec.ControllerName != ControllerName:
			c.others = append(c.others, check.Name)
		}
	}
	return c
}

// inactiveCheck returns a check of the queue that its controller has not taken up, or "". One stops the whole queue.
func (q *clusterQueue) inactiveCheck(view *cluster.View) string {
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
