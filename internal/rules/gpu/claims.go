package gpu

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/dra"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

var missingDeviceClaim = &rules.Rule{
	Name: "missing-device-claim", Severity: diag.Error, Verdict: diag.Never,
	Doc: "The pods name a ResourceClaim or ResourceClaimTemplate that does not exist, " +
		"or one whose DeviceClass does not. They stay pending.",
	Example: "resourceClaims:\n  - name: gpu\n    resourceClaimTemplateName: one-gpu",
	CheckPods: func(p *rules.PodPass) {
		// Only a cluster can prove a claim missing, and only a pod set that the job needs can hold it up.
		if !p.Cluster.HasCluster() || p.Workload.ManagedExternally() || p.Set.Needed == 0 {
			return
		}
		for i, claim := range p.Set.Pod.Spec.ResourceClaims {
			if isGenerated(p, claim) {
				continue
			}
			spec, at := claimSpec(p, claim, specPath.Child("resourceClaims").Index(i))
			if spec == nil {
				continue
			}
			for _, request := range spec.Devices.Requests {
				checkDeviceClasses(p, at, request)
			}
		}
	},
}

// claimSpec returns what a pod's claim asks for and where it is named, or reports that it does not exist.
func claimSpec(
	p *rules.PodPass, claim corev1.PodResourceClaim, at *field.Path,
) (*resourcev1.ResourceClaimSpec, *field.Path) {
	if name := claim.ResourceClaimName; name != nil {
		at = at.Child("resourceClaimName")
		found := rules.LookUp[resourcev1.ResourceClaim](p, at, *name)
		if found != nil && found.Status.Allocation == nil {
			return &found.Spec, at
		}
	} else if name := claim.ResourceClaimTemplateName; name != nil &&
		!dra.MadeByComputeDomain(p.Cluster, p.Namespace, *name) {
		at = at.Child("resourceClaimTemplateName")
		found := rules.LookUp[resourcev1.ResourceClaimTemplate](p, at, *name)
		if found != nil {
			return &found.Spec.Spec, at
		}
	}
	return nil, nil
}

// isGenerated reports whether a stored pod has its claim already, and so needs the template no more.
func isGenerated(p *rules.PodPass, claim corev1.PodResourceClaim) bool {
	pod, stored := p.Old.(*corev1.Pod)
	isIts := func(status corev1.PodResourceClaimStatus) bool { return status.Name == claim.Name }
	return stored && slices.ContainsFunc(pod.Status.ResourceClaimStatuses, isIts)
}

// checkDeviceClasses reports a class that is missing. The scheduler needs that of every alternative.
func checkDeviceClasses(p *rules.PodPass, at *field.Path, request resourcev1.DeviceRequest) {
	for _, alternative := range dra.Alternatives(&request) {
		wanted := alternative.DeviceClassName
		if _, presence := cluster.Get[resourcev1.DeviceClass](p.Cluster, "", wanted); presence != cluster.Absent {
			continue
		}
		names := cluster.Names[resourcev1.DeviceClass](p.Cluster, "")
		finding := p.Report(at, "the claim asks for the DeviceClass %q, which the cluster does not have", wanted).
			Notef("the cluster has %s", diag.List(names)).
			Helpf("have the device's DRA driver installed, which brings its class").Suggest(wanted, names)
		if len(request.FirstAvailable) > 1 {
			finding.Notef("the scheduler needs the class of every alternative, even where another one fits")
		}
		return
	}
}

var claimWithoutScheduler = &rules.Rule{
	Name: "device-claim-with-node-name", Severity: diag.Error, Verdict: diag.Never,
	Doc: "The pods name their node, so they never meet the scheduler, which alone allocates DRA claims. " +
		"They stay in ContainerCreating.",
	Example: "nodeName: gpu-1\nresourceClaims:\n  - name: gpu\n    resourceClaimTemplateName: one-gpu",
	CheckPods: func(p *rules.PodPass) {
		spec := &p.Set.Pod.Spec
		_, stored := p.Old.(*corev1.Pod)
		if spec.NodeName == "" || stored || !p.Cluster.HasCluster() || p.Workload.ManagedExternally() || p.Set.Needed == 0 {
			return
		}
		// Another pod may allocate a shared claim.
		for _, claim := range dra.ClaimsOf(p.Cluster, p.Namespace, spec) {
			if claim.Spec == nil || claim.Shared != nil && claim.Shared.Status.Allocation != nil {
				continue
			}
			if claim.Shared != nil {
				p.Assume(diag.Assumption{
					Reason:  "the pods name their node, so they start only once another pod has " + claim.String() + " allocated",
					Weakens: diag.Starts, NoteRule: deviceClaimNotEvaluated.Name,
				})
				continue
			}
			p.Report(specPath.Child("nodeName"), "a pod that names its node is never scheduled, so nothing allocates %s", claim).
				Helpf("select the node with the label %s instead", corev1.LabelHostname)
			return
		}
	},
}

var deviceClaimNotEvaluated = &rules.Rule{
	Name: "device-claim-not-evaluated", Severity: diag.Note, Verdict: diag.Unknown,
	Doc: "The pods get devices through a DRA claim that could not be evaluated in full, " +
		"as when the cluster shows no ResourceSlices, or a selector fails on some devices. The note says why.",
	Example: "resourceClaims:\n  - name: gpu\n    resourceClaimTemplateName: one-gpu",
}
