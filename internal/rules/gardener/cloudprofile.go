package gardener

import (
	"cmp"
	"slices"

	"github.com/willrun/willrun/internal/apis/gardener"
	"github.com/willrun/willrun/internal/cluster"
)

// CloudProfile is what a Shoot's profile offers, as far as the profile is given.
type CloudProfile struct {
	Name string
	// Specs are a NamespacedCloudProfile's additions, if any, and then its parent.
	Specs []*gardener.ProfileSpec
	// Whole is set when no part of the profile is missing, so that what it lacks is not on offer.
	Whole bool
}

// ProfileOf looks up the profile of a Shoot in a namespace.
func ProfileOf(v *cluster.View, shoot *gardener.Shoot, namespace string) CloudProfile {
	// Profiles are in the garden cluster, so it is no gap in this one that they are not known.
	v = v.Unrecorded()
	profile := CloudProfile{Name: cmp.Or(shoot.Spec.CloudProfile.Name, shoot.Spec.CloudProfileName)}
	parent := profile.Name
	if shoot.Spec.CloudProfile.Kind == "NamespacedCloudProfile" {
		namespaced, _ := cluster.Get[gardener.NamespacedCloudProfile](v, namespace, profile.Name)
		if namespaced == nil {
			return profile
		}
		profile.Specs = append(profile.Specs, &namespaced.Spec.ProfileSpec)
		if merged := &namespaced.Status.CloudProfileSpec; len(merged.MachineTypes) > 0 {
			profile.Specs, profile.Whole = append(profile.Specs, merged), true
			return profile
		}
		parent = namespaced.Spec.Parent.Name
	}
	if found, _ := cluster.Get[gardener.CloudProfile](v, "", parent); found != nil {
		profile.Specs, profile.Whole = append(profile.Specs, &found.Spec), true
	}
	return profile
}

// MachineType returns the type of that name, or nil.
func (p CloudProfile) MachineType(name string) *gardener.MachineType {
	for _, spec := range p.Specs {
		if i := slices.IndexFunc(spec.MachineTypes, func(m gardener.MachineType) bool { return m.Name == name }); i >= 0 {
			return &spec.MachineTypes[i]
		}
	}
	return nil
}

// Architecture returns that of a pool's machines: the pool's own, or else its machine type's.
func (p CloudProfile) Architecture(machine *gardener.Machine) string {
	if machineType := p.MachineType(machine.Type); machineType != nil {
		return cmp.Or(machine.Architecture, machineType.Arch(), gardener.DefaultArchitecture)
	}
	return cmp.Or(machine.Architecture, gardener.DefaultArchitecture)
}
