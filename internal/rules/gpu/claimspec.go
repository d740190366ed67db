package gpu

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/dra"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// invalidDeviceClaim mirrors validateDeviceClaim, k8s.io/kubernetes@v1.36.3 pkg/apis/resource/validation,
// for the fields that decide which devices a claim gets.
var invalidDeviceClaim = &rules.Rule{
	Name: "invalid-device-claim", Severity: diag.Error,
	Doc: "The API server refuses this ResourceClaim, ResourceClaimTemplate or DeviceClass: a selector does not compile, " +
		"a request or constraint is malformed, or the namespace does not allow admin access.",
	Example: "selectors:\n- cel:\n    expression: device.capacity['gpu.nvidia.com'].memory >= quantity('80Gi')",
	Check: func(p *rules.Pass) {
		switch object := p.Object.(type) {
		case *resourcev1.DeviceClass:
			checkDeviceSelectors(p, field.NewPath("spec"), object.Spec.Selectors)
		case *resourcev1.ResourceClaim:
			checkDeviceClaim(p, field.NewPath("spec", "devices"), &object.Spec.Devices)
		case *resourcev1.ResourceClaimTemplate:
			checkDeviceClaim(p, field.NewPath("spec", "spec", "devices"), &object.Spec.Spec.Devices)
		}
	},
}

func checkDeviceClaim(p *rules.Pass, at *field.Path, claim *resourcev1.DeviceClaim) {
	var names []string
	for i := range claim.Requests {
		request, at := &claim.Requests[i], at.Child("requests").Index(i)
		names = checkRequestName(p, at, "", request.Name, names)
		if (request.Exactly != nil) == (len(request.FirstAvailable) > 0) {
			p.Report(at, "a request must have either exactly or firstAvailable")
			continue
		}
		if len(request.FirstAvailable) > resourcev1.FirstAvailableDeviceRequestMaxSize {
			p.Report(at.Child("firstAvailable"), "a request can have at most %d alternatives",
				resourcev1.FirstAvailableDeviceRequestMaxSize)
		}
		for j, alternative := range dra.Alternatives(request) {
			switch {
			case request.Exactly == nil:
				at := at.Child("firstAvailable").Index(j)
				names = checkRequestName(p, at, request.Name+"/", request.FirstAvailable[j].Name, names)
				checkDeviceRequest(p, at, &alternative)
			case p.Kind.Version == "v1beta1":
				checkDeviceRequest(p, at, &alternative)
			default:
				checkDeviceRequest(p, at.Child("exactly"), &alternative)
			}
		}
	}
	for i, constraint := range claim.Constraints {
		checkDeviceConstraint(p, at.Child("constraints").Index(i), constraint, names)
	}
}

// checkRequestName returns the names so far, with this one.
func checkRequestName(p *rules.Pass, at *field.Path, prefix, name string, names []string) []string {
	if len(validation.IsDNS1123Label(name)) > 0 {
		p.Report(at.Child("name"), "a request needs a name of lowercase letters, digits and dashes, not %q", name)
	} else if slices.Contains(names, prefix+name) {
		p.Report(at.Child("name"), "two requests are named %q", name)
	}
	return append(names, prefix+name)
}

func checkDeviceRequest(p *rules.Pass, at *field.Path, request *resourcev1.ExactDeviceRequest) {
	if request.DeviceClassName == "" {
		p.Report(at.Child("deviceClassName"), "a request must name a DeviceClass")
	}
	switch mode := request.AllocationMode; {
	case mode == resourcev1.DeviceAllocationModeAll && request.Count != 0:
		p.Report(at.Child("count"), "a request for all devices cannot have a count")
	case mode != "" && mode != resourcev1.DeviceAllocationModeAll && mode != resourcev1.DeviceAllocationModeExactCount:
		p.Report(at.Child("allocationMode"), "allocationMode must be ExactCount or All, not %q", mode)
	case request.Count < 0:
		p.Report(at.Child("count"), "count must be above zero")
	}
	checkDeviceSelectors(p, at, request.Selectors)
	if !ptr.Deref(request.AdminAccess, false) || p.Old != nil {
		return
	}
	// Older versions drop the field, or know the label by another name.
	const adminAccessSince, label = 34, resourcev1.DRAAdminNamespaceLabelKey
	namespace, _ := cluster.Get[corev1.Namespace](p.Cluster, "", p.Namespace)
	if namespace != nil && namespace.Labels[label] != "true" && p.Cluster.Minor >= adminAccessSince {
		p.Report(at.Child("adminAccess"), "admin access needs the label %s: \"true\" on namespace %s", label, p.Namespace).
			Resting(diag.SecurityFields | diag.IsNew)
	}
}

func checkDeviceSelectors(p *rules.Pass, at *field.Path, selectors []resourcev1.DeviceSelector) {
	for i, selector := range selectors {
		at := at.Child("selectors").Index(i).Child("cel")
		if selector.CEL == nil {
			p.Report(at, "a selector must have a CEL expression")
			continue
		}
		reason := dra.ValidateSelector(selector.CEL.Expression)
		if reason == "" {
			continue
		}
		finding := p.Report(at.Child("expression"), "the selector %s", reason)
		if strings.Contains(reason, "overload") && strings.Contains(reason, "Quantity") {
			finding.Helpf("compare quantities with a method: x.compareTo(quantity('80Gi')) >= 0")
		}
	}
}

func checkDeviceConstraint(p *rules.Pass, at *field.Path, constraint resourcev1.DeviceConstraint, requests []string) {
	for i, name := range constraint.Requests {
		if !slices.Contains(requests, name) {
			p.Report(at.Child("requests").Index(i), "the claim has no request %q", name).Suggest(name, requests)
		}
	}
	if name := constraint.MatchAttribute; name != nil && !strings.Contains(string(*name), "/") {
		p.Report(at.Child("matchAttribute"), "the attribute %q needs its domain", *name).
			Helpf("put the driver's name before it, as in gpu.nvidia.com/%s", *name)
	}
	if constraint.MatchAttribute == nil && constraint.DistinctAttribute == nil {
		p.Report(at, "a constraint must have matchAttribute or distinctAttribute")
	}
}
