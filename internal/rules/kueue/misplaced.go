package kueue

import (
	"encoding/json"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var misplacedQueueName = &rules.Rule{
	Name: "kueue-misplaced-queue-name", Severity: diag.Warning,
	Doc: "Kueue reads the queue's name only from a label of the job itself. " +
		"As an annotation, on the pod template or under a " +
		"misspelt key, it does not queue the job.",
	Example: `kind: Job
metadata:
  annotations:   # must be labels
    kueue.x-k8s.io/queue-name: research`,
	Check: func(p *rules.Pass) {
		if p.Workload == nil || isKueueObject(p) {
			return
		}
		const key = workload.QueueLabel
		meta, _ := workload.JobMeta(p.Object)
		if job, ok := p.Object.(*batchv1.Job); ok && len(job.Labels) == 0 && p.Workload.Queue != "" {
			p.Report(p.Workload.QueuePath,
				"%s is only on the pod template, so Kueue sees it only as long as the Job has no label of its own", key).
				Helpf("make it a label in metadata.labels")
			return
		}
		if meta.GetLabels()[key] != "" || p.Workload.Queue != "" && meta == p.Object {
			return
		}
		if p.Workload.Queue != "" {
			move(p, workload.LabelPath(key).String(), key, p.Workload.Queue,
				"a label of the CronJob, which its Jobs do not inherit")
			return
		}
		if misplacedLabel(p, key) {
			return
		}
		for written, value := range meta.GetLabels() {
			if !strings.HasPrefix(written, "kueue") || written == key {
				continue
			}
			_, near := diag.Nearest(written, []string{key})
			if near || strings.HasSuffix(written, "/queue") || strings.HasSuffix(written, "/queue-name") {
				_, at := workload.JobMeta(p.Object)
				// No repair: the label may be one of the team's own.
				move(p, at.Child("labels").Key(written).String(), key, value, "misspelt as "+written).Repair()
			}
		}
	},
}

// misplacedLabel looks for one of Kueue's labels where Kueue does not, and reports whether it found it.
func misplacedLabel(p *rules.Pass, key string) bool {
	meta, at := workload.JobMeta(p.Object)
	if value := meta.GetAnnotations()[key]; value != "" {
		move(p, at.Child("annotations").Key(key).String(), key, value, "an annotation")
		return true
	}
	// The pods of these kinds are queued one by one when they carry the label themselves.
	_, server := p.Object.(*appsv1.StatefulSet)
	server = server || p.Workload.QueueMode == workload.QueuedAsPods || p.Workload.PodsMayBeQueued
	for _, set := range p.Workload.Sets {
		if value := set.Template.Labels[key]; value != "" && !server {
			move(p, set.Locate(workload.LabelPath(key).String()), key, value, "only on the pod template")
			return true
		}
		value := set.Template.Annotations[key]
		if value != "" && set.Template.Labels[key] == "" && !set.OwnedByOther {
			move(p, set.Locate(workload.AnnotationPath(key).String()), key, value, "an annotation of the pod template")
			return true
		}
	}
	return false
}

// move reports a value that belongs in a label of the job, with the repair that puts it there.
func move(p *rules.Pass, from, key, value, how string) *diag.Finding {
	meta, at := workload.JobMeta(p.Object)
	finding := p.ReportAt(from, "%s is %s, so Kueue does not apply it to this %s", key, how, p.Kind.Kind).
		Helpf("make it a label in %s.labels", at)
	written := []string{meta.GetAnnotations()[key]}
	for _, set := range p.Workload.Sets {
		written = append(written, set.Template.Labels[key], set.Template.Annotations[key])
	}
	disputed := slices.ContainsFunc(written, func(other string) bool { return other != "" && other != value })
	if quoted, err := json.Marshal(value); err == nil && !disputed {
		finding.Repair(diag.Edit{Path: from}, diag.Edit{Path: at.Child("labels").Key(key).String(), JSON: string(quoted)})
	}
	return finding
}

var misplacedSetting = &rules.Rule{
	Name: "kueue-misplaced-setting", Severity: diag.Warning,
	Doc: "A priority class, a topology request or a minimum size is written where Kueue does not read it, " +
		"and has no effect.",
	Example: `kind: Job
metadata:
  annotations:   # belongs in spec.template.metadata.annotations
    kueue.x-k8s.io/podset-required-topology: example.com/rack`,
	Check: func(p *rules.Pass) {
		if p.Workload == nil || p.Workload.Queue == "" || len(p.Workload.Sets) == 0 ||
			isKueueObject(p) {
			return
		}
		meta, at := workload.JobMeta(p.Object)
		if meta.GetLabels()[workload.PriorityClassLabel] == "" {
			misplacedLabel(p, workload.PriorityClassLabel)
		}
		for _, key := range topologyModes {
			checkTopologyPlacement(p, key)
		}
		const key = workload.MinParallelismAnnotation
		if meta.GetLabels()[key] != "" && meta.GetAnnotations()[key] == "" {
			p.Report(at.Child("labels").Key(key), "%s is a label, and Kueue reads it only as an annotation", key)
		} else if meta.GetAnnotations()[key] != "" && jobSpec(p) == nil {
			p.Report(at.Child("annotations").Key(key),
				"Kueue reads %s only on a Job, and admits this %s whole or not at all", key, p.Kind.Kind)
		}
	},
}

// checkTopologyPlacement reports a topology request that is anywhere but in the pod template's annotations.
func checkTopologyPlacement(p *rules.Pass, key string) {
	annotated := func(set *workload.PodSet) bool { return set.Template.Annotations[key] != "" }
	if slices.ContainsFunc(p.Workload.Sets, annotated) {
		return
	}
	const help = "make it an annotation of the pod template"
	if meta, at := workload.JobMeta(p.Object); meta.GetAnnotations()[key] != "" {
		p.Report(at.Child("annotations").Key(key), "%s is on the %s, and Kueue reads it only on pods", key, p.Kind.Kind).
			Helpf(help)
	}
	for _, set := range p.Workload.Sets {
		if set.Template.Labels[key] != "" && !set.OwnedByOther {
			p.ReportAt(set.Locate(workload.LabelPath(key).String()),
				"%s is a label, and Kueue reads it only as an annotation", key).
				Helpf(help)
		}
	}
}

// jobSpec returns the spec of a Job, or of a CronJob's Jobs, and otherwise nil.
func jobSpec(p *rules.Pass) *batchv1.JobSpec {
	switch object := p.Object.(type) {
	case *batchv1.Job:
		return &object.Spec
	case *batchv1.CronJob:
		return &object.Spec.JobTemplate.Spec
	}
	return nil
}
