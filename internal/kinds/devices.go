package kinds

import (
	"encoding/json"

	resourcev1 "k8s.io/api/resource/v1"
	resourcev1beta1 "k8s.io/api/resource/v1beta1"
)

// deviceKinds are those of dynamic resource allocation.
// v1beta2 has the fields of v1, and so has DeviceClass in v1beta1.
func deviceKinds() []*Kind {
	const group, listed, slice = resourcev1.GroupName, Builtin | Listed, Builtin | Listed | ClusterScoped
	var list []*Kind
	for _, version := range []string{"v1", "v1beta2"} {
		list = append(list,
			kind[resourcev1.DeviceClass](group, version, "DeviceClass", "deviceclasses", listed|ClusterScoped),
			kind[resourcev1.ResourceClaim](group, version, "ResourceClaim", "resourceclaims", listed|Shared),
			kind[resourcev1.ResourceClaimTemplate](group, version, "ResourceClaimTemplate", "resourceclaimtemplates", listed),
			kind[resourcev1.ResourceSlice](group, version, "ResourceSlice", "resourceslices", slice),
			kind[resourcev1.DeviceTaintRule](group, version, "DeviceTaintRule", "devicetaintrules", listed|ClusterScoped))
	}
	return append(list,
		kind[resourcev1.DeviceClass](group, "v1beta1", "DeviceClass", "deviceclasses", listed|ClusterScoped),
		upgraded(upgradeClaim, group, "v1beta1", "ResourceClaim", "resourceclaims", listed|Shared),
		upgraded(upgradeClaimTemplate, group, "v1beta1", "ResourceClaimTemplate", "resourceclaimtemplates", listed),
		upgraded(upgradeSlice, group, "v1beta1", "ResourceSlice", "resourceslices", slice))
}

// upgraded returns a version of a kind that decodes into Old, and that rules read as what upgrade returns.
func upgraded[Old any](upgrade func(*Old) Object, group, version, name, resource string, traits Trait) *Kind {
	old := kind[Old](group, version, name, resource, traits)
	old.Upgrade = func(object Object) Object { return upgrade(any(object).(*Old)) }
	return old
}

// sameFields copies the fields that two versions of a type have in common.
func sameFields[New, Old any](old *Old) *New {
	// API types always encode, and a field has one type in all versions.
	data, _ := json.Marshal(old)
	converted := new(New)
	_ = json.Unmarshal(data, converted)
	return converted
}

func upgradeClaim(old *resourcev1beta1.ResourceClaim) Object {
	claim := sameFields[resourcev1.ResourceClaim](old)
	upgradeRequests(old.Spec.Devices.Requests, claim.Spec.Devices.Requests)
	return claim
}

func upgradeClaimTemplate(old *resourcev1beta1.ResourceClaimTemplate) Object {
	template := sameFields[resourcev1.ResourceClaimTemplate](old)
	upgradeRequests(old.Spec.Spec.Devices.Requests, template.Spec.Spec.Devices.Requests)
	return template
}

// upgradeRequests moves a request's own fields under "exactly".
func upgradeRequests(old []resourcev1beta1.DeviceRequest, requests []resourcev1.DeviceRequest) {
	for i := range old {
		if len(old[i].FirstAvailable) == 0 {
			requests[i].Exactly = sameFields[resourcev1.ExactDeviceRequest](&old[i])
		}
	}
}

// upgradeSlice moves each device's fields out of "basic".
func upgradeSlice(old *resourcev1beta1.ResourceSlice) Object {
	slice := sameFields[resourcev1.ResourceSlice](old)
	for i, device := range old.Spec.Devices {
		slice.Spec.Devices[i] = *sameFields[resourcev1.Device](device.Basic)
		slice.Spec.Devices[i].Name = device.Name
	}
	return slice
}
