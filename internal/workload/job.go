package workload

import (
	"maps"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
)

func fromJob(job *batchv1.Job) *Workload {
	set := jobSet(&job.Spec, SpecPath)
	set.label(map[string]string{batchv1.JobNameLabel: job.Name, "job-name": job.Name, batchv1.ControllerUidLabel: fresh, "controller-uid": fresh})
	w := &Workload{Sets: []*PodSet{set}, Finishes: true, Owns: ownedBy("Job", job.Name)}
	if queue := job.Spec.Template.Labels[QueueLabel]; queue != "" && len(job.Labels) == 0 {
		// The API server gives a Job without labels those of its template.
		w.Queue, w.QueuePath = queue, set.Path.Child("metadata", "labels").Key(QueueLabel)
	}
	w.holdIf(job.Spec.Suspend, SpecPath.Child("suspend"))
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
	if queue := cron.Spec.JobTemplate.Labels[QueueLabel]; queue != "" {
		w.Queue, w.QueuePath = queue, at.Child("metadata", "labels").Key(QueueLabel)
	}
	w.holdIf(cron.Spec.Suspend, SpecPath.Child("suspend"))
	return w
}

// jobSet returns the pods of a Job whose spec is written at the given path.
func jobSet(spec *batchv1.JobSpec, at *field.Path) *PodSet {
	count, countPath := ptr.Deref(spec.Parallelism, 1), at.Child("parallelism")
	if spec.Completions != nil && *spec.Completions < count {
		count, countPath = *spec.Completions, at.Child("completions")
	}
	return independent(count, countPath, &spec.Template, at.Child("template"))
}

// independent returns a set of which one pod is enough to begin, and which Kueue admits whole.
func independent(count int32, countPath *field.Path, template *corev1.PodTemplateSpec, at *field.Path) *PodSet {
	count = max(count, 0)
	return &PodSet{Name: "main", Count: count, CountPath: countPath, Needed: min(count, 1), Queued: count, Template: template, Path: at}
}

// fresh stands for a generated label value, which no running pod has.
const fresh = "fresh"

// label records labels that the controller puts on each pod, and that affinity terms can select.
func (s *PodSet) label(labels map[string]string) {
	if s.Labels == nil {
		s.Labels = labels
	} else {
		maps.Copy(s.Labels, labels)
	}
}

// holdIf records that the object is suspended. Under Kueue that means nothing, as Kueue resumes it.
func (w *Workload) holdIf(suspend *bool, at *field.Path) {
	if ptr.Deref(suspend, false) {
		w.Held, w.HeldPath = "it is suspended, and makes no pods until someone resumes it", at
	}
}

// isChildName reports whether child is parent with one generated suffix.
func isChildName(child, parent string) bool {
	suffix, ok := strings.CutPrefix(child, parent)
	return ok && strings.LastIndexByte(suffix, '-') == 0
}
