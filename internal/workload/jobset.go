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
	JobSetExclusiveAnnotation    = "alpha.jobset.sigs.k8s.io/exclusive-topology"
	JobSetNodeSelectorAnnotation = "alpha.jobset.sigs.k8s.io/node-selector"
	jobSetTaint                  = "alpha.jobset.sigs.k8s.io/no-schedule"
)

func fromJobSet(object *jobset.JobSet) *Workload {
	w := replicatedJobs(object.Name, object.Annotations, &object.Spec, SpecPath)
	w.suspendIf(object.Spec.Suspend, SpecPath.Child("suspend"))
	w.managedBy(object.Spec.ManagedBy, "jobset.sigs.k8s.io/jobset-controller")
	return w
}

// replicatedJobs returns a set for each replicated job, in order. Nothing but Kueue makes them start together.
func replicatedJobs(name string, annotations map[string]string, spec *jobset.Spec, at *field.Path) *Workload {
	w := &Workload{Finishes: true, Owns: labelled(jobset.NameLabel, name)}
	stages, claims := map[string]int{}, sharedClaims(spec, at)
	for i := range spec.ReplicatedJobs {
		job, jobPath := &spec.ReplicatedJobs[i], at.Child("replicatedJobs").Index(i)
		set := jobSet(job.JobSpec(), jobPath.Child("template", "spec"))
		if set.Count == 1 {
			set.CountPath = jobPath.Child("replicas")
		}
		set.Name, set.Count = strings.ToLower(job.Name), times(ptr.Deref(job.Replicas, 1), set.Count)
		set.Needed, set.Queued = min(set.Count, 1), set.Count
		set.label(map[string]string{jobset.NameLabel: name, jobset.ReplicatedJobLabel: job.Name})
		set.addMountedClaims(claims)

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
			if topology, ok := annotations[JobSetExclusiveAnnotation]; ok {
				w.Unmodelled = "each Job wants one " + topology + " domain to itself, which JobSet arranges as the pods are made"
			}
			if _, ok := annotations[JobSetNodeSelectorAnnotation]; ok {
				tolerate(&set.Template.Spec, jobSetTaint)
			}
		}
		w.Sets = append(w.Sets, set)
	}
	return w
}

// sharedClaim is a claim that JobSet makes, and where its template is written.
type sharedClaim struct {
	*corev1.PersistentVolumeClaim
	at *field.Path
}

func sharedClaims(spec *jobset.Spec, at *field.Path) map[string]sharedClaim {
	claims := map[string]sharedClaim{}
	for i, policy := range spec.VolumeClaimPolicies {
		for j := range policy.Templates {
			claims[policy.Templates[j].Name] = sharedClaim{&policy.Templates[j], at.Child("volumeClaimPolicies").Index(i).Child("templates").Index(j)}
		}
	}
	return claims
}

// addMountedClaims adds a volume for each claim that a container mounts. As the claim does not exist yet, it stands as an ephemeral one.
func (s *PodSet) addMountedClaims(claims map[string]sharedClaim) {
	if len(claims) == 0 {
		return
	}
	pod, added := &s.Template.Spec, map[string]bool{}
	pod.Volumes = slices.Clip(pod.Volumes)
	for container := range Containers(pod) {
		for _, mount := range container.VolumeMounts {
			if claim, ok := claims[mount.Name]; ok && !added[mount.Name] {
				s.addedFor(SpecPath.Child("volumes").Index(len(pod.Volumes)), claim.at)
				pod.Volumes, added[mount.Name] = append(pod.Volumes, volumeFrom(claim.PersistentVolumeClaim)), true
			}
		}
	}
}
