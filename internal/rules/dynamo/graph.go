package dynamo

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/dynamo"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest/redact"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/enum"
	"github.com/willrun/willrun/internal/workload/adapters"
)

// The errors of this file mirror DynamoGraphDeploymentValidator.Validate and the graph's CRD, Dynamo 1.7.

// graphOf returns the object if it is a graph. A type switch is cheaper than asserting the interface.
func graphOf(p *rules.Pass) dynamo.AnyGraph {
	switch graph := p.Object.(type) {
	case *dynamo.Graph:
		return graph
	case *dynamo.AlphaGraph:
		return graph
	}
	return nil
}

func forGraphs(check func(*rules.Pass, dynamo.Outline)) func(*rules.Pass) {
	return func(p *rules.Pass) {
		if graph := graphOf(p); graph != nil {
			check(p, graph.Outline())
		}
	}
}

func forParts(check func(*rules.Pass, dynamo.Part)) func(*rules.Pass) {
	return forGraphs(func(p *rules.Pass, graph dynamo.Outline) {
		for _, part := range graph.Parts {
			check(p, part)
		}
	})
}

const maxComponents = 25

var badComponents = &rules.Rule{
	Name: "dynamo-components", Severity: diag.Error,
	Doc: "A graph has no components. In v1beta1 also: " +
		"more than 25, one without a name, two of one name, or two of type epp.",
	Example: "components:\n  - {name: decode, type: decode}\n  - {name: Decode, type: decode}",
	Check: forGraphs(func(p *rules.Pass, graph dynamo.Outline) {
		if len(graph.Parts) == 0 {
			p.Report(graph.PartsPath, "the graph has no component, and needs at least one")
			return
		}
		if graph.Parts[0].Component == nil {
			return
		}
		if len(graph.Parts) > maxComponents {
			p.Report(graph.PartsPath, "the graph has %d components, and can have at most %d", len(graph.Parts), maxComponents)
		}
		names := map[string]string{}
		pickers := 0
		for _, part := range graph.Parts {
			if earlier, ok := names[strings.ToLower(part.Name)]; part.Name == "" {
				p.Report(part.Path.Child("name"), "the component has no name")
			} else if ok {
				p.Report(part.Path.Child("name"),
					"an earlier component is named %q, and names must differ in more than case", earlier)
			}
			names[strings.ToLower(part.Name)] = part.Name
			if part.Component.Type != "epp" {
				continue
			}
			pickers++
			if pickers > 1 {
				p.Report(part.Path.Child("type"), "an earlier component is of type epp too, and a graph may have one")
			}
		}
	}),
}

var badCount = &rules.Rule{
	Name: "dynamo-component-count", Severity: diag.Error,
	Doc:     "A component's replicas is negative or its nodeCount is below 2, which the operator's schema refuses.",
	Example: "multinode: {nodeCount: 1}",
	Check: forParts(func(p *rules.Pass, part dynamo.Part) {
		if part.Replicas != nil && *part.Replicas < 0 {
			p.Report(part.Path.Child("replicas"), "replicas is %d, and must not be negative", *part.Replicas)
		}
		if part.Multinode != nil && part.Nodes() < 2 {
			p.Report(part.Path.Child("multinode", "nodeCount"), "nodeCount is %d, and must be 2 or more", part.Nodes()).
				Helpf("for one node, remove multinode")
		}
	}),
}

var noMountPoint = &rules.Rule{
	Name: "dynamo-no-mount-point", Severity: diag.Error,
	Doc:     "A v1alpha1 service mounts a claim with no mountPoint, which only a compilation cache may leave out.",
	Example: "volumeMounts:\n  - {name: cache}",
	Check: forParts(func(p *rules.Pass, part dynamo.Part) {
		if part.Service == nil {
			return
		}
		for i, mount := range part.Service.VolumeMounts {
			if mount.MountPoint == "" && !mount.UseAsCompilationCache {
				p.Report(part.Path.Child("volumeMounts").Index(i).Child("mountPoint"),
					"the mount of %q has no mountPoint", mount.Name).Helpf("add one, or set useAsCompilationCache: true")
			}
		}
	}),
}

var multinodeType = &rules.Rule{
	Name: "dynamo-multinode-type", Severity: diag.Error,
	Doc: "A v1beta1 component is multinode and is a frontend, planner or epp, or has no type, " +
		"which the operator refuses.",
	Example: "- name: frontend\n  type: frontend\n  multinode: {nodeCount: 2}",
	Check: forParts(func(p *rules.Pass, part dynamo.Part) {
		// A type that is not known may be a newer kind of worker.
		singleNodeTypes := []string{"", "frontend", "planner", "epp"}
		if part.Component != nil && part.Multinode != nil && slices.Contains(singleNodeTypes, part.Component.Type) {
			p.Report(part.Path.Child("multinode"),
				"component %q is of type %q, and only worker, prefill and decode can be multinode",
				part.Name, part.Component.Type)
		}
	}),
}

var componentImage = &rules.Rule{
	Name: "dynamo-component-image", Severity: diag.Warning,
	Doc: "The main container of a v1beta1 component has no image, " +
		"or one whose tag is no version while runtimeVersionOverride is not set. Recent operators refuse that.",
	Example: "containers:\n  - {name: main, image: nvcr.io/nvidia/ai-dynamo/vllm-runtime:latest}",
	Check: forParts(func(p *rules.Pass, part dynamo.Part) {
		if part.Component == nil {
			return
		}
		shared := len(part.Component.Roles) == 0
		for i, role := range part.Component.Roles {
			if role.PodTemplate == nil {
				shared = true
			} else {
				checkImage(p, part, role.PodTemplate, part.Path.Child("roles").Index(i))
			}
		}
		if shared {
			checkImage(p, part, part.Component.PodTemplate, part.Path)
		}
	}),
}

