package dynamo

import (
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/dynamo"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest/redact"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/enum"
)

// The errors of this file mirror DynamoGraphDeploymentRequestValidator.Validate and the request's CRD, Dynamo 1.7.

var nextRequest = &rules.Rule{
	Name: "dynamo-request-v1beta2", Severity: diag.Note, Verdict: diag.Unknown,
	Doc: "The request is v1beta2, whose shape is still changing and which not every operator serves, " +
		"so it is not checked.",
	Example: "apiVersion: nvidia.com/v1beta2\nkind: DynamoGraphDeploymentRequest",
	Check: rules.For(func(p *rules.Pass, _ *dynamo.NextRequest) {
		p.Report(nil, "a request of version v1beta2 is not checked, as its fields are still changing").
			Helpf("write it as v1beta1 or v1alpha1, which willrun checks")
	}),
}

var noModel = &rules.Rule{
	Name: "dynamo-no-model", Severity: diag.Error,
	Doc:     "A request names no model, which the operator refuses.",
	Example: "spec: {backend: vllm}",
	Check: func(p *rules.Pass) {
		beta, isBeta := p.Object.(*dynamo.Request)
		alpha, isAlpha := p.Object.(*dynamo.AlphaRequest)
		if isBeta && beta.Spec.Model == "" || isAlpha && alpha.Spec.Model == "" {
			p.Report(specPath.Child("model"), "the request names no model").
				Helpf("set it to a model's id, such as Qwen/Qwen3-8B")
		}
	},
}

var gpuSKUs = []string{
	"gb200", "gb200_sxm", "gb10", "b200_sxm", "h200_sxm", "h100_sxm", "h100_pcie", "a100_sxm", "a100_pcie", "a30",
	"l40s", "l40", "l4", "v100_sxm", "v100_pcie", "t4", "mi200", "mi300",
}

// couldBeSKU reports whether a name has the form of the listed ones, and so may be in a newer operator's list.
func couldBeSKU(name string) bool {
	return name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
}

