package gpu

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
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
	} else if name := claim.ResourceClaimTemplateName; name != nil && !madeByComputeDomain(p, *name) {
		at = at.Child("resourceClaimTemplateName")
		found := rules.LookUp[resourcev1.ResourceClaimTemplate](p, at, *name)
		if found != nil {
			return &found.Spec.Spec, at
		}
	}
	return nil, nil
}

func madeByComputeDomain(p *rules.PodPass, template string) bool {
	for domain := range cluster.List[nvidia.ComputeDomain](p.Cluster, p.Namespace) {
		if domain.Spec.Channel.ResourceClaimTemplate.Name == template {
			return true
		}
	}
	return false
}

// checkDeviceClasses reports a request none of whose alternatives has a class.
func checkDeviceClasses(p *rules.PodPass, at *field.Path, request resourcev1.DeviceRequest) {
	var wanted []string
	if request.Exactly != nil {
		wanted = append(wanted, request.Exactly.DeviceClassName)
	}
	for _, alternative := range request.FirstAvailable {
		wanted = append(wanted, alternative.DeviceClassName)
	}
	mayExist := func(name string) bool {
		_, presence := cluster.Get[resourcev1.DeviceClass](p.Cluster, "", name)
		return presence != cluster.Absent
	}
	if len(wanted) > 0 && !slices.ContainsFunc(wanted, mayExist) {
		names := cluster.Names[resourcev1.DeviceClass](p.Cluster, "")
		p.Report(at, "the claim asks for the DeviceClass %q, which the cluster does not have", wanted[0]).
			Notef("the cluster has %s", diag.List(names)).
			Helpf("have the device's DRA driver installed, which brings its class").Suggest(wanted[0], names)
	}
}

var deviceClaimNotEvaluated = &rules.Rule{
	Name: "device-claim-not-evaluated", Severity: diag.Note, Verdict: diag.Unknown,
	Doc: "The pods get devices through a DRA claim. " +
		"Its selectors and counts decide where they fit, and willrun does not evaluate those.",
	Example: "resourceClaims:\n  - name: gpu\n    resourceClaimTemplateName: one-gpu",
}
