package gardener

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/gardener"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Mirrors shoot.validateShoot, provider-aws.
var noInfrastructureConfig = &rules.Rule{
	Name: "gardener-no-infrastructure-config", Severity: diag.Error,
	Doc:     "A Shoot on AWS has pools and no infrastructureConfig, which Gardener refuses.",
	Example: "provider:\n  type: aws\n  workers:\n    - name: gpu",
	Check: rules.For(func(p *rules.Pass, shoot *gardener.Shoot) {
		provider := &shoot.Spec.Provider
		if provider.Type == gardener.AWS && len(provider.Workers) > 0 && provider.InfrastructureConfig == nil {
			p.Report(providerPath.Child("infrastructureConfig"), "the Shoot has pools and no infrastructureConfig").
				Helpf("add one, with networks for each zone that a pool uses")
		}
	}),
}

// Mirrors validateZones, provider-aws.
var badZones = &rules.Rule{
	Name: "gardener-pool-zones", Severity: diag.Error,
	Doc: "A Shoot's pool has no zone, or one for which infrastructureConfig has no networks, which Gardener refuses.",
	Example: "infrastructureConfig:\n  networks:\n    zones: [{name: eu-central-1a}]\nworkers:\n" +
		"  - {name: gpu, zones: [eu-central-1b]}",
	Check: forShootPools(func(p *rules.Pass, pool shootPool) {
		at := pool.at.Child("zones")
		if len(pool.Zones) == 0 {
			p.Report(at, "pool %q has no zone", pool.Name)
		}
		infrastructure := pool.shoot.Spec.Provider.InfrastructureConfig.Value()
		if infrastructure == nil {
			return
		}
		var networked []string
		for _, zone := range infrastructure.Networks.Zones {
			networked = append(networked, zone.Name)
		}
		for j, zone := range pool.Zones {
			if !slices.Contains(networked, zone) {
				p.Report(at.Index(j), "infrastructureConfig has no networks in zone %q: it has %s", zone, diag.List(networked)).
					Helpf("add the zone to infrastructureConfig.networks.zones, or use one that is there")
			}
		}
	}),
}

// checkName reports whether a name is fit for a pool or a volume.
func checkName(p *rules.Pass, at *field.Path, noun, name string) bool {
	const maxLength = 15
	switch {
	case len(name) > maxLength:
		p.Report(at, "a %s's name may have %d characters, and %q has %d", noun, maxLength, name, len(name))
	case len(validation.IsDNS1123Label(name)) > 0:
		p.Report(at, "%q is not a valid name for a %s: use lower-case letters and digits, with - between them", name, noun)
	default:
		return true
	}
	return false
}

// Mirrors ValidateWorkers, github.com/gardener/gardener@v1.154.0.
var badPool = &rules.Rule{
	Name: "gardener-invalid-pool", Severity: diag.Error,
	Doc: "A Shoot's pool has a bad or repeated name, bounds that make no sense, or a bad label or taint, " +
		"which Gardener refuses on any cloud.",
	Example: "workers:\n  - {name: gpu, minimum: 2, maximum: 1}",
	Check: rules.For(func(p *rules.Pass, shoot *gardener.Shoot) {
		seen := map[string]bool{}
		for i := range shoot.Spec.Provider.Workers {
			pool, at := &shoot.Spec.Provider.Workers[i].Pool, workersPath.Index(i)
			if checkName(p, at.Child("name"), "pool", pool.Name) && seen[pool.Name] {
				p.Report(at.Child("name"), "an earlier pool is named %q too", pool.Name)
			}
			seen[pool.Name] = true
			checkBounds(p, pool, at)
			p.CheckLabels(at.Child("labels"), pool.Labels)
			p.CheckTaints(at.Child("taints"), pool.Taints)
		}
	}),
}

func checkBounds(p *rules.Pass, pool *gardener.Pool, at *field.Path) {
	if pool.Minimum < 0 {
		p.Report(at.Child("minimum"), "minimum is %d, and must not be negative", pool.Minimum)
	}
	if pool.Maximum < 0 {
		p.Report(at.Child("maximum"), "maximum is %d, and must not be negative", pool.Maximum)
	} else if pool.Maximum < pool.Minimum {
		p.Report(at.Child("maximum"), "maximum is %d, below the minimum of %d", pool.Maximum, pool.Minimum)
	}
}

