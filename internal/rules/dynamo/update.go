package dynamo

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/dynamo"
	"github.com/willrun/willrun/internal/cluster/strip"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

var requestFrozen = &rules.Rule{
	Name: "dynamo-request-frozen", Severity: diag.Error,
	Doc:     "An update changes the spec of a request that is being profiled, or has been. The operator refuses it.",
	Example: "spec:\n  model: Qwen/Qwen3-32B # was Qwen/Qwen3-8B, and the request is Deployed",
	Check: func(p *rules.Pass) {
		var phase string
		var changed bool
		object := p.Object
		if p.Old != nil && p.Cluster.Stripped {
			object = strip.Copy(object, p.Old)
		}
		switch old := p.Old.(type) {
		case *dynamo.Request:
			phase = old.Status.Phase
			changed = frozen(phase) && requestChanged(old.Spec, object.(*dynamo.Request).Spec, phase)
		case *dynamo.AlphaRequest:
			phase = old.Status.State
			changed = frozen(phase) && alphaRequestChanged(old.Spec, object.(*dynamo.AlphaRequest).Spec, phase)
		}
		if changed {
			p.Report(specPath, "the request is in phase %s, in which its spec cannot change", phase).
				Helpf("delete the request and create it again, or give the new one another name")
		}
	},
}

func frozen(phase string) bool {
	return slices.Contains([]string{"Profiling", "Ready", "Deploying", "Deployed"}, phase)
}

func applies(spec *dynamo.RequestSpec) bool { return ptr.Deref(spec.AutoApply, true) }

// requestChanged compares specs as the operator sees them: defaulted, and without the fields that may change.
func requestChanged(old, written dynamo.RequestSpec, phase string) bool {
	if !applies(&old) && (phase == "Profiling" || phase == "Ready") {
		written.RuntimeVersionOverride = old.RuntimeVersionOverride
		if phase == "Ready" {
			written.AutoApply = old.AutoApply
		}
	}
	// The operator writes these into the stored spec, and applying a file that never had them leaves them there.
	written.Image = cmp.Or(written.Image, old.Image)
	hardware, discovered := &written.Hardware, &old.Hardware
	*hardware = dynamo.Hardware{
		GPUSKU: cmp.Or(hardware.GPUSKU, discovered.GPUSKU), VRAMMB: cmp.Or(hardware.VRAMMB, discovered.VRAMMB),
		TotalGPUs:      cmp.Or(hardware.TotalGPUs, discovered.TotalGPUs),
		NumGPUsPerNode: cmp.Or(hardware.NumGPUsPerNode, discovered.NumGPUsPerNode),
		Interconnect:   cmp.Or(hardware.Interconnect, discovered.Interconnect), RDMA: cmp.Or(hardware.RDMA, discovered.RDMA),
	}
	return differ(withDefaults(old), withDefaults(written))
}

func withDefaults(spec dynamo.RequestSpec) dynamo.RequestSpec {
	spec.Backend = cmp.Or(spec.Backend, new("auto"))
	spec.SearchStrategy = cmp.Or(spec.SearchStrategy, new("rapid"))
	spec.AutoApply = new(applies(&spec))
	spec.ModelCache.PVCMountPath = cmp.Or(spec.ModelCache.PVCMountPath, "/opt/model-cache")
	load := ptr.Deref(spec.Workload, dynamo.Load{})
	load.ISL, load.OSL = cmp.Or(load.ISL, new(int32(4000))), cmp.Or(load.OSL, new(int32(1000)))
	spec.Workload = &load
	return spec
}

func alphaRequestChanged(old, written dynamo.AlphaRequestSpec, phase string) bool {
	if !old.AutoApply && phase == "Ready" {
		written.AutoApply = false
	}
	for _, spec := range []*dynamo.AlphaRequestSpec{&old, &written} {
		if spec.ProfilingConfig != nil && spec.ProfilingConfig.ConfigMapRef != nil {
			profiling := *spec.ProfilingConfig
			profiling.ConfigMapRef = new(withDefaultKey(*profiling.ConfigMapRef))
			spec.ProfilingConfig = &profiling
		}
	}
	return differ(old, written)
}

func withDefaultKey(ref dynamo.ConfigMapKey) dynamo.ConfigMapKey {
	ref.Key = cmp.Or(ref.Key, "disagg.yaml")
	return ref
}

// differ compares specs as canonical JSON, in which neither the format of a number nor the order of keys counts.
func differ[T any](a, b T) bool {
	canonical := func(spec T) jsontext.Value {
		// Neither step fails on what was decoded from JSON.
		text, _ := json.Marshal(spec)
		value := jsontext.Value(text)
		_ = value.Canonicalize()
		return value
	}
	return !bytes.Equal(canonical(a), canonical(b))
}
