package kueue

import (
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// Mirrors ValidateJobOnCreate, sigs.k8s.io/kueue@v0.19.2 pkg/controller/jobframework.
var invalidJobSetting = &rules.Rule{
	Name: "kueue-invalid-job-setting", Severity: diag.Error,
	Doc: "Kueue's webhook refuses a job for one of its kueue.x-k8s.io labels or annotations.",
	Example: `kind: Job
metadata:
  annotations:
    kueue.x-k8s.io/job-min-parallelism: "8"   # must be below parallelism
spec:
  parallelism: 8`,
	Check: func(p *rules.Pass) {
		// Without a sign that Kueue is at work, its labels are just labels.
		if _, managed := QueueOf(p); !managed || isKueueObject(p) {
			return
		}
		if name := p.Workload.Queue; name != "" && len(content.IsDNS1123Subdomain(name)) > 0 {
			p.Report(p.Workload.QueuePath, "%q cannot be the name of a LocalQueue", name).
				Helpf("use lower-case letters, digits, '-' and '.'")
		}
		meta, at := workload.JobMeta(p.Object)
		// Servers are queued through their pods, and Kueue does not read these on them.
		if p.Kind.Group != "apps" && p.Kind.Kind != "LeaderWorkerSet" {
			checkExecutionSettings(p)
		}
		if job := jobSpec(p); job != nil {
			checkJob(p, job, meta.GetAnnotations(), at.Child("annotations"))
		}
		if pod, ok := p.Object.(*corev1.Pod); ok {
			checkPodGroup(p, pod)
		}
		for _, set := range p.Workload.Sets {
			if len(set.Template.Annotations) > 0 && !set.OwnedByOther {
				checkTopologyRequest(p, set)
			}
		}
	},
}

// Mirrors validateCreateForMaxExecTime and ValidateElasticJobAnnotation, in the same package.
func checkExecutionSettings(p *rules.Pass) {
	meta, at := workload.JobMeta(p.Object)
	if text, ok := meta.GetLabels()[workload.MaxExecTimeLabel]; ok {
		positive(p, at.Child("labels").Key(workload.MaxExecTimeLabel).String(), workload.MaxExecTimeLabel, text)
	}
	isElastic := meta.GetAnnotations()[workload.ElasticAnnotation] == "true"
	if isElastic && p.Kind.Group != "batch" && p.Kind.Group != "ray.io" {
		p.Report(at.Child("annotations").Key(workload.ElasticAnnotation),
			"Kueue has no elastic %s: only Jobs and Ray's kinds can be elastic", p.Kind.Kind)
	}
}

// positive parses a value that must be a whole number above 0. It returns 0 for any other.
func positive(p *rules.Pass, path, key, text string) int {
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 {
		p.ReportAt(path, "%s is %q, and must be a whole number above 0", key, text)
		return 0
	}
	return number
}

// Mirrors validatePartialAdmissionCreate and validateSyncCompletionCreate,
// sigs.k8s.io/kueue@v0.19.2 pkg/controller/jobs/job.
func checkJob(p *rules.Pass, job *batchv1.JobSpec, annotations map[string]string, at *field.Path) {
	old, _ := p.Old.(*batchv1.Job)
	if old != nil && !ptr.Deref(old.Spec.Suspend, false) && !ptr.Deref(job.Suspend, false) {
		if was, now := old.Labels[workload.QueueLabel], p.Workload.Queue; was != "" && now != "" && was != now {
			p.Report(p.Workload.QueuePath, "the Job runs in queue %q, and only a suspended Job can change its queue", was)
		}
	}
	// Kueue checks the rest only in a new Job, as it changes parallelism itself.
	if old != nil || p.Object.GetUID() != "" {
		return
	}
	const key = workload.MinParallelismAnnotation
	if text, ok := annotations[key]; ok {
		least := positive(p, at.Key(key).String(), key, text)
		pods := int(p.Workload.Sets[0].Count)
		if least > 0 && least >= pods {
			p.Report(at.Key(key), "%s is %d, and must be below the Job's %s", key, least, diag.Count(pods, "pod"))
		} else if annotations[workload.ElasticAnnotation] == "true" {
			p.Report(at.Key(key), "an elastic Job cannot have %s", key)
		}
	}
	if text, ok := annotations[workload.SyncCompletionsAnnotation]; ok {
		at := at.Key(workload.SyncCompletionsAnnotation)
		switch on, err := strconv.ParseBool(text); {
		case err != nil:
			p.Report(at, `%s is %q, and must be "true" or "false"`, workload.SyncCompletionsAnnotation, text)
		case on && ptr.Deref(job.CompletionMode, "") != batchv1.IndexedCompletion:
			p.Report(at, "%s needs completionMode: Indexed", workload.SyncCompletionsAnnotation)
		case on && ptr.Deref(job.Parallelism, 1) != ptr.Deref(job.Completions, 1):
			p.Report(at, "%s needs completions to equal parallelism", workload.SyncCompletionsAnnotation)
		}
	}
}

// Mirrors validatePodGroupMetadata, sigs.k8s.io/kueue@v0.19.2 pkg/controller/jobs/pod.
func checkPodGroup(p *rules.Pass, pod *corev1.Pod) {
	const name, size = workload.PodGroupLabel, workload.PodGroupSizeAnnotation
	text, sized := pod.Annotations[size]
	switch named := pod.Labels[name] != "" || pod.Annotations[name] != ""; {
	case named && !sized:
		p.Report(workload.AnnotationPath(size), "a pod of a group needs the annotation %s", size)
	case sized && !named:
		p.Report(workload.LabelPath(name), "a pod with %s needs the label %s", size, name)
	case sized:
		positive(p, workload.AnnotationPath(size).String(), size, text)
	}
}
