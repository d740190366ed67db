package gardener

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/gardener"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

func forTemplates(check func(*rules.Pass, *gardener.NodeTemplate, *field.Path)) func(*rules.Pass) {
	return forConfigs(func(p *rules.Pass, c config) {
		if c.NodeTemplate != nil {
			check(p, c.NodeTemplate, c.at.Child("nodeTemplate"))
		}
	})
}

// missingSize returns which of cpu, gpu and memory none of the templates has. A template may be nil.
func missingSize(templates ...*gardener.NodeTemplate) []string {
	var missing []string
	for _, name := range gardener.SizeResources {
		has := func(template *gardener.NodeTemplate) bool {
			if template == nil {
				return false
			}
			_, ok := template.Capacity[name]
			return ok
		}
		if !slices.ContainsFunc(templates, has) {
			missing = append(missing, string(name))
		}
	}
	return missing
}

// reportNegative reports the negative amounts among the chosen names.
func reportNegative(p *rules.Pass, amounts corev1.ResourceList, at *field.Path, chosen func(corev1.ResourceName) bool) {
	for _, name := range slices.Sorted(maps.Keys(amounts)) {
		if amount := amounts[name]; amount.Sign() < 0 && chosen(name) {
			p.Report(at.Key(string(name)), "the node template's %s is %s, and must not be negative", name, &amount)
		}
	}
}

func isSize(name corev1.ResourceName) bool { return slices.Contains(gardener.SizeResources, name) }

func anyName(corev1.ResourceName) bool { return true }

var partialNodeTemplate = &rules.Rule{
	Name: "gardener-partial-node-template", Severity: diag.Note,
	Profiles: map[v1alpha1.Profile]diag.Severity{v1alpha1.ProfileCore: diag.Error},
	Doc: "providerConfig's node template lacks cpu, gpu or memory. " +
		"Gardener refused that until November 2024, and now takes them from the machine type.",
	Example: "nodeTemplate:\n  capacity: {ephemeral-storage: 180Gi}",
	Check: forTemplates(func(p *rules.Pass, template *gardener.NodeTemplate, at *field.Path) {
		if missing := missingSize(template); len(missing) > 0 {
			p.Report(at.Child("capacity"),
				"the node template leaves %s to the machine type, which Gardener allows only since November 2024",
				diag.List(missing)).
				Helpf("give all of cpu, gpu and memory")
		}
	}),
}

// Mirrors validateResourceQuantityValue, provider-aws.
var negativeCapacity = &rules.Rule{
	Name: "gardener-negative-capacity", Severity: diag.Error,
	Doc:     "cpu, gpu or memory is negative in providerConfig's node template, which Gardener refuses.",
	Example: "nodeTemplate:\n  capacity: {cpu: 48, gpu: -4, memory: 192Gi}",
	Check: forTemplates(func(p *rules.Pass, template *gardener.NodeTemplate, at *field.Path) {
		reportNegative(p, template.Capacity, at.Child("capacity"), isSize)
	}),
}

var negativeOtherCapacity = &rules.Rule{
	Name: "gardener-negative-other-capacity", Severity: diag.Warning,
	Doc: "An amount other than cpu, gpu or memory is negative in a node template. " +
		"Gardener accepts it, and no pod that asks for the resource wakes the pool.",
	Example: "nodeTemplate:\n  capacity: {ephemeral-storage: -180Gi}",
	Check: forTemplates(func(p *rules.Pass, template *gardener.NodeTemplate, at *field.Path) {
		isOther := func(name corev1.ResourceName) bool { return !isSize(name) }
		reportNegative(p, template.Capacity, at.Child("capacity"), isOther)
	}),
}

// Mirrors validateResourceQuantityValue and validateResourceQuantityWholeNumber, provider-aws.
var badVirtualCapacity = &rules.Rule{
	Name: "gardener-virtual-capacity", Severity: diag.Error,
	Doc: "An amount in virtualCapacity is negative or no whole number, " +
		"which Gardener refuses, as these are extended resources.",
	Example: "nodeTemplate:\n  virtualCapacity: {example.com/dongle: 500m}",
	Check: forTemplates(func(p *rules.Pass, template *gardener.NodeTemplate, at *field.Path) {
		at = at.Child("virtualCapacity")
		reportNegative(p, template.VirtualCapacity, at, anyName)
		for _, name := range slices.Sorted(maps.Keys(template.VirtualCapacity)) {
			amount := template.VirtualCapacity[name]
			rounded := amount.DeepCopy()
			isWhole := rounded.RoundUp(0)
			if !isWhole {
				p.Report(at.Key(string(name)), "the node template's %s is %s, and must be a whole number", name, &amount)
			}
		}
	}),
}

// forWorkerPools adapts a check of each pool of a Worker on AWS.
func forWorkerPools(check func(*rules.Pass, *gardener.WorkerPool, *field.Path)) func(*rules.Pass) {
	return rules.For(func(p *rules.Pass, worker *gardener.Worker) {
		if worker.Spec.Type != gardener.AWS {
			return
		}
		for i := range worker.Spec.Pools {
			check(p, &worker.Spec.Pools[i], poolsPath.Index(i))
		}
	})
}

var templateUnusable = &rules.Rule{
	Name: "gardener-node-template-unusable", Severity: diag.Warning,
	Doc: "A Worker's node template lacks cpu, gpu or memory, and providerConfig does not add it. " +
		"The autoscaler refuses such a template, so the pool cannot grow from zero.",
	Example: "pools:\n  - name: gpu\n    nodeTemplate:\n      capacity: {cpu: 48, memory: 192Gi}",
	Check: forWorkerPools(func(p *rules.Pass, pool *gardener.WorkerPool, at *field.Path) {
		var override *gardener.NodeTemplate
		if config := pool.ProviderConfig.Value(); config != nil {
			override = config.NodeTemplate
		}
		// With no template at all, only a pool that can be empty misses one.
		if pool.NodeTemplate == nil && override == nil && (pool.Minimum > 0 || pool.Maximum <= 0) {
			return
		}
		if missing := missingSize(pool.NodeTemplate, override); len(missing) > 0 {
			p.Report(at.Child("nodeTemplate", "capacity"),
				"the node template of pool %q lacks %s, so the autoscaler cannot grow the pool from zero",
				pool.Name, diag.List(missing)).
				Helpf("give all of cpu, gpu and memory; gpu may be 0")
		}
	}),
}

var incompleteWorkerPool = &rules.Rule{
	Name: "gardener-incomplete-worker-pool", Severity: diag.Error,
	Doc: "A Worker's pool lacks its name, machine type or image, or its node template has a negative amount, " +
		"which Gardener refuses.",
	Example: "pools:\n  - name: gpu\n    machineImage: {name: gardenlinux}",
	Check: rules.For(func(p *rules.Pass, worker *gardener.Worker) {
		for i, pool := range worker.Spec.Pools {
			at := poolsPath.Index(i)
			for _, required := range [][2]string{
				{"name", pool.Name}, {"machineType", pool.MachineType},
				{"machineImage.name", pool.MachineImage.Name}, {"machineImage.version", pool.MachineImage.Version},
			} {
				if required[1] == "" {
					p.Report(at.Child(required[0]), "the pool has no %s", required[0])
				}
			}
			if pool.NodeTemplate != nil {
				reportNegative(p, pool.NodeTemplate.Capacity, at.Child("nodeTemplate", "capacity"), anyName)
			}
		}
	}),
}