// Mirrors ValidateWorker, github.com/gardener/gardener@v1.154.0.
var badVolume = &rules.Rule{
	Name: "gardener-invalid-volume", Severity: diag.Error,
	Doc: "A volume's size is not in Gi, its name is bad or repeated, or kubeletDataVolumeName names no data volume. " +
		"Gardener refuses these on any cloud.",
	Example: "volume: {type: gp3, size: 1Ti}",
	Check: rules.For(func(p *rules.Pass, shoot *gardener.Shoot) {
		for i := range shoot.Spec.Provider.Workers {
			pool, at := &shoot.Spec.Provider.Workers[i].Pool, workersPath.Index(i)
			if pool.Volume != nil {
				checkSize(p, pool.Volume.Size, at.Child("volume", "size"))
				if name := pool.Volume.Name; name != "" {
					checkName(p, at.Child("volume", "name"), "volume", name)
				}
			}
			first := indexByName(pool.DataVolumes)
			for j, data := range pool.DataVolumes {
				dataAt := at.Child("dataVolumes").Index(j)
				checkSize(p, data.Size, dataAt.Child("size"))
				if checkName(p, dataAt.Child("name"), "volume", data.Name) && first[data.Name] != j {
					p.Report(dataAt.Child("name"), "an earlier data volume is named %q too", data.Name)
				}
			}
			if name := pool.KubeletDataVolumeName; name != nil {
				if _, ok := first[*name]; !ok {
					reportNoDataVolume(p, at.Child("kubeletDataVolumeName"), *name, pool)
				}
			}
		}
	}),
}

func checkSize(p *rules.Pass, size string, at *field.Path) {
	if _, ok := gibibytes(size); ok || size == "" {
		return
	}
	finding := p.Report(at, "the size %q is not digits and then Gi, the only form that Gardener takes", size)
	digits, inTi := strings.CutSuffix(size, "Ti")
	if tebibytes, ok := gibibytes(digits + "Gi"); inTi && ok {
		same := strconv.FormatInt(tebibytes<<10, 10) + "Gi"
		finding.Helpf("write %s", same).Repair(diag.Edit{Path: finding.Path, JSON: strconv.Quote(same)})
	}
}

// stored returns the pool of the same name before the update, or nil.
func (pool shootPool) stored(p *rules.Pass) *gardener.ShootPool {
	old, ok := p.Old.(*gardener.Shoot)
	if !ok {
		return nil
	}
	pools := old.Spec.Provider.Workers
	if i := slices.IndexFunc(pools, func(other gardener.ShootPool) bool { return other.Name == pool.Name }); i >= 0 {
		return &pools[i]
	}
	return nil
}

// Mirrors ValidateWorkersUpdate, provider-aws.
var zonesChanged = &rules.Rule{
	Name: "gardener-zones-changed", Severity: diag.Error,
	Doc:     "An update removes or reorders a pool's zones. Gardener allows only more zones at the end.",
	Example: "# was [eu-central-1a, eu-central-1b]\nzones: [eu-central-1b]",
	Check: forShootPools(func(p *rules.Pass, pool shootPool) {
		old := pool.stored(p)
		if old != nil && !slices.Equal(old.Zones, pool.Zones[:min(len(old.Zones), len(pool.Zones))]) {
			p.Report(pool.at.Child("zones"), "pool %q has the zones %s, and an update can only add zones after those",
				pool.Name, diag.List(old.Zones)).
				Helpf("for other zones, add a pool with a new name")
		}
	}),
}

// Mirrors ValidateWorkersUpdate, provider-aws.
var changedInPlace = &rules.Rule{
	Name: "gardener-changed-in-place", Severity: diag.Error,
	Doc: "An update changes providerConfig or the data volumes of a pool that is updated in place. " +
		"That needs new machines, so Gardener refuses it.",
	Example: "updateStrategy: AutoInPlaceUpdate\nproviderConfig:\n  volume: {iops: 6000} # was 3000",
	Check: forShootPools(func(p *rules.Pass, pool shootPool) {
		old := pool.stored(p)
		if old == nil || !pool.InPlace() {
			return
		}
		check := func(name string, same bool) {
			if !same {
				p.Report(pool.at.Child(name),
					"%s of pool %q cannot change while its updateStrategy is %s", name, pool.Name, pool.UpdateStrategy).
					Helpf("add a pool with a new name")
			}
		}
		check("providerConfig", equality.Semantic.DeepEqual(old.ProviderConfig.Value(), pool.ProviderConfig.Value()))
		check("dataVolumes", equality.Semantic.DeepEqual(old.DataVolumes, pool.DataVolumes))
	}),
}
