package gardener

import (
	"cmp"
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/apis/gardener"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Mirrors validateWorkerConfigAgainstCloudProfile, provider-aws.
var notInProfile = &rules.Rule{
	RestsOn: diag.IsNew,
	Name:    "gardener-not-in-profile", Severity: diag.Error,
	Doc: "The Shoot's cloud profile lacks a pool's machine type, " +
		"or has no AMI of its image for the region and architecture, " +
		"so Gardener refuses the Shoot.",
	Example: "machine: {type: p5.48xlarg}",
	Check: forShootPools(func(p *rules.Pass, pool shootPool) {
		profile := ProfileOf(p.Cluster, pool.shoot, p.Namespace)
		// What a pool already runs may have left the profile since.
		old := pool.stored(p)
		unchanged := old != nil && pool.Machine.Type == old.Machine.Type &&
			keepsImage(old.Machine.Image, pool.Machine.Image)
		if !profile.Whole || unchanged {
			return
		}
		at, machine := pool.at.Child("machine"), &pool.Machine
		if profile.MachineType(machine.Type) == nil {
			var names []string
			for _, spec := range profile.Specs {
				for _, offered := range spec.MachineTypes {
					names = append(names, offered.Name)
				}
			}
			p.Report(at.Child("type"), "the cloud profile %q has no machine type %q", profile.Name, machine.Type).
				Suggest(machine.Type, names)
			return
		}
		// A profile that was cut down to its machine types says nothing of images.
		if machine.Image.Name == "" || profile.Specs[len(profile.Specs)-1].ProviderConfig.Value() == nil {
			return
		}
		region, arch := pool.shoot.Spec.Region, profile.Architecture(machine)
		versions := versionsWithAMI(profile.Specs, machine.Image.Name, region, arch)
		matches := func(version string) bool { return completes(version, machine.Image.Version) }
		if !slices.ContainsFunc(versions, matches) {
			p.Report(at.Child("image"), "the cloud profile %q has no AMI of %s for %s in %s",
				profile.Name, strings.TrimSpace(machine.Image.Name+" "+machine.Image.Version), arch, region).
				Helpf("use a version of the image that has one: %s", diag.Choice(versions))
		}
	}),
}

// keepsImage reports whether an update leaves the image as it is.
// Gardener fills what is left out from the stored Shoot.
func keepsImage(old, written gardener.Image) bool {
	return cmp.Or(written.Name, old.Name) == old.Name && completes(old.Version, written.Version)
}

// completes reports whether a version is the written one, or one that Gardener could complete it to.
func completes(version, written string) bool {
	return written == "" || version == written || strings.HasPrefix(version, written+".")
}

func versionsWithAMI(specs []*gardener.ProfileSpec, image, region, arch string) []string {
	var versions []string
	for _, spec := range specs {
		config := spec.ProviderConfig.Value()
		if config == nil {
			continue
		}
		for _, offered := range config.MachineImages {
			for _, version := range offered.Versions {
				if offered.Name == image && hasAMI(version, region, arch) {
					versions = append(versions, version.Version)
				}
			}
		}
	}
	return versions
}

func hasAMI(version gardener.ImageVersion, region, arch string) bool {
	for _, flavor := range version.CapabilityFlavors {
		suits := len(flavor.Capabilities.Architecture) == 0 || slices.Contains(flavor.Capabilities.Architecture, arch)
		if suits && slices.ContainsFunc(flavor.Regions, func(ami gardener.RegionAMI) bool { return ami.Name == region }) {
			return true
		}
	}
	return slices.ContainsFunc(version.Regions, func(ami gardener.RegionAMI) bool {
		return ami.Name == region && cmp.Or(ami.Architecture, gardener.DefaultArchitecture) == arch
	})
}
