package gardener

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/gardener"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/lazyregexp"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/enum"
)

// Mirrors ValidateWorker and SetDefaults_Worker, github.com/gardener/gardener@v1.154.0.
var badPoolSetting = &rules.Rule{
	Name: "gardener-pool-setting", Severity: diag.Error,
	Doc: "A Shoot's pool has a bad machine, update setting, runtime, sysctl, priority, threshold or timeout, " +
		"which Gardener refuses on any cloud.",
	Example: "workers:\n  - name: gpu\n    machine: {type: p5.48xlarge, architecture: x86_64}",
	Check: rules.For(func(p *rules.Pass, shoot *gardener.Shoot) {
		for i := range shoot.Spec.Provider.Workers {
			pool, at := &shoot.Spec.Provider.Workers[i], workersPath.Index(i)
			if pool.Machine.Type == "" {
				p.Report(at.Child("machine", "type"), "pool %q has no machine type", pool.Name)
			}
			rules.OneOfOrEmpty(p, at.Child("machine", "architecture"), pool.Machine.Architecture, "amd64", "arm64")
			rules.AtLeast(p, at, "priority", pool.Priority, -1)
			checkUpdate(p, pool, at)
			checkCRI(p, pool.CRI, at.Child("cri"))
			checkSysctls(p, pool.Sysctls, at.Child("sysctls"))
			checkAutoscaler(p, &pool.ClusterAutoscaler, at.Child("clusterAutoscaler"))
			checkMachineSettings(p, pool, at.Child("machineControllerManager"))
		}
	}),
}

func checkUpdate(p *rules.Pass, pool *gardener.ShootPool, at *field.Path) {
	enum.Check(p, at.Child("updateStrategy"), pool.UpdateStrategy,
		gardener.AutoRolling, gardener.AutoInPlace, gardener.ManualInPlace)
	if pool.UpdateStrategy == gardener.ManualInPlace {
		if pool.MaxSurge != nil || pool.MaxUnavailable != nil {
			p.Report(at.Child("updateStrategy"), "%s takes neither maxSurge nor maxUnavailable", gardener.ManualInPlace)
		}
		return
	}
	surge, unavailable := intstr.FromInt32(1), intstr.FromInt32(0)
	if pool.InPlace() {
		surge, unavailable = unavailable, surge
	}
	surge, unavailable = ptr.Deref(pool.MaxSurge, surge), ptr.Deref(pool.MaxUnavailable, unavailable)
	extra := countOrPercent(p, at.Child("maxSurge"), surge)
	switch down := countOrPercent(p, at.Child("maxUnavailable"), unavailable); {
	case down > 100 && unavailable.Type == intstr.String:
		p.Report(at.Child("maxUnavailable"), "maxUnavailable is %d%%, and must not be above 100%%", down)
	case down == 0 && extra == 0:
		p.Report(at.Child("maxUnavailable"), "maxSurge and maxUnavailable are both 0, so no machine could be replaced").
			Helpf("raise one of them to 1")
	}
}

// countOrPercent returns the number in a value. It reports one that has none, and returns less than 0.
func countOrPercent(p *rules.Pass, at *field.Path, value intstr.IntOrString) int {
	number := int(value.IntVal)
	if value.Type == intstr.String {
		number = -1
		if len(validation.IsValidPercent(value.StrVal)) == 0 {
			number, _ = strconv.Atoi(strings.TrimSuffix(value.StrVal, "%"))
		}
	}
	if number < 0 {
		p.Report(at, "%q is neither a number of machines nor a share such as 25%%", value.String())
	}
	return number
}

func checkCRI(p *rules.Pass, cri *gardener.CRI, at *field.Path) {
	if cri == nil {
		return
	}
	enum.CheckIfSet(p, at.Child("name"), &cri.Name, "containerd")
	seen := map[string]bool{}
	for i, runtime := range cri.ContainerRuntimes {
		if runtime.Type == "" || seen[runtime.Type] {
			p.Report(at.Child("containerRuntimes").Index(i).Child("type"), "each runtime needs a type of its own")
		}
		seen[runtime.Type] = true
	}
}

var sysctlName = lazyregexp.New(`^(([a-zA-Z0-9-][\w/-]*|\*)\.)*[\w/-]*[a-zA-Z0-9]$`)

func checkSysctls(p *rules.Pass, sysctls map[string]string, at *field.Path) {
	for _, name := range slices.Sorted(maps.Keys(sysctls)) {
		if !sysctlName().MatchString(name) {
			p.Report(at.Key(name), "%q is not the name of a sysctl", name)
		} else if sysctls[name] == "" {
			p.Report(at.Key(name), "the sysctl %s has no value", name)
		}
	}
}

func checkAutoscaler(p *rules.Pass, options *gardener.AutoscalerOptions, at *field.Path) {
	checkShare := func(name string, share float64) {
		if share < 0 || share > 1 {
			p.Report(at.Child(name), "%s is %v, and must be from 0 to 1", name, share)
		}
	}
	checkShare("scaleDownUtilizationThreshold", options.ScaleDownUtilizationThreshold)
	checkShare("scaleDownGpuUtilizationThreshold", options.ScaleDownGPUUtilizationThreshold)
	checkTime(p, at, "scaleDownUnneededTime", options.ScaleDownUnneededTime)
	checkTime(p, at, "scaleDownUnreadyTime", options.ScaleDownUnreadyTime)
	checkTime(p, at, "maxNodeProvisionTime", options.MaxNodeProvisionTime)
}

func checkMachineSettings(p *rules.Pass, pool *gardener.ShootPool, at *field.Path) {
	settings := &pool.MachineControllerManager
	checkTime(p, at, "machineDrainTimeout", settings.MachineDrainTimeout)
	checkTime(p, at, "machineHealthTimeout", settings.MachineHealthTimeout)
	checkTime(p, at, "machineCreationTimeout", settings.MachineCreationTimeout)
	checkTime(p, at, "inPlaceUpdateTimeout", settings.InPlaceUpdateTimeout)
	rules.AtLeast(p, at, "maxEvictRetries", settings.MaxEvictRetries, 0)
	if !pool.InPlace() && (settings.InPlaceUpdateTimeout != nil || settings.DisableHealthTimeout) {
		p.Report(at, "inPlaceUpdateTimeout and disableHealthTimeout are only for a pool that is updated in place")
	}
}

func checkTime(p *rules.Pass, parent *field.Path, name string, value *metav1.Duration) {
	if value != nil && value.Duration < 0 {
		p.Report(parent.Child(name), "%s is %s, and must not be negative", name, value.Duration)
	}
}
