package kueuequota

import (
	"cmp"
	"slices"
	"strings"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// job names an object that a Workload may stand for.
type job struct{ kind, namespace, name string }

// jobsOf returns the Workload itself, its owners, and the objects after which those are named.
func jobsOf(w *api.Workload) []job {
	jobs := []job{{"Workload", w.Namespace, w.Name}}
	add := func(kind, name string) {
		if name != "" {
			jobs = append(jobs, job{kind, w.Namespace, name})
		}
	}
	for _, owner := range w.OwnerReferences {
		add(owner.Kind, owner.Name)
		switch server, _, isReplica := strings.Cut(owner.Name, cluster.ReplicaMark); {
		case isReplica:
			add(owner.Kind, server)
		case owner.Kind == "Job":
			add("CronJob", workload.ScheduledBy(owner.Name))
		case owner.Kind == "Pod" && len(w.OwnerReferences) == 1:
			replicaSet := workload.GeneratedFrom(owner.Name)
			add("ReplicaSet", replicaSet)
			add("Deployment", workload.GeneratedFrom(replicaSet))
		}
	}
	return jobs
}

// ownWorkloads returns the stored Workloads that stand for an object.
func ownWorkloads(p *rules.Pass) []*api.Workload {
	const prebuilt = workload.PrebuiltWorkloadLabel
	byJob, labels := snapshotOf(p.Cluster).byJob, p.Object.GetLabels()
	name := cmp.Or(labels[prebuilt], p.Object.GetAnnotations()[prebuilt], labels[workload.PodGroupLabel])
	if name != "" && p.Kind.Kind != "Workload" {
		return byJob[job{"Workload", p.Namespace, name}]
	}
	if p.Workload.Owns == nil && slices.Contains([]string{"CronJob", "ReplicaSet", "Deployment"}, p.Kind.Kind) {
		return nil // It is new, so a name that looks like its child's is another's.
	}
	return byJob[job{p.Kind.Kind, p.Namespace, p.Object.GetName()}]
}
