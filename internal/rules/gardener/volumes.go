package gardener

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/gardener"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// volume joins a volume's type and size, from the pool, with its iops and throughput, from providerConfig.
type volume struct {
	gardener.Volume
	gardener.VolumeSpeed
	// title names the volume in messages.
	title string
	// at is the volume in the pool, and speedAt its entry in providerConfig. Either may be nil.
	at, speedAt *field.Path
}

// iopsPath returns where iops is or belongs, or the volume itself when providerConfig has no entry for it.
func (v volume) iopsPath() *field.Path {
	if v.speedAt == nil {
		return v.at
	}
	return v.speedAt.Child("iops")
}

// volumes returns the root volume, each entry of providerConfig, and the data volumes that have none.
func (c config) volumes() []volume {
	root := volume{VolumeSpeed: c.Volume, title: "the root volume", speedAt: c.at.Child("volume")}
	var pool gardener.Pool
	if c.pool != nil {
		pool = *c.pool
	}
	if pool.Volume != nil {
		root.Volume, root.at = *pool.Volume, c.poolAt.Child("volume")
	}
	volumes := []volume{root}
	untuned := indexByName(pool.DataVolumes)
	for k, entry := range c.DataVolumes {
		data := volume{
			VolumeSpeed: entry.VolumeSpeed, title: dataVolumeTitle(entry.Name), speedAt: c.at.Child("dataVolumes").Index(k),
		}
		if j, ok := untuned[entry.Name]; ok {
			data.Volume, data.at = pool.DataVolumes[j], c.poolAt.Child("dataVolumes").Index(j)
			delete(untuned, entry.Name)
		}
		volumes = append(volumes, data)
	}
	for j, data := range pool.DataVolumes {
		if _, ok := untuned[data.Name]; ok {
			volumes = append(volumes,
				volume{Volume: data, title: dataVolumeTitle(data.Name), at: c.poolAt.Child("dataVolumes").Index(j)})
		}
	}
	return volumes
}

func dataVolumeTitle(name string) string { return fmt.Sprintf("data volume %q", name) }

// indexByName gives the position of the first volume of each name.
func indexByName(volumes []gardener.Volume) map[string]int {
	index := make(map[string]int, len(volumes))
	for j, data := range slices.Backward(volumes) {
		index[data.Name] = j
	}
	return index
}

func forVolumes(check func(*rules.Pass, volume)) func(*rules.Pass) {
	return forConfigs(func(p *rules.Pass, c config) {
		for _, v := range c.volumes() {
			check(p, v)
		}
	})
}

// Mirrors validateVolumeConfig, provider-aws.
var iopsNotPositive = &rules.Rule{
	Name: "gardener-iops-not-positive", Severity: diag.Error,
	Doc:     "A volume's iops is 0 or less, which Gardener refuses.",
	Example: "providerConfig:\n  volume: {iops: 0}",
	Check: forVolumes(func(p *rules.Pass, v volume) {
		if v.IOPS != nil && *v.IOPS <= 0 {
			p.Report(v.iopsPath(), "iops of %s is %d, and must be above 0", v.title, *v.IOPS)
		}
	}),
}

// Mirrors validateVolumeConfig, provider-aws.
var io1WithoutIOPS = &rules.Rule{
	Name: "gardener-io1-without-iops", Severity: diag.Error,
	Doc:     "A volume of type io1 has no iops in providerConfig, which Gardener refuses.",
	Example: "volume: {type: io1, size: 100Gi}\nproviderConfig:\n  volume: {}",
	Check: forConfigs(func(p *rules.Pass, c config) {
		if _, isShoot := p.Object.(*gardener.Shoot); isShoot && c.pool.ProviderConfig == nil {
			return // io1WithoutConfig says so
		}
		for _, v := range c.volumes() {
			reportMissingIOPS(p, v, "io1")
		}
	}),
}

func reportMissingIOPS(p *rules.Pass, v volume, volumeType string) {
	if v.TypeName() == volumeType && v.IOPS == nil {
		p.Report(v.iopsPath(), "%s is of type %s, which needs iops, and providerConfig sets none for it",
			v.title, v.TypeName()).
			Helpf("set its iops in providerConfig, or use type gp3, which comes with %d", gp3BaseIOPS)
	}
}

// Mirrors ValidateWorker, provider-aws.
var io1WithoutConfig = &rules.Rule{
	Name: "gardener-io1-without-config", Severity: diag.Error,
	Doc:     "A Shoot's pool has a volume of type io1 and no providerConfig to give its iops, which Gardener refuses.",
	Example: "workers:\n  - name: gpu\n    volume: {type: io1, size: 100Gi}",
	Check: forShootPools(func(p *rules.Pass, pool shootPool) {
		if pool.ProviderConfig != nil {
			return
		}
		c := config{&gardener.WorkerConfig{}, pool.at.Child("providerConfig"), &pool.Pool, pool.at}
		for _, v := range c.volumes() {
			if v.TypeName() == "io1" {
				p.Report(c.at, "%s is of type io1, which needs iops, and the pool has no providerConfig", v.title).
					Helpf("add a providerConfig of kind WorkerConfig that sets its iops")
			}
		}
	}),
}

