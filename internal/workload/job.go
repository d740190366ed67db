package workload

import (
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
)

func fromJob(job *batchv1.Job) *Workload {
	set := jobSet(&job.Spec, SpecPath)
	set.label(map[string]string{batchv1.JobNameLabel: job.Name, "job-name": job.Name, batchv1.ControllerUidLabel: generatedValue, "controller-uid": generatedValue})
	w := &Workload{Sets: []*PodSet{set}, Finishes: true, Owns: ownedBy("Job", job.Name)}
	if len(job.Labels) == 0 {
		// The API server gives a Job without labels those of its template.
		w.queueBy(job.Spec.Template.Labels, set.Path)
	}
	w.suspendIf(job.Spec.Suspend, SpecPath.Child("suspend"))
	if by := ptr.Deref(job.Spec.ManagedBy, batchv1.JobControllerName); by != batchv1.JobControllerName {
		w.Unmodelled = "the Job is managed by " + by + ", which may run it in another cluster"
		w.Elsewhere = true
	}
	return w
}

func fromCronJob(cron *batchv1.CronJob) *Workload {
	at := SpecPath.Child("jobTemplate")
	w := &Workload{
		Sets: []*PodSet{jobSet(&cron.Spec.JobTemplate.Spec, at.Child("spec"))}, Finishes: true,
		Owns: func(pod *cluster.Pod) bool { return pod.OwnerKind == "Job" && isChildName(pod.OwnerName, cron.Name) },
	}
	w.queueBy(cron.Spec.JobTemplate.Labels, at)
	w.suspendIf(cron.Spec.Suspend, SpecPath.Child("suspend"))
	return w
}

// jobSet returns the pods of a Job whose spec is written at the given path.
func jobSet(spec *batchv1.JobSpec, at *field.Path) *PodSet {
	count, countPath := ptr.Deref(spec.Parallelism, 1), at.Child("parallelism")
	if spec.Completions != nil && *spec.Completions < count {
		count, countPath = *spec.Completions, at.Child("completions")
	}
	return independentSet(count, countPath, &spec.Template, at.Child("template"))
}
