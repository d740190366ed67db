package operators

import (
	"cmp"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/jobset"
	"github.com/willrun/willrun/internal/apis/lws"
	"github.com/willrun/willrun/internal/apis/trainer"
	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Operators make more fields immutable than are compared here. The stored object has been defaulted by webhooks, and
// may be stripped by a snapshot, so only a field that neither touches can prove a change.
var immutableField = &rules.Rule{
	Name: "operator-immutable-field", Severity: diag.Error,
	Doc:     "The cluster already has this object, and its operator refuses a change to this field.",
	Example: "kind: JobSet\nspec:\n  replicatedJobs:\n    - name: workers\n      replicas: 4  # stored with 2",
	Check: func(p *rules.Pass) {
		switch old := p.Old.(type) {
		case *jobset.JobSet:
			checkJobSetUpdate(p, old.Spec.ReplicatedJobs, p.Object.(*jobset.JobSet).Spec.ReplicatedJobs)
		case *volcano.Job:
			checkVolcanoUpdate(p, &old.Spec, &p.Object.(*volcano.Job).Spec)
		case *trainer.TrainJob:
			unchanged(p, runtimeRefPath.Child("name"),
				"the runtime", old.Spec.RuntimeRef.Name, p.Object.(*trainer.TrainJob).Spec.RuntimeRef.Name)
		case *lws.LeaderWorkerSet:
			if now := p.Object.(*lws.LeaderWorkerSet).Spec.LeaderWorkerTemplate.SubGroupPolicy; now != nil {
				was := ptr.Deref(old.Spec.LeaderWorkerTemplate.SubGroupPolicy, lws.SubGroupPolicy{})
				unchanged(p, groupPath.Child("subGroupPolicy", "subGroupSize"), "subGroupSize",
					ptr.Deref(was.SubGroupSize, 0), ptr.Deref(now.SubGroupSize, 0))
			}
		}
	},
}

// Mirrors ValidateUpdate, sigs.k8s.io/jobset@v0.12.0 pkg/webhooks.
func checkJobSetUpdate(p *rules.Pass, was, now []jobset.ReplicatedJob) {
	at := specPath.Child("replicatedJobs")
	if !unchanged(p, at, "the number of replicated jobs", len(was), len(now)) {
		return
	}
	for i := range now {
		at := at.Index(i)
		if !unchanged(p, at.Child("name"), "the name", was[i].Name, now[i].Name) {
			continue
		}
		unchanged(p, at.Child("replicas"), "replicas", ptr.Deref(was[i].Replicas, 1), ptr.Deref(now[i].Replicas, 1))
		sameContainers(p, at.Child("template", "spec", "template"),
			&was[i].Template.Spec.Template, &now[i].Template.Spec.Template)
	}
}

func checkVolcanoUpdate(p *rules.Pass, was, now *volcano.JobSpec) {
	if now.Queue != "" {
		unchanged(p, specPath.Child("queue"), "the queue", cmp.Or(was.Queue, "default"), now.Queue)
	}
	at := specPath.Child("tasks")
	if unchanged(p, at, "the number of tasks", len(was.Tasks), len(now.Tasks)) {
		for i := range now.Tasks {
			sameContainers(p, at.Index(i).Child("template"), &was.Tasks[i].Template, &now.Tasks[i].Template)
		}
	}
}

// unchanged reports a value that differs from the stored one, and returns whether they are equal.
func unchanged[T comparable](p *rules.Pass, at *field.Path, what string, was, now T) bool {
	if was != now {
		reportChange(p, at, what).Notef("it is %v in the cluster, and %v here", was, now)
	}
	return was == now
}

func reportChange(p *rules.Pass, at *field.Path, what string) *diag.Finding {
	return p.Report(at, "the %s exists, and %s cannot be changed", p.Kind.Kind, what).
		Helpf("delete it and create it again, or give this one another name")
}

func sameContainers(p *rules.Pass, template *field.Path, was, now *corev1.PodTemplateSpec) {
	for i := range min(len(was.Spec.Containers), len(now.Spec.Containers)) {
		was, now := &was.Spec.Containers[i], &now.Spec.Containers[i]
		at := template.Child("spec", "containers").Index(i)
		if was.Name != now.Name {
			continue
		}
		if was.Image != "" {
			unchanged(p, at.Child("image"), "the image", was.Image, now.Image)
		}
		if !maps.EqualFunc(was.Resources.Limits, now.Resources.Limits, resource.Quantity.Equal) ||
			!maps.EqualFunc(was.Resources.Requests, now.Resources.Requests, resource.Quantity.Equal) {
			reportChange(p, at.Child("resources"), "a container's resources")
		}
	}
}
