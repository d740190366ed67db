package gpu

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/karpenter"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload/commandline"
)

var sidecarOutlivesJob = &rules.Rule{
	Name: "istio-sidecar-outlives-job", Severity: diag.Warning,
	Doc: "Istio adds its proxy to every pod of the namespace. " +
		"Unless that is a native sidecar, it runs on after the work is done, " +
		"so the job never ends and keeps its GPUs.",
	Example: "kind: Namespace\nmetadata:\n  labels: {istio-injection: enabled}\n---\nkind: Job",
	CheckPods: func(p *rules.PodPass) {
		const inject = "sidecar.istio.io/inject"
		pod := p.Set.Pod
		// A RayJob removes its cluster, and an MPIJob ends with its launcher.
		if !p.Workload.Finishes || pod.Spec.HostNetwork || p.Set.Partial || isRay(p.Pass) && p.Set.Name != "submitter" ||
			p.Kind.Kind == "MPIJob" && p.Set.Name != "launcher" {
			return
		}
		// Not cluster.Get: where namespaces are not known, this rule alone is no reason for a note.
		injected := cluster.DerivedFromSetup(p.Cluster, injectedNamespaces)[p.Namespace]
		if !injected || cmp.Or(pod.Labels[inject], pod.Annotations[inject]) == "false" {
			return
		}
		native := pod.Annotations["sidecar.istio.io/nativeSidecar"]
		if native == "true" || native == "" && bool(cluster.DerivedFromSetup(p.Cluster, usesNativeIstio)) {
			return
		}
		for i := range pod.Spec.Containers {
			if commandline.Mentions(&pod.Spec.Containers[i], "quitquitquit", "scuttle", "envoy-preflight") {
				return
			}
		}
		p.Report(specPath,
			"namespace %s has Istio inject its proxy, which runs on after the work is done, so the pods never finish",
			p.Namespace).
			Notef("no running pod shows istio-proxy as a native sidecar, which is the default from Istio 1.27").
			Helpf(`give the pods the label %s: "false", or the annotation sidecar.istio.io/nativeSidecar: "true"`, inject)
	},
}

type namespaceSet map[string]bool

func injectedNamespaces(view *cluster.View) namespaceSet {
	injected := namespaceSet{}
	for namespace := range cluster.List[corev1.Namespace](view, "") {
		setting := namespace.Labels["istio-injection"]
		if setting == "enabled" || setting == "" && namespace.Labels["istio.io/rev"] != "" {
			injected[namespace.Name] = true
		}
	}
	return injected
}

type nativeIstio bool

func usesNativeIstio(view *cluster.View) nativeIstio {
	for pod := range view.Pods() {
		if pod.NativeIstio {
			return true
		}
	}
	return false
}

var consolidationEvictsJob = &rules.Rule{
	Name: "consolidation-evicts-job", Severity: diag.Note,
	Doc: "Karpenter moves pods off underused nodes to save cost. " +
		"A job that is evicted hours in starts again from its last checkpoint, or from nothing.",
	Example: "kind: Job\n# on a NodePool with consolidationPolicy: WhenEmptyOrUnderutilized,\n" +
		"# and without karpenter.sh/do-not-disrupt",
	CheckPods: func(p *rules.PodPass) {
		const keep = "karpenter.sh/do-not-disrupt"
		if !p.Workload.Finishes || p.Set.Pod.Annotations[keep] != "" ||
			len(p.Cluster.Objects(kinds.For[karpenter.NodePool](), "")) == 0 {
			return
		}
		consolidates := func(node *cluster.Node) bool {
			pool, _ := cluster.Get[karpenter.NodePool](p.Cluster, "", node.Label(karpenter.PoolLabel))
			return pool != nil && pool.Spec.Replicas == nil &&
				pool.Spec.Disruption.ConsolidationPolicy != "WhenEmpty" && pool.Spec.Disruption.ConsolidateAfter != "Never"
		}
		if node, where := unfitNodes(p, consolidates, karpenter.PoolLabel); node != nil {
			p.Report(specPath, "Karpenter may evict the job midway to consolidate, on %s", where).
				Notef("NodePool %s consolidates underused nodes", node.Label(karpenter.PoolLabel)).
				Helpf(`give the pods the annotation %s: "true"`, keep)
		}
	},
}
