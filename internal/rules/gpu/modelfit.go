package gpu

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/models"
	"github.com/willrun/willrun/internal/rules"
)

// One check reports all of these rules, so that a server's flags and GPUs are read once.
var (
	modelTooLarge = &rules.Rule{
		Name: "model-exceeds-gpu-memory", Severity: diag.Warning,
		Doc: "The model's weights, and the KV cache for one request, are more than the server may use of any GPU that " +
			"its pod could get, with no overhead counted. It exits once it has downloaded the model.",
		Example:     "args: [--model, meta-llama/Llama-3.3-70B-Instruct]\n...\nlimits: {nvidia.com/gpu: 1}  # an L4",
		Check:       checkModels,
		AlsoReports: otherModelRules,
	}
	otherModelRules = []*rules.Rule{
		modelMayNotFit, modelDoesNotDivide, contextAboveModel, unsupportedWeights, serverOnSharedGPU,
	}

	modelMayNotFit = &rules.Rule{
		Name: "model-may-not-fit", Severity: diag.Note, BarsAdvice: true,
		Doc: "The model fits its GPUs only if the server's overhead is small, " +
			"or fits only some of the types of GPU that its pod could get.",
		Example: "args: [--model, Qwen/Qwen3-32B, --max-model-len, \"32000\"]  # on one H100",
	}
	modelDoesNotDivide = &rules.Rule{
		Name: "model-does-not-divide", Severity: diag.Warning,
		Doc: "The model's heads, or its experts' FP8 blocks, cannot be divided by the tensor parallel size. " +
			"The server exits.",
		Example: "args: [--model, Qwen/Qwen2.5-7B-Instruct, --tensor-parallel-size, \"8\"]  # it has 28 heads",
	}
	contextAboveModel = &rules.Rule{
		Name: "context-above-model", Severity: diag.Warning,
		Doc:     "--max-model-len is more than the model's context, on which vLLM exits.",
		Example: "args: [--model, meta-llama/Meta-Llama-3-8B-Instruct, --max-model-len, \"32768\"]  # it has 8192",
	}
	unsupportedWeights = &rules.Rule{
		Name: "gpu-lacks-number-type", Severity: diag.Warning,
		Doc: "The weights are quantized to a type for which vLLM has no kernel on any GPU that the pod could get. " +
			"It exits.",
		Example: "args: [--model, openai/gpt-oss-20b]  # MXFP4, on a T4",
	}
	serverOnSharedGPU = &rules.Rule{
		Name: "server-on-shared-gpu", Severity: diag.Note,
		Doc: "vLLM takes most of a GPU's memory, and exits if that much is not free. " +
			"Under time slicing, MPS or KAI's fractions, other pods hold parts of it.",
		Example: "image: vllm/vllm-openai  # on nodes with nvidia.com/gpu.replicas: \"4\"",
	}
)

func checkModels(p *rules.Pass) {
	if p.Workload == nil || p.SkipAdvice && len(p.Policy.Rules) == 0 {
		return
	}
	for _, s := range servedModels(p) {
		known := models.Find(s.model, p.Policy.Models, p.Models)
		// Of an unknown model, only the name may tell something.
		model := cmp.Or(known, &models.Model{Format: models.FormatInName(s.model)})
		settings, format, ok := s.readSettings(model)
		if !ok {
			continue
		}
		f := fit{Pass: p, served: s, shape: model, settings: settings, format: format, offers: s.offered(p)}
		f.checkSharing()
		if f.checkNumberType() && known != nil && f.checkDivision() && f.checkContext() {
			f.checkMemory()
		}
	}
}

// fit is one server's model against the GPUs that it could get. Its checks report whether they have passed.
type fit struct {
	*rules.Pass
	*served
	shape    *models.Model
	settings models.Settings
	format   models.Format
	offers   offers
}

func (f *fit) checkSharing() {
	isOwn := func(o offer) bool {
		return !o.IsShared() || o.Part == models.Fraction && o.Limit >= f.settings.Share*o.Memory
	}
	if f.server == vLLM && f.settings.Share > 0.5 && len(f.offers) > 0 && !slices.ContainsFunc(f.offers, isOwn) {
		f.Add(serverOnSharedGPU, f.at, fmt.Sprintf("vLLM exits unless %.0f%% of the GPU is free, and the pod gets only a %s",
			100*f.settings.Share, f.offers[0].Part)).
			Helpf("lower %s to the pod's part, or use a whole GPU", f.flag(vLLMFlags.share))
	}
}

