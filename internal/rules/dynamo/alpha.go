package dynamo

import (
	"github.com/go-json-experiment/json"

	"github.com/willrun/willrun/internal/apis/dynamo"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// The errors of this file mirror DynamoGraphDeploymentRequestValidator.Validate of the operator that served only
// v1alpha1, and that version's CRD.

// forProfiling adapts a check of a v1alpha1 request that has a profilingConfig.
func forProfiling(check func(*rules.Pass, *dynamo.AlphaRequestSpec)) func(*rules.Pass) {
	return rules.For(func(p *rules.Pass, request *dynamo.AlphaRequest) {
		if request.Spec.ProfilingConfig != nil {
			check(p, &request.Spec)
		}
	})
}

// section returns one map of the profiler's config. It reports false when that is there and is no map.
func section(profiling *dynamo.ProfilingConfig, name string) (map[string]dynamo.Raw, bool) {
	config, _ := dynamo.Members(profiling.Config)
	return dynamo.Members(config[name])
}

// scalar reads a value of the config. It returns nil when that is missing or of another type.
func scalar[T string | float64](raw dynamo.Raw) *T {
	value := new(T)
	if raw == nil || json.Unmarshal(raw.Raw, value) != nil {
		return nil
	}
	return value
}

var noProfilerImage = &rules.Rule{
	Name: "dynamo-no-profiler-image", Severity: diag.Error,
	Doc:     "A v1alpha1 request has no profilerImage, which the operator refuses.",
	Example: "profilingConfig:\n  config: {sla: {ttft: 300}}",
	Check: forProfiling(func(p *rules.Pass, spec *dynamo.AlphaRequestSpec) {
		if spec.ProfilingConfig.ProfilerImage == "" {
			p.Report(profilingPath.Child("profilerImage"), "the request has no profiler image").
				Helpf("set profilerImage, or write the request as nvidia.com/v1beta1, where the image is optional")
		}
	}),
}

var noConfig = &rules.Rule{
	Name: "dynamo-no-profiling-config", Severity: diag.Error,
	Doc:     "A v1alpha1 request has no config for the profiler, which the operator refuses.",
	Example: "profilingConfig:\n  profilerImage: nvcr.io/nvidia/ai-dynamo/vllm-runtime:0.8.1",
	Check: forProfiling(func(p *rules.Pass, spec *dynamo.AlphaRequestSpec) {
		if spec.ProfilingConfig.Config == nil {
			p.Report(configPath, "the request has no config for the profiler").
				Helpf("add one with the targets, such as {sla: {ttft: 300, itl: 25}}")
		}
	}),
}

var emptyConfig = &rules.Rule{
	Name: "dynamo-empty-profiling-config", Severity: diag.Warning,
	Doc:     "The profiler's config is an empty map. The operator accepts it, and profiles for no stated target.",
	Example: "profilingConfig:\n  config: {}",
	Check: forProfiling(func(p *rules.Pass, spec *dynamo.AlphaRequestSpec) {
		config, isMap := dynamo.Members(spec.ProfilingConfig.Config)
		if spec.ProfilingConfig.Config != nil && isMap && len(config) == 0 {
			p.Report(configPath, "the profiler's config is empty, so it states no target").
				Helpf("add the targets, such as {sla: {ttft: 300, itl: 25}}")
		}
	}),
}

var discoveryRestricted = &rules.Rule{
	Name: "dynamo-discovery-restricted", Severity: diag.Error,
	Doc: "A v1alpha1 request asks for GPU discovery, " +
		"and the policy says that the operator is restricted to a namespace, " +
		"so that it cannot read nodes.",
	Example: "enableGpuDiscovery: true",
	Check: rules.For(func(p *rules.Pass, request *dynamo.AlphaRequest) {
		if namespace := p.Policy.Dynamo.Namespace.Restricted; request.Spec.EnableGPUDiscovery && namespace != "" {
			p.Report(specPath.Child("enableGpuDiscovery"),
				"GPU discovery reads nodes, and the operator is restricted to the namespace %q",
				namespace).
				Notef("the policy says so in dynamo.namespace.restricted").
				Helpf("set it to false, and give min_num_gpus_per_engine, " +
					"max_num_gpus_per_engine and num_gpus_per_node under profilingConfig.config.hardware")
		}
	}),
}

var configNotMap = &rules.Rule{
	Name: "dynamo-profiling-config-not-map", Severity: diag.Error,
	Doc:     "The profiler's config is a string, a list or a number, and the operator takes only a map.",
	Example: "config: |\n  sla: {ttft: 300}",
	Check: forProfiling(func(p *rules.Pass, spec *dynamo.AlphaRequestSpec) {
		if _, isMap := dynamo.Members(spec.ProfilingConfig.Config); !isMap {
			finding := p.Report(configPath, "the profiler's config must be a map")
			if scalar[string](spec.ProfilingConfig.Config) != nil {
				finding.Helpf("it is a string: remove the | or the quotes around it")
			}
		}
	}),
}

// overwritten is a key of the profiler's config that the operator overwrites with the spec's value.
type overwritten struct{ section, key string }

var backendKey, modelKey = overwritten{"engine", "backend"}, overwritten{"deployment", "model"}

func (o overwritten) check(p *rules.Pass, profiling *dynamo.ProfilingConfig, winner string) {
	members, _ := section(profiling, o.section)
	written := scalar[string](members[o.key])
	if written != nil && *written != "" && winner != "" && *written != winner {
		p.Report(configPath.Child(o.section, o.key),
			"the config's %s %q is overwritten by spec.%s, which is %q", o.key, *written, o.key, winner).
			Helpf("remove it from the config, or set spec.%s to %q", o.key, *written)
	}
}

var backendOverwritten = &rules.Rule{
	Name: "dynamo-backend-overwritten", Severity: diag.Warning,
	Doc:     "The profiler's config names another backend than the spec, and the spec wins.",
	Example: "backend: vllm\nprofilingConfig:\n  config:\n    engine: {backend: sglang}",
	Check: forProfiling(func(p *rules.Pass, spec *dynamo.AlphaRequestSpec) {
		backendKey.check(p, spec.ProfilingConfig, spec.Backend)
	}),
}

var modelOverwritten = &rules.Rule{
	Name: "dynamo-model-overwritten", Severity: diag.Warning,
	Doc:     "The profiler's config names another model than the spec, and the spec wins.",
	Example: "model: Qwen/Qwen3-8B\nprofilingConfig:\n  config:\n    deployment: {model: Qwen/Qwen3-32B}",
	Check: forProfiling(func(p *rules.Pass, spec *dynamo.AlphaRequestSpec) {
		modelKey.check(p, spec.ProfilingConfig, spec.Model)
	}),
}

var configShape = &rules.Rule{
	Name: "dynamo-profiling-config-shape", Severity: diag.Warning,
	Doc: "In the profiler's config, engine or deployment is no map, or its backend or model is no string. " +
		"The operator accepts that, and the profiler cannot use it.",
	Example: "config:\n  engine: vllm",
	Check: forProfiling(func(p *rules.Pass, spec *dynamo.AlphaRequestSpec) {
		for _, o := range []overwritten{backendKey, modelKey} {
			members, isMap := section(spec.ProfilingConfig, o.section)
			if value := members[o.key]; !isMap {
				p.Report(configPath.Child(o.section), "the config's %s should be a map, with keys such as %s", o.section, o.key)
			} else if value != nil && scalar[string](value) == nil {
				p.Report(configPath.Child(o.section, o.key), "the config's %s.%s should be a string", o.section, o.key)
			}
		}
	}),
}

var incompleteAlphaRequest = &rules.Rule{
	Name: "dynamo-incomplete-request", Severity: diag.Error,
	Doc: "A v1alpha1 request lacks backend, profilingConfig or the name of its configMapRef, " +
		"which that version's schema requires.",
	Example: "apiVersion: nvidia.com/v1alpha1\nkind: DynamoGraphDeploymentRequest\nspec: {model: Qwen/Qwen3-8B}",
	Check: rules.For(func(p *rules.Pass, request *dynamo.AlphaRequest) {
		if request.Spec.Backend == "" {
			p.Report(specPath.Child("backend"), "a v1alpha1 request needs a backend").
				Helpf("set it to %s", diag.Choice(backends))
		}
		switch profiling := request.Spec.ProfilingConfig; {
		case profiling == nil:
			p.Report(profilingPath, "a v1alpha1 request needs a profilingConfig, with profilerImage and config")
		case profiling.ConfigMapRef != nil && profiling.ConfigMapRef.Name == "":
			p.Report(profilingPath.Child("configMapRef", "name"), "configMapRef has no name")
		}
	}),
}