func checkImage(p *rules.Pass, part dynamo.Part, template *corev1.PodTemplateSpec, owner *field.Path) {
	var spec corev1.PodSpec
	if template != nil {
		spec = template.Spec
	}
	imageOf := func(containers []corev1.Container, name string) string {
		if i := slices.IndexFunc(containers, func(c corev1.Container) bool { return c.Name == name }); i >= 0 {
			return containers[i].Image
		}
		return ""
	}
	image := imageOf(spec.Containers, dynamo.MainContainer)
	if image == "" {
		p.Report(owner.Child("podTemplate"),
			"component %q has no container named main with an image, which recent operators refuse", part.Name)
		return
	}
	if sidecar := part.Component.DynamoSidecar; sidecar != "" {
		image = imageOf(spec.InitContainers, sidecar)
	}
	if part.RuntimeVersionOverride == "" && !dynamo.HasVersionTag(image) {
		p.Report(part.Path.Child("runtimeVersionOverride"),
			"the tag of image %q is not a version and runtimeVersionOverride is unset, which recent operators refuse",
			redact.Passwords(image)).
			Helpf(versionHelp)
	}
}

var unknownFramework = &rules.Rule{
	Name: "dynamo-unknown-framework", Severity: diag.Error,
	Doc: "A graph's backendFramework is vllm, sglang or trtllm in the wrong case, " +
		"which the operator's schema refuses.",
	Example: "backendFramework: vLLM",
	Check: forGraphs(func(p *rules.Pass, graph dynamo.Outline) {
		enum.Check(p, specPath.Child("backendFramework"), graph.BackendFramework, backends...)
	}),
}

var badAmount = &rules.Rule{
	Name: "dynamo-bad-amount", Severity: diag.Error,
	Doc: "An amount in a v1alpha1 service's resources is no quantity, so the operator makes no pods. " +
		"One that is no string is refused as a wrong type.",
	Example: "resources:\n  limits: {memory: 64GB}",
	Check: forParts(func(p *rules.Pass, part dynamo.Part) {
		if part.Service == nil {
			return
		}
		resources, at := &part.Service.Resources, part.Path.Child("resources")
		requests, limits := resources.Requests.List(at.Child("requests")), resources.Limits.List(at.Child("limits"))
		for _, amount := range slices.Concat(requests, limits) {
			if _, ok := amount.Quantity(); !ok {
				p.Report(amount.Path, "%.40q is not a quantity of %s", amount.Text, amount.Name).
					Helpf(`write a number with an optional suffix, such as "2", "500m" or "64Gi"`)
			}
		}
	}),
}

var needsGrove = &rules.Rule{
	Name: "dynamo-needs-grove", Severity: diag.Error,
	Doc:     "A graph sets priorityClassName or minAvailable while Grove is off for it, which the operator refuses.",
	Example: "metadata:\n  annotations: {nvidia.com/enable-grove: \"false\"}\nspec:\n  priorityClassName: serving",
	Check: forGraphs(func(p *rules.Pass, graph dynamo.Outline) {
		why := adapters.WithoutGrove(p.Context, graphOf(p))
		if why == "" {
			return
		}
		if graph.PriorityClassName != "" {
			p.Report(specPath.Child("priorityClassName"), "a graph's priorityClassName needs Grove, and %s", why).
				Helpf("set it in each component's pod instead")
		}
		for _, part := range graph.Parts {
			if part.MinAvailable != nil {
				p.Report(part.Path.Child("minAvailable"), "minAvailable needs Grove, and %s", why).Helpf("remove it")
			}
		}
	}),
}

const maxGroveNameLength = 45

var nameTooLong = &rules.Rule{
	Name: "dynamo-name-too-long", Severity: diag.Warning,
	Doc: "The names of a graph and one of its components are too long together for Grove's pod names. " +
		"Where Grove is installed, the operator refuses the graph.",
	Example: "metadata: {name: qwen3-235b-a22b-disaggregated-prod}\nspec:\n  components: [{name: VllmDecodeWorker}]",
	Check: forParts(func(p *rules.Pass, part dynamo.Part) {
		graph := graphOf(p)
		length, counted := len(graph.GetName())+len(part.Name), ""
		if part.Nodes() > 1 {
			// The name is that of a scaling group and, with a suffix for the role, of each of its cliques.
			length += len(part.Name) + len("-ldr")
			counted = ", a multinode one counting twice,"
		}
		if length <= maxGroveNameLength || adapters.WithoutGrove(p.Context, graph) != "" {
			return
		}
		at := part.Path
		if part.Component != nil {
			at = at.Child("name")
		}
		p.Report(at, "the names of the graph and of component %q%s come to %d characters, and Grove allows %d",
			part.Name, counted, length, maxGroveNameLength).
			Helpf("shorten the graph's name by %d, or the component's", length-maxGroveNameLength)
	}),
}

var noOrchestrator = &rules.Rule{
	Name: "dynamo-no-orchestrator", Severity: diag.Warning,
	Doc:     "A component is multinode, and the operator has neither Grove nor LeaderWorkerSet to make its pods with.",
	Example: "multinode: {nodeCount: 2}",
	Check: forParts(func(p *rules.Pass, part dynamo.Part) {
		if part.Nodes() < 2 {
			return
		}
		grove, lws := adapters.WithoutGrove(p.Context, graphOf(p)), adapters.WithoutLWS(p.Context)
		if grove != "" && lws != "" {
			p.Report(part.Path.Child("multinode"),
				"a multinode component needs Grove or LeaderWorkerSet, but %s, and %s", grove, lws).
				Helpf("install Grove, or LeaderWorkerSet with Volcano")
		}
	}),
}
