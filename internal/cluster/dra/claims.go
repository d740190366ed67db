package dra

import (
	"cmp"
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// Claim is one of a pod's claims, or the one that the scheduler makes for an extended resource.
type Claim struct {
	// Index is its place in the pod's resourceClaims, and Name the template or ResourceClaim that is named there.
	Index int
	Name  string
	// Resource is set, in place of those, for an extended resource.
	Resource corev1.ResourceName
	// Shared is the ResourceClaim that all pods name. It is nil where each pod gets its own.
	Shared *resourcev1.ResourceClaim
	// Spec has the API server's defaults. It is nil when the template or claim is missing, or not known.
	Spec *resourcev1.ResourceClaimSpec

	// stored is set when the cluster has the template or claim already.
	stored   bool
	requests []*request
}

// Path returns where a pod names the claim. It is nil for an extended resource.
func (c *Claim) Path() *field.Path {
	at := field.NewPath("spec", "resourceClaims").Index(c.Index)
	switch {
	case c.Resource != "":
		return nil
	case c.Shared != nil:
		return at.Child("resourceClaimName")
	}
	return at.Child("resourceClaimTemplateName")
}

// String is how messages call the claim.
func (c *Claim) String() string {
	if c.Resource != "" {
		return string(c.Resource)
	}
	return "the claim " + c.Name
}

// ClaimsOf looks up the claims that a pod names.
func ClaimsOf(view *cluster.View, namespace string, spec *corev1.PodSpec) (claims []*Claim) {
	for i, named := range spec.ResourceClaims {
		claim := &Claim{Index: i, Name: ptr.Deref(cmp.Or(named.ResourceClaimName, named.ResourceClaimTemplateName), "")}
		if named.ResourceClaimName == nil {
			claim.Spec = templateSpec(view, namespace, claim.Name)
			claim.stored = view.Stored(kinds.For[resourcev1.ResourceClaimTemplate](), namespace, claim.Name) != nil
		} else if found, _ := cluster.Get[resourcev1.ResourceClaim](view, namespace, claim.Name); found != nil {
			if slices.ContainsFunc(claims, func(other *Claim) bool { return other.Shared == found }) {
				continue
			}
			claim.Shared, claim.Spec = found, specOf(found, &found.Spec)
			claim.stored = view.Stored(kinds.Of(found), namespace, claim.Name) != nil
		}
		claims = append(claims, claim)
	}
	return claims
}

func templateSpec(view *cluster.View, namespace, name string) *resourcev1.ResourceClaimSpec {
	if MadeByComputeDomain(view, namespace, name) {
		return exactly(nvidia.ChannelClass, 1)
	}
	if template, _ := cluster.Get[resourcev1.ResourceClaimTemplate](view, namespace, name); template != nil {
		return specOf(template, &template.Spec.Spec)
	}
	return nil
}

// MadeByComputeDomain reports whether NVIDIA's driver will make a template, which then asks for one channel.
func MadeByComputeDomain(view *cluster.View, namespace, template string) bool {
	for domain := range cluster.List[nvidia.ComputeDomain](view.Unrecorded(), namespace) {
		if domain.Spec.Channel.ResourceClaimTemplate.Name == template {
			return true
		}
	}
	return false
}

func exactly(class string, count int64) *resourcev1.ResourceClaimSpec {
	return &resourcev1.ResourceClaimSpec{Devices: resourcev1.DeviceClaim{Requests: []resourcev1.DeviceRequest{{
		Name: "device",
		Exactly: &resourcev1.ExactDeviceRequest{
			DeviceClassName: class, AllocationMode: resourcev1.DeviceAllocationModeExactCount, Count: count,
		},
	}}}}
}

// specOf returns a copy with the defaults of k8s.io/kubernetes@v1.36.3 pkg/apis/resource/v1, or nil if it is redacted.
func specOf(object kinds.Object, written *resourcev1.ResourceClaimSpec) *resourcev1.ResourceClaimSpec {
	if cluster.IsRedacted(object) {
		return nil
	}
	setDefaults := func(mode *resourcev1.DeviceAllocationMode, count *int64, tolerations []resourcev1.DeviceToleration) {
		*mode = cmp.Or(*mode, resourcev1.DeviceAllocationModeExactCount)
		if *mode == resourcev1.DeviceAllocationModeExactCount {
			*count = cmp.Or(*count, 1)
		}
		for i := range tolerations {
			tolerations[i].Operator = cmp.Or(tolerations[i].Operator, resourcev1.DeviceTolerationOpEqual)
		}
	}
	spec := written.DeepCopy()
	for _, request := range spec.Devices.Requests {
		if exact := request.Exactly; exact != nil {
			setDefaults(&exact.AllocationMode, &exact.Count, exact.Tolerations)
		}
		for i := range request.FirstAvailable {
			sub := &request.FirstAvailable[i]
			setDefaults(&sub.AllocationMode, &sub.Count, sub.Tolerations)
		}
	}
	return spec
}

// Alternatives returns the ways in which a request can be met: its subrequests, or else the one that it has.
func Alternatives(request *resourcev1.DeviceRequest) (alternatives []resourcev1.ExactDeviceRequest) {
	for i := range request.FirstAvailable {
		sub := &request.FirstAvailable[i]
		alternatives = append(alternatives, resourcev1.ExactDeviceRequest{
			DeviceClassName: sub.DeviceClassName, Selectors: sub.Selectors, AllocationMode: sub.AllocationMode,
			Count: sub.Count, Tolerations: sub.Tolerations, Capacity: sub.Capacity, DerivedAttributes: sub.DerivedAttributes,
		})
	}
	if len(alternatives) == 0 && request.Exactly != nil {
		return []resourcev1.ExactDeviceRequest{*request.Exactly}
	}
	return alternatives
}

// ClassOf returns the name of the DeviceClass that backs an extended resource, or "".
// Of several the newest wins, and then the first by name, as in k8s.io/dynamic-resource-allocation@v0.37.2
// deviceclass/extendedresourcecache.
func ClassOf(view *cluster.View, name corev1.ResourceName) string {
	if class, ok := strings.CutPrefix(string(name), resourcev1.ResourceDeviceClassPrefix); ok {
		return class
	}
	var newest *resourcev1.DeviceClass
	for class := range cluster.List[resourcev1.DeviceClass](view, "") {
		if ptr.Deref(class.Spec.ExtendedResourceName, "") == string(name) &&
			(newest == nil || class.CreationTimestamp.After(newest.CreationTimestamp.Time)) {
			newest = class
		}
	}
	if newest == nil {
		return ""
	}
	return newest.Name
}

// IsDevice reports whether a resource is an extended one, or names a DeviceClass.
func IsDevice(name corev1.ResourceName) bool {
	return cluster.IsExtended(name) || strings.HasPrefix(string(name), resourcev1.ResourceDeviceClassPrefix)
}

// ExtendedClaims returns a claim for each request that a DeviceClass backs.
// The scheduler makes it only on a node where no device plugin offers the resource.
func ExtendedClaims(view *cluster.View, requests cluster.Amounts) (claims []*Claim) {
	for _, amount := range requests {
		if !IsDevice(amount.Name) {
			continue
		}
		if class := ClassOf(view, amount.Name); class != "" {
			claims = append(claims, &Claim{Resource: amount.Name, Spec: exactly(class, amount.Value)})
		}
	}
	return claims
}

// DevicesOfClass returns how many devices of a class a claim counts against a ResourceQuota.
// Mirrors claimEvaluator.Usage, k8s.io/kubernetes@v1.36.3 pkg/quota/v1/evaluator/core.
func DevicesOfClass(spec *resourcev1.ResourceClaimSpec, class string) (devices int64) {
	for i := range spec.Devices.Requests {
		largest := int64(0)
		for _, alternative := range Alternatives(&spec.Devices.Requests[i]) {
			switch {
			case alternative.DeviceClassName != class:
			case alternative.AllocationMode == resourcev1.DeviceAllocationModeAll:
				largest = max(largest, resourcev1.AllocationResultsMaxSize)
			default:
				largest = max(largest, min(alternative.Count, math.MaxInt32), 1)
			}
		}
		devices += largest
	}
	return devices
}
