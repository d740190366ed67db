// Package provisioning checks the pods that name a ProvisioningRequest.
package provisioning

import (
	api "github.com/willrun/willrun/internal/apis/provisioning"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// Rules lists the rules of this package.
var Rules = []*rules.Rule{requestEnded, requestWaits}

var requestEnded = &rules.Rule{
	Name: "provisioning-request-ended", Severity: diag.Warning, Verdict: diag.Unknown,
	Doc: "The pods take the nodes of a ProvisioningRequest that has failed, or whose booking is over. " +
		"The autoscaler adds no node for such pods.",
	Example: "annotations:\n  autoscaling.x-k8s.io/consume-provisioning-request: train  # its condition Failed is true",
	CheckPods: func(p *rules.PodPass) {
		request := requestOf(p)
		if request == nil {
			return
		}
		if outcome := request.Outcome().Type; outcome != "" && outcome != api.Provisioned {
			p.Report(workload.AnnotationPath(api.ConsumeAnnotation), "%s, and no other node is added for its pods",
				request.Describe()).Helpf("make a new request, and name that one")
		}
	},
}

var requestWaits = &rules.Rule{
	Name: "provisioning-request-waits", Severity: diag.Note, Verdict: diag.Waits,
	Doc:     "The pods take the nodes of a queued ProvisioningRequest, which GKE has not started yet.",
	Example: "annotations:\n  autoscaling.x-k8s.io/consume-provisioning-request: train  # accepted, and not provisioned",
	CheckPods: func(p *rules.PodPass) {
		request := requestOf(p)
		if request != nil && request.Spec.ProvisioningClassName == api.Queued && request.Outcome().Type == "" {
			p.Report(workload.AnnotationPath(api.ConsumeAnnotation), "%s", request.Describe())
		}
	},
}

// requestOf returns the request of pods that have no node yet, or nil.
func requestOf(p *rules.PodPass) *api.Request {
	name := api.ConsumedBy(p.Set.Pod.Annotations)
	if name == "" || p.Set.Pod.Spec.NodeName != "" {
		return nil
	}
	request, _ := cluster.Get[api.Request](p.Cluster, p.Namespace, name)
	return request
}
