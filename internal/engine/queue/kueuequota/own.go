package kueuequota

import (
	"cmp"
	"slices"
	"strings"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// job names an object that a Workload may stand for.
type job struct{ kind, namespace, name string }

// jobsOf returns the Workload itself, its owners, and the objects that they would be the children of.
func jobsOf(w *api.Workload) []job {
	parent := func(name string) string { return name[:max(0, strings.LastIndexByte(name, '-'))] }
	jobs := []job{{"Workload", w.Namespace, w.Name}}
	for _, owner := range w.OwnerReferences {
		jobs = append(jobs, job{owner.Kind, w.Namespace, owner.Name})
		switch {
		case owner.Kind == "Job":
			jobs = append(jobs, job{"CronJob", w.Namespace, parent(owner.Name)})
		case owner.Kind == "Pod" && len(w.OwnerReferences) == 1:
			jobs = append(jobs, job{"ReplicaSet", w.Namespace, parent(owner.Name)}, job{"Deployment", w.Namespace, parent(parent(owner.Name))})
		}
	}
	return jobs
}

// ownWorkloads returns the stored Workloads that stand for an object.
func ownWorkloads(p *rules.Pass) []*api.Workload {
	byJob, labels := ledgerOf(p.Cluster).byJob, p.Object.GetLabels()
	const prebuilt = workload.PrebuiltWorkloadLabel
	if name := cmp.Or(labels[prebuilt], p.Object.GetAnnotations()[prebuilt], labels[workload.PodGroupLabel]); name != "" &&
		p.Kind.Kind != "Workload" {
		return byJob[job{"Workload", p.Namespace, name}]
	}
	own := byJob[job{p.Kind.Kind, p.Namespace, p.Object.GetName()}]
	if p.Workload.Owns == nil && slices.Contains([]string{"CronJob", "ReplicaSet", "Deployment"}, p.Kind.Kind) {
		return nil // It is new, so a name that looks like its child's is another's.
	}
	return own
}
