package adapters

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/dynamo"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

const dynamoGraphLabel = "nvidia.com/dynamo-graph-deployment-name"

// WithoutGrove says why a graph does not become Grove objects, or returns "" when it does or may.
func WithoutGrove(ctx workload.Context, graph dynamo.AnyGraph) string {
	if strings.EqualFold(graph.GetAnnotations()[dynamo.GroveAnnotation], "false") {
		return "the annotation " + dynamo.GroveAnnotation + " turns Grove off"
	}
	return withoutOrchestrator(ctx, "Grove", ctx.Policy.Dynamo.Orchestrators.Grove, groveCRD)
}

// WithoutLWS says why Dynamo's operator makes no LeaderWorkerSets, or returns "" when it does or may.
func WithoutLWS(ctx workload.Context) string {
	return withoutOrchestrator(ctx, "LeaderWorkerSet", ctx.Policy.Dynamo.Orchestrators.LWS,
		"leaderworkersets.leaderworkerset.x-k8s.io")
}

func withoutOrchestrator(ctx workload.Context, name string, setting v1alpha1.DynamoOrchestrator, crd string) string {
	switch {
	case !ptr.Deref(setting.Enabled, true):
		return "the policy says that the operator does not use " + name
	case setting.Enabled == nil && ctx.Cluster.CRD(crd) == cluster.Absent:
		return "the cluster has no " + name
	}
	return ""
}

func fromDynamoGraph(graph dynamo.AnyGraph, ctx workload.Context) *workload.Workload {
	outline := graph.Outline()
	w := &workload.Workload{Gang: true, Owns: labeled(dynamoGraphLabel, graph.GetName())}
	if alpha, ok := graph.(*dynamo.AlphaGraph); ok {
		for _, claim := range alpha.Spec.PVCs {
			if claim.Create {
				w.CreatedClaims = append(w.CreatedClaims, claim.Name)
			}
		}
	}
	w.QueueMode = workload.NotQueued
	toKAI := goesToKAI(ctx, graph)
	switch {
	case toKAI && graph.GetAnnotations()[dynamo.QueueAnnotation] != "":
	case toKAI:
		w.Assume(diag.SchedulerName, "Dynamo's operator hands a graph to KAI wherever it finds that, unless told not to")
	case WithoutGrove(ctx, graph) == "":
		w.Scheduler = "that Grove uses"
		w.Assume(diag.Starts,
			"the operator may turn the graph into Grove objects, unless Grove is off or not installed")
	case slices.ContainsFunc(outline.Parts, func(part dynamo.Part) bool {
		return part.Nodes() > 1 && ptr.Deref(part.Replicas, 1) > 0
	}):
		w.Scheduler = "volcano"
	}
	// Deployments are judged together. Under another scheduler, only a replica that cannot be held alone is proof.
	apart := w.Scheduler != ""
	for i, part := range outline.Parts {
		for _, set := range dynamoSets(graph, part) {
			if apart {
				set.Stage = i
			}
			if toKAI {
				handToKAI(w, set, graph, part)
			}
			if part.SharesGPUs() {
				dropGPUs(&set.Template.Spec)
				w.Assume(diag.Starts, "the GPU memory service turns the GPUs of %s into DRA claims", part.Name)
			}
			if spec := &set.Template.Spec; spec.PriorityClassName == "" && outline.PriorityClassName != "" {
				spec.PriorityClassName = outline.PriorityClassName
				set.WrittenAt(workload.SpecPath.Child("priorityClassName"), workload.SpecPath.Child("priorityClassName"))
			}
			addLabels(set, map[string]string{dynamoGraphLabel: graph.GetName(), "nvidia.com/dynamo-component": part.Name})
			w.Sets = append(w.Sets, set)
		}
	}
	return w
}

// dynamoSets returns the pods of one part: one set, or two where leader and workers differ.
func dynamoSets(graph dynamo.AnyGraph, part dynamo.Part) []*workload.PodSet {
	replicas, nodes := max(ptr.Deref(part.Replicas, 1), 0), max(part.Nodes(), 1)
	counted := func(set *workload.PodSet, name string, perReplica int32) *workload.PodSet {
		set.Name, set.CountPath = name, part.Path.Child("replicas")
		if part.Multinode != nil {
			set.CountPath = part.Path.Child("multinode", "nodeCount")
		}
		set.Count = times(replicas, perReplica)
		set.Needed = min(replicas, 1) * perReplica
		set.Queued = set.Needed
		return set
	}
	if alpha, ok := graph.(*dynamo.AlphaGraph); ok {
		return []*workload.PodSet{counted(servicePods(part.Service, part.Path, alpha.Spec.PVCs), part.Name, nodes)}
	}
	component := part.Component
	hasTemplate := func(role dynamo.Role) bool { return role.PodTemplate != nil }
	if nodes == 1 || !slices.ContainsFunc(component.Roles, hasTemplate) {
		return []*workload.PodSet{counted(componentPods(component, component.PodTemplate, part.Path), part.Name, nodes)}
	}
	role := func(name string, perReplica int32) *workload.PodSet {
		template, at := component.PodTemplate, part.Path
		for i, role := range component.Roles {
			if role.Name == name && role.PodTemplate != nil {
				template, at = role.PodTemplate, part.Path.Child("roles").Index(i)
			}
		}
		return counted(componentPods(component, template, at), part.Name+" "+name, perReplica)
	}
	return []*workload.PodSet{role("leader", 1), role("worker", nodes-1)}
}

// componentPods completes the podTemplate, which may be nil, of a v1beta1 component or of one of its roles.
func componentPods(component *dynamo.Component, written *corev1.PodTemplateSpec, owner *field.Path) *workload.PodSet {
	set := &workload.PodSet{Template: &corev1.PodTemplateSpec{}, Path: owner.Child("podTemplate")}
	if written != nil {
		set.Template = written.DeepCopy()
	}
	spec := &set.Template.Spec
	main := slices.IndexFunc(spec.Containers, func(c corev1.Container) bool { return c.Name == dynamo.MainContainer })
	if main < 0 {
		main = len(spec.Containers)
		spec.Containers = append(spec.Containers, corev1.Container{Name: dynamo.MainContainer})
		set.AddedFor(workload.Container{Index: main}.Path(), set.Path)
	}
	completeDynamoPod(set, &spec.Containers[main],
		component.SharedMemorySize == nil || !component.SharedMemorySize.IsZero())
	return set
}
