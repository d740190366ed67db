package operators

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/appwrapper"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload/adapters"
)

// inferredKinds are those whose pod sets AppWrapper finds by itself. Of the first four, each has one.
var inferredKinds = []string{"Pod", "Deployment", "StatefulSet", "Job", "JobSet", "PyTorchJob", "RayCluster", "RayJob"}

// Mirrors validateAppWrapperCreate, github.com/project-codeflare/appwrapper@v1.2.1 internal/webhook.
var invalidAppWrapper = &rules.Rule{
	Name: "appwrapper-invalid", Severity: diag.Error,
	Doc:     "AppWrapper's webhook refuses the object.",
	Example: "kind: AppWrapper\n...\ncomponents:\n  - podSets:\n      - path: spec.template  # template.spec.template",
	Check: rules.For(func(p *rules.Pass, wrapper *appwrapper.AppWrapper) {
		const maxPodSets = 8
		podSets := 0
		for i := range wrapper.Spec.Components {
			component, at := &wrapper.Spec.Components[i], specPath.Child("components").Index(i)
			header, object := adapters.Wrapped(component)
			if _, nested := object.(*appwrapper.AppWrapper); nested {
				p.Report(at.Child("template", "kind"), "an AppWrapper cannot hold another")
			}
			// Where the AppWrapper names no namespace, kubectl may be given the component's.
			if other := header.Namespace; other != "" && wrapper.Namespace != "" && other != wrapper.Namespace {
				p.Report(at.Child("template", "metadata", "namespace"),
					"the component is in namespace %s, and its AppWrapper in %s", other, wrapper.Namespace)
			}
			podSets += len(component.PodSets)
			if len(component.PodSets) == 0 && slices.Contains(inferredKinds, header.Kind) {
				podSets++
			}
			checkWrappedPodSets(p, at.Child("podSets"), component, object)
		}
		if podSets == 0 || podSets > maxPodSets {
			p.Report(specPath.Child("components"), "the components have %s, and must have from 1 to %d",
				diag.Count(podSets, "pod set"), maxPodSets).
				Helpf("podSets must be written for all kinds but Pod, Deployment, StatefulSet, Job, JobSet, PyTorchJob and Ray's")
		}
	}),
}

func checkWrappedPodSets(p *rules.Pass, at *field.Path, component *appwrapper.Component, object kinds.Object) {
	// More than eight are refused anyway.
	for i, set := range component.PodSets[:min(len(component.PodSets), 8)] {
		one := appwrapper.Component{Template: component.Template, PodSets: []appwrapper.PodSet{set}}
		if pods := adapters.DeclaredPods(&one, ""); len(pods.Sets) == 0 {
			p.Report(at.Index(i).Child("path"), "the component has no valid pod template at %q", set.Path).
				Helpf("the path begins with template, as in template.spec.template")
		}
	}
	if object == nil || len(component.PodSets) != 1 {
		return
	}
	if kind := kinds.Of(object); !kind.Is(kinds.Builtin) || !slices.Contains(inferredKinds[1:4], kind.Kind) {
		return
	}
	stated, made := ptr.Deref(component.PodSets[0].Replicas, 1), adapters.Convert(object, p.Context).Pods()
	if int64(stated) != made {
		p.Report(at.Index(0).Child("replicas"), "replicas is %d, and the component makes %s",
			stated, diag.Count(made, "pod")).Helpf("leave out podSets, which AppWrapper infers for this kind")
	}
}