// loadsOn reports whether the weights' number type is not known to be beyond a GPU.
func (f *fit) loadsOn(o offer) bool {
	return f.server != vLLM || o.Capability == 0 || o.Capability >= f.format.OldestCapability(f.minor())
}

func (f *fit) checkNumberType() bool {
	if len(f.offers) == 0 || slices.ContainsFunc(f.offers, f.loadsOn) {
		return true
	}
	needed := f.format.OldestCapability(f.minor())
	newest := slices.MaxFunc(f.offers, func(a, b offer) int { return a.Capability - b.Capability })
	finding := f.Add(unsupportedWeights, f.at, fmt.Sprintf(
		"the weights are %s, for which this vLLM needs compute capability %.1f, and the %s has %.1f",
		f.format, float64(needed)/10, newest, float64(newest.Capability)/10)).
		Helpf("use a checkpoint in another format, or a newer GPU")
	if newest.Capability >= f.format.OldestCapability(0) {
		finding.Helpf("use a newer vLLM, a checkpoint in another format, or a newer GPU")
	}
	return false
}

// undivided says why the server cannot divide the model. TensorRT-LLM has ways that are not followed.
func (f *fit) undivided(settings models.Settings) string {
	switch f.server {
	case vLLM:
		return f.shape.Undivided(settings)
	case sgLang, tgi:
		return f.shape.UndividedHeads(settings)
	}
	return ""
}

func (f *fit) checkDivision() bool {
	reason := f.undivided(f.settings)
	// SGLang pads the heads on CPUs.
	if reason == "" || f.server != vLLM && len(f.offers) == 0 && !usesGPUs(f.hosts[0].container.Container) {
		return true
	}
	finding := f.Add(modelDoesNotDivide, f.at, fmt.Sprintf("%s cannot load %s: %s", f.name, f.shape.Name, reason))
	fewer := f.settings
	if fewer.ExpertParallel = true; f.undivided(fewer) == "" {
		finding.Helpf("add %s", f.flag([]string{"enable-expert-parallel"}))
		return false
	}
	for fewer = f.settings; fewer.Tensor > 1 && (f.undivided(fewer) != "" || f.settings.Tensor%fewer.Tensor != 0); {
		fewer.Tensor--
	}
	switch stages := f.settings.Tensor / fewer.Tensor * f.settings.Pipeline; {
	case f.allGPUs > 0:
		finding.Helpf("it uses every GPU that it sees, so ask for %d", fewer.Tensor)
	case f.flags().pipeline == nil:
		finding.Helpf("set %s", f.setting(f.flags().tensor, fewer.Tensor))
	default:
		finding.Helpf("set %s and %s", f.setting(f.flags().tensor, fewer.Tensor), f.setting(f.flags().pipeline, stages))
	}
	return false
}

func (f *fit) checkContext() bool {
	const override = "VLLM_ALLOW_LONG_MAX_MODEL_LEN"
	maySetOverride := func(h host) bool { return maySet(f.Pass, h.container.Container, override) }
	// Another revision may have another context.
	if f.server != vLLM || f.shape.Context == 0 || f.settings.Length <= f.shape.Context || f.command.Has("revision") ||
		len(f.hosts) == 0 || slices.ContainsFunc(f.hosts, maySetOverride) {
		return true
	}
	f.Add(contextAboveModel, f.at, fmt.Sprintf("%s is %d, and %s has a context of %d tokens, so vLLM exits",
		f.flag(vLLMFlags.length), f.settings.Length, f.shape.Name, f.shape.Context)).
		Notef("its dimensions are from %s", f.shape.Source).
		Helpf("set it to %d or less, or extend the context with --hf-overrides", f.shape.Context)
	return false
}

func (f *fit) outcome(settings models.Settings, o offer) models.Outcome {
	if o.Memory == 0 {
		return models.Fits
	}
	return f.shape.Sum(settings, o.GPU).Outcome()
}