// Mirrors validateVolumeConfig, provider-aws.
var throughputNotPositive = &rules.Rule{
	Name: "gardener-throughput-not-positive", Severity: diag.Error,
	Doc:     "A volume's throughput is 0 or less, which Gardener refuses.",
	Example: "providerConfig:\n  volume: {throughput: 0}",
	Check: forVolumes(func(p *rules.Pass, v volume) {
		if v.Throughput != nil && *v.Throughput <= 0 {
			p.Report(v.speedAt.Child("throughput"), "throughput of %s is %d, and must be above 0", v.title, *v.Throughput)
		}
	}),
}

// Mirrors ValidateWorkerConfig, provider-aws.
var unknownDataVolume = &rules.Rule{
	Name: "gardener-unknown-data-volume", Severity: diag.Error,
	Doc: "providerConfig tunes a data volume that the pool does not have, which Gardener refuses.",
	Example: "dataVolumes:\n  - {name: scratch, type: gp3, size: 500Gi}\nproviderConfig:\n  dataVolumes:\n" +
		"    - {name: scrach, iops: 6000}",
	Check: forConfigs(func(p *rules.Pass, c config) {
		if c.pool == nil {
			return
		}
		inPool := indexByName(c.pool.DataVolumes)
		for k, entry := range c.DataVolumes {
			if _, ok := inPool[entry.Name]; !ok {
				reportNoDataVolume(p, c.at.Child("dataVolumes").Index(k).Child("name"), entry.Name, c.pool)
			}
		}
	}),
}

func reportNoDataVolume(p *rules.Pass, at *field.Path, name string, pool *gardener.Pool) {
	var names []string
	for _, data := range pool.DataVolumes[:min(len(pool.DataVolumes), maxDataVolumes)] {
		names = append(names, data.Name)
	}
	p.Report(at, "pool %q has no data volume %q: it has %s", pool.Name, name, diag.List(slices.Compact(names))).
		Suggest(name, names)
}

// Mirrors ValidateWorkerConfig, provider-aws.
var dataVolumeTunedTwice = &rules.Rule{
	Name: "gardener-data-volume-tuned-twice", Severity: diag.Error,
	Doc:     "providerConfig has two entries for one data volume, which Gardener refuses.",
	Example: "providerConfig:\n  dataVolumes:\n    - {name: scratch, iops: 6000}\n    - {name: scratch, throughput: 500}",
	Check: forConfigs(func(p *rules.Pass, c config) {
		seen := map[string]bool{}
		for k, entry := range c.DataVolumes {
			if seen[entry.Name] {
				p.Report(c.at.Child("dataVolumes").Index(k).Child("name"),
					"%s has an earlier entry in this list", dataVolumeTitle(entry.Name)).
					Helpf("merge the two entries")
			}
			seen[entry.Name] = true
		}
	}),
}

const maxDataVolumes = 11

// Mirrors ValidateWorker, provider-aws.
var incompleteVolume = &rules.Rule{
	Name: "gardener-incomplete-volume", Severity: diag.Error,
	Doc: "A Shoot's pool has no root volume, a volume without type or size, or more than 11 data volumes, " +
		"which Gardener refuses on AWS.",
	Example: "volume: {size: 50Gi}",
	Check: forShootPools(func(p *rules.Pass, pool shootPool) {
		check := func(v *gardener.Volume, at *field.Path, title string) {
			// Only a root volume's type is looked up in the CloudProfile, which has no empty one.
			if v.Type == nil || *v.Type == "" && v == pool.Volume {
				p.Report(at.Child("type"), "%s has no type", title).Helpf("add a type, such as gp3")
			}
			if v.Size == "" {
				p.Report(at.Child("size"), "%s has no size", title).Helpf("add a size, such as 50Gi")
			}
		}
		if at := pool.at.Child("volume"); pool.Volume == nil {
			p.Report(at, "pool %q has no volume", pool.Name).Helpf("add one, such as {type: gp3, size: 50Gi}")
		} else {
			check(pool.Volume, at, "the root volume")
		}
		at := pool.at.Child("dataVolumes")
		if len(pool.DataVolumes) > maxDataVolumes {
			p.Report(at, "pool %q has %d data volumes, and can have at most %d",
				pool.Name, len(pool.DataVolumes), maxDataVolumes)
		}
		for j, data := range pool.DataVolumes {
			check(&data, at.Index(j), dataVolumeTitle(data.Name))
		}
	}),
}