// suggestSKU finds the listed name for a product name such as NVIDIA-H100-PCIe, or for a typo.
func suggestSKU(finding *diag.Finding, written string) {
	words := strings.FieldsFunc(strings.ToLower(written), func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
	form := "_sxm"
	if slices.Contains(words, "pcie") {
		form = "_pcie"
	}
	for _, word := range words {
		for _, sku := range []string{word, word + form} {
			if slices.Contains(gpuSKUs, sku) {
				finding.Helpf("did you mean %q?", sku)
				return
			}
		}
	}
	finding.Helpf("use one of %s", strings.Join(gpuSKUs, ", ")).Suggest(written, gpuSKUs)
}

var unknownChoice = &rules.Rule{
	Name: "dynamo-unknown-value", Severity: diag.Error,
	Doc: "A request's backend, searchStrategy, optimizationType or gpuSku is empty, in the wrong case, " +
		"or for another reason in no release's schema.",
	Example: "hardware: {gpuSku: H100-SXM5-80GB}",
	Check: func(p *rules.Pass) {
		switch request := p.Object.(type) {
		case *dynamo.AlphaRequest:
			rules.OneOfOrEmpty(p, specPath.Child("backend"), request.Spec.Backend, backends...)
		case *dynamo.Request:
			spec := &request.Spec
			enum.CheckIfSet(p, specPath.Child("backend"), spec.Backend, append([]string{"auto"}, backends...)...)
			enum.CheckIfSet(p, specPath.Child("searchStrategy"), spec.SearchStrategy, "rapid", "thorough")
			enum.CheckIfSet(p, specPath.Child("sla", "optimizationType"), spec.SLA.OptimizationType, "latency", "throughput")
			if sku := spec.Hardware.GPUSKU; sku != nil && !couldBeSKU(*sku) {
				finding := p.Report(hardwarePath.Child("gpuSku"),
					"%q is not one of Dynamo's names for a GPU, which are in lower case with _", *sku)
				suggestSKU(finding, *sku)
			}
		}
	},
}

// forSKU adapts a check of a request's gpuSku, where that has the right form.
func forSKU(check func(p *rules.Pass, sku string)) func(*rules.Pass) {
	return rules.For(func(p *rules.Pass, request *dynamo.Request) {
		if sku := ptr.Deref(request.Spec.Hardware.GPUSKU, ""); couldBeSKU(sku) {
			check(p, sku)
		}
	})
}

var unlistedGPU = &rules.Rule{
	Name: "dynamo-unlisted-gpu", Severity: diag.Warning,
	Doc:     "gpuSku is not among the names that willrun knows. The operator refuses it, unless its own list is newer.",
	Example: "hardware: {gpuSku: h100}",
	Check: forSKU(func(p *rules.Pass, sku string) {
		if !slices.Contains(gpuSKUs, sku) {
			finding := p.Report(hardwarePath.Child("gpuSku"),
				"%q is not a GPU that Dynamo lists, unless the operator is newer than willrun", sku)
			suggestSKU(finding, sku)
		}
	}),
}

var deprecatedGPU = &rules.Rule{
	Name: "dynamo-deprecated-gpu", Severity: diag.Warning,
	Doc:     "gpuSku is gb200_sxm, which Dynamo has deprecated for gb200.",
	Example: "hardware: {gpuSku: gb200_sxm}",
	Check: forSKU(func(p *rules.Pass, sku string) {
		if sku == "gb200_sxm" {
			finding := p.Report(hardwarePath.Child("gpuSku"), "gb200_sxm is deprecated").Helpf("use gb200")
			finding.Repair(diag.Edit{Path: finding.Path, JSON: `"gb200"`})
		}
	}),
}

var noProfilerData = &rules.Rule{
	Name: "dynamo-no-profiler-data", Severity: diag.Note,
	Doc:     "gpuSku is a PCIe model, for which the profiler has no measurements, so it falls back to defaults.",
	Example: "hardware: {gpuSku: h100_pcie}",
	Check: forSKU(func(p *rules.Pass, sku string) {
		if strings.HasSuffix(sku, "_pcie") {
			p.Report(hardwarePath.Child("gpuSku"),
				"the profiler has no data for %s, and falls back to a default configuration", sku)
		}
	}),
}

// ratcheting adapts a rule that the operator waives in an update if the stored request already broke it.
func ratcheting(breaks func(*dynamo.RequestSpec) bool, report func(*rules.Pass)) func(*rules.Pass) {
	return rules.For(func(p *rules.Pass, request *dynamo.Request) {
		if old, isUpdate := p.Old.(*dynamo.Request); breaks(&request.Spec) && (!isUpdate || !breaks(&old.Spec)) {
			report(p)
		}
	})
}

func omitsHardware(spec *dynamo.RequestSpec) bool {
	return spec.Hardware.GPUSKU == nil && spec.Hardware.VRAMMB == nil && spec.Hardware.NumGPUsPerNode == nil
}

func discovers(p *rules.Pass) bool { return ptr.Deref(p.Policy.Dynamo.GPU.DiscoveryEnabled, true) }

const hardwareHelp = "set gpuSku, vramMb and numGpusPerNode under spec.hardware"

var noHardware = &rules.Rule{
	Name: "dynamo-no-hardware", Severity: diag.Error,
	Doc: "A request describes no hardware, " +
		"and the policy says that the operator's GPU discovery is off, so the operator refuses it.",
	Example: "spec: {model: Qwen/Qwen3-8B}",
	Check: ratcheting(omitsHardware, func(p *rules.Pass) {
		if !discovers(p) {
			p.Report(hardwarePath, "the request describes no hardware, and the operator's GPU discovery is off").
				Notef("the policy says so in dynamo.gpu.discoveryEnabled").Helpf(hardwareHelp)
		}
	}),
}

var thoroughWithAuto = &rules.Rule{
	Name: "dynamo-thorough-needs-backend", Severity: diag.Error,
	Doc:     "searchStrategy is thorough while backend is auto, which is its default. The operator refuses that.",
	Example: "spec: {model: Qwen/Qwen3-8B, searchStrategy: thorough}",
	Check: ratcheting(func(spec *dynamo.RequestSpec) bool {
		return ptr.Deref(spec.SearchStrategy, "") == "thorough" && ptr.Deref(spec.Backend, "auto") == "auto"
	}, func(p *rules.Pass) {
		p.Report(specPath.Child("searchStrategy"), "a thorough search needs a named backend, and backend is auto").
			Helpf("set backend to %s, or else use searchStrategy rapid", diag.Choice(backends))
	}),
}

var noRuntimeVersion = &rules.Rule{
	Name: "dynamo-no-runtime-version", Severity: diag.Error,
	Doc: "The tag of a request's image is no version, " +
		"and runtimeVersionOverride does not give one, so the operator refuses the request.",
	Example: "image: nvcr.io/nvidia/ai-dynamo/dynamo-planner:latest",
	Check: rules.For(func(p *rules.Pass, request *dynamo.Request) {
		spec := &request.Spec
		if spec.Image == "" || spec.RuntimeVersionOverride != "" || dynamo.HasVersionTag(spec.Image) {
			return
		}
		if old, ok := p.Old.(*dynamo.Request); ok && old.Spec.Image == spec.Image &&
			old.Spec.RuntimeVersionOverride == "" && (applies(&old.Spec) || !applies(spec)) {
			return
		}
		p.Report(specPath.Child("runtimeVersionOverride"),
			"the tag of image %q is not a version, and runtimeVersionOverride is not set",
			redact.Passwords(spec.Image)).
			Helpf(versionHelp)
	}),
}

const versionHelp = "use a tag such as 1.6.2, or set runtimeVersionOverride to the version of Dynamo in the image"

var loadGivenTwice = &rules.Rule{
	Name: "dynamo-load-given-twice", Severity: diag.Warning,
	Doc:     "A request sets both concurrency and requestRate. The operator accepts it, and the profiling job fails.",
	Example: "workload: {concurrency: 64, requestRate: 10}",
	Check: rules.For(func(p *rules.Pass, request *dynamo.Request) {
		if load := request.Spec.Workload; load != nil && load.Concurrency != nil && load.RequestRate != nil {
			p.Report(specPath.Child("workload"), "concurrency and requestRate are both set, and the profiler takes one").
				Helpf("remove one of them")
		}
	}),
}

var badTarget = &rules.Rule{
	Name: "dynamo-bad-sla", Severity: diag.Warning,
	Doc: "A latency target is 0 or less, or e2eLatency stands beside ttft or itl. " +
		"The operator accepts it, and the profiling job fails.",
	Example: "sla: {ttft: 300, e2eLatency: 5000}",
	Check: rules.For(func(p *rules.Pass, request *dynamo.Request) {
		sla, at := &request.Spec.SLA, specPath.Child("sla")
		check := func(name string, target *float64) {
			if target != nil && *target <= 0 {
				p.Report(at.Child(name), "the target %s is %g ms, and the profiler needs it above 0", name, *target)
			}
		}
		check("ttft", sla.TTFT)
		check("itl", sla.ITL)
		check("e2eLatency", sla.E2ELatency)
		if sla.E2ELatency != nil && (sla.TTFT != nil || sla.ITL != nil) {
			p.Report(at.Child("e2eLatency"),
				"e2eLatency is set together with ttft or itl, and the profiler does not take both").
				Helpf("keep either e2eLatency, or ttft and itl")
		}
	}),
}