// fitsBeyondFraction reports whether the model may fit by taking more than the fraction that KAI counts for its pod.
func (f *fit) fitsBeyondFraction(o offer) bool {
	o.Limit = 0
	return o.Part == models.Fraction && f.outcome(f.settings, o) != models.TooLarge
}

func (f *fit) checkMemory() {
	if len(f.offers) == 0 {
		return
	}
	budget := func(o offer) float64 { return f.shape.Sum(f.settings, o.GPU).Budget }
	byOutcome := func(a, b offer) int {
		return cmp.Or(cmp.Compare(f.outcome(f.settings, a), f.outcome(f.settings, b)), cmp.Compare(budget(b), budget(a)))
	}
	best, worst := slices.MinFunc(f.offers, byOutcome), slices.MaxFunc(f.offers, byOutcome)
	var finding *diag.Finding
	switch sum := f.shape.Sum(f.settings, best.GPU); {
	case f.outcome(f.settings, best) == models.TooLarge && slices.ContainsFunc(f.offers, f.fitsBeyondFraction):
		finding = f.Add(modelMayNotFit, f.at, fmt.Sprintf(
			"%s needs at least %s of memory on each GPU, and the pod asks for %s of the %s",
			f.shape.Name, models.SizeText(sum.Weights.Least+sum.Cache.Least), models.SizeText(best.Limit), best))
		f.explain(finding, best, "it starts only while other pods leave the rest free")
		finding.Helpf("ask for a larger fraction, or for a whole GPU instead")
		return
	case f.outcome(f.settings, best) == models.TooLarge:
		finding = f.ReportAt(f.at, "%s needs at least %s of memory on each GPU, and %s may use %s of the %s: %s",
			f.shape.Name, models.SizeText(sum.Weights.Least+sum.Cache.Least), f.name, models.SizeText(sum.Budget), best,
			f.parts(sum.Weights.Least, sum.Cache.Least))
		f.explain(finding, best, "no overhead is counted")
	case f.outcome(f.settings, best) == models.NearEdge:
		needed := sum.Weights.Likely + sum.Cache.Likely
		finding = f.Add(modelMayNotFit, f.at, fmt.Sprintf(
			"%s needs about %s of memory on each GPU, and %s may use %s of the %s: %s",
			f.shape.Name, models.SizeText(needed), f.name, models.SizeText(sum.Budget), best,
			f.parts(sum.Weights.Likely, sum.Cache.Likely)))
		f.explain(finding, best, "its overhead, of up to "+models.SizeText(sum.Overhead)+", decides")
	case f.outcome(f.settings, worst) == models.TooLarge && !f.pinned:
		sum = f.shape.Sum(f.settings, worst.GPU)
		finding = f.Add(modelMayNotFit, f.at, fmt.Sprintf(
			"%s needs at least %s of memory on each GPU, and the pod may get the %s, of which %s may use %s",
			f.shape.Name, models.SizeText(sum.Weights.Least+sum.Cache.Least), worst, f.name, models.SizeText(sum.Budget)))
		finding.Help = f.selectAdvice()
		return
	default:
		return
	}
	f.advise(finding)
}

// parts returns the terms of the sum.
func (f *fit) parts(weights, cache float64) string {
	text := models.SizeText(weights) + " of weights"
	switch {
	case cache == 0:
		return text
	case f.command.Has(f.flags().length...):
		return fmt.Sprintf("%s and %s of KV cache for %d tokens", text, models.SizeText(cache), f.settings.Length)
	}
	return fmt.Sprintf("%s and %s of KV cache for its whole context of %d tokens",
		text, models.SizeText(cache), f.settings.Length)
}

func (f *fit) explain(finding *diag.Finding, o offer, overhead string) {
	evidence := fmt.Sprintf("the GPU has %s", models.SizeText(o.Memory))
	if o.Limit > 0 {
		evidence += ", the pod's share is " + models.SizeText(o.Limit)
	}
	if f.settings.Share < 1 {
		evidence += fmt.Sprintf(", %s takes %.0f%%", f.name, 100*f.settings.Share)
	}
	finding.Notef("%s, and %s", evidence, overhead)
	if len(f.offers) > 1 {
		finding.Notef("it is the largest of the %d types of GPU that the pod could get", len(f.offers))
	}
	finding.Notef("the model's dimensions are from %s", f.shape.Source)
}
