package workload

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/jobset"
)

// With the first annotation, each Job gets a topology domain to itself. With the second too, nodes are marked for it beforehand.
const (
	jobSetExclusiveAnnotation    = "alpha.jobset.sigs.k8s.io/exclusive-topology"
	jobSetNodeSelectorAnnotation = "alpha.jobset.sigs.k8s.io/node-selector"
	jobSetTaint                  = "alpha.jobset.sigs.k8s.io/no-schedule"
)

func fromJobSet(object *jobset.JobSet) *Workload {
	w := replicatedJobs(object.Name, object.Annotations, &object.Spec, SpecPath)
	w.holdIf(object.Spec.Suspend, SpecPath.Child("suspend"))
	w.managedBy(object.Spec.ManagedBy, "jobset.sigs.k8s.io/jobset-controller")
	return w
}

// replicatedJobs returns a set for each replicated job, in order. Nothing but Kueue makes them start together.
func replicatedJobs(name string, annotations map[string]string, spec *jobset.Spec, at *field.Path) *Workload {
	w := &Workload{Finishes: true, Owns: labelled(jobset.NameLabel, name)}
	stages := map[string]int{}
	for i := range spec.ReplicatedJobs {
		job, jobPath := &spec.ReplicatedJobs[i], at.Child("replicatedJobs").Index(i)
		set := jobSet(job.JobSpec(), jobPath.Child("template", "spec"))
		if set.Count == 1 {
			set.CountPath = jobPath.Child("replicas")
		}
		set.Name, set.Count = strings.ToLower(job.Name), times(ptr.Deref(job.Replicas, 1), set.Count)
		set.Needed, set.Queued = min(set.Count, 1), set.Count
		set.label(map[string]string{jobset.NameLabel: name, jobset.ReplicatedJobLabel: job.Name})
		for j, policy := range spec.VolumeClaimPolicies {
			set.addClaimTemplates(policy.Templates, at.Child("volumeClaimPolicies").Index(j).Child("templates"))
		}

		// A job that need only be Ready stays on its nodes while this one runs.
		for _, dependency := range job.DependsOn {
			stage := stages[dependency.Name]
			if dependency.Status == "Complete" {
				stage++
			}
			set.Stage = max(set.Stage, stage)
		}
		stages[job.Name] = set.Stage

		for _, annotations := range []map[string]string{annotations, job.Template.Annotations} {
			if topology, ok := annotations[jobSetExclusiveAnnotation]; ok {
				w.Unmodelled = "each Job wants one " + topology + " domain to itself, which JobSet arranges as the pods are made"
			}
			if _, ok := annotations[jobSetNodeSelectorAnnotation]; ok {
				tolerations := &set.Template.Spec.Tolerations
				*tolerations = append(slices.Clip(*tolerations),
					corev1.Toleration{Key: jobSetTaint, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule})
			}
		}
		w.Sets = append(w.Sets, set)
	}
	return w
}
