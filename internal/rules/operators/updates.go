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

// More is immutable than is compared here. A stored object has been through webhooks and may come from a snapshot,
// so only what neither fills in nor strips is proof of a change.
var immutableField = &rules.Rule{
	Name: "operator-immutable-field", Severity: diag.Error,
	Doc:     "The cluster already has this object, and its operator refuses a change to this field.",
	Example: "kind: JobSet\nspec:\n  replicatedJobs:\n    - name: workers\n      replicas: 4  # stored with 2",
	Check: func(p *rules.Pass) {
		switch old := p.Old.(type) {
		case *jobset.JobSet:
			was, now, at := old.Spec.ReplicatedJobs, p.Object.(*jobset.JobSet).Spec.ReplicatedJobs, specPath.Child("replicatedJobs")
			if !unchanged(p, at, "the number of replicated jobs", len(was), len(now)) {
				return
			}
			for i := range now {
				if at := at.Index(i); unchanged(p, at.Child("name"), "the name", was[i].Name, now[i].Name) {
					unchanged(p, at.Child("replicas"), "replicas", ptr.Deref(was[i].Replicas, 1), ptr.Deref(now[i].Replicas, 1))
					sameContainers(p, at.Child("template", "spec", "template"), &was[i].Template.Spec.Template, &now[i].Template.Spec.Template)
				}
			}
		case *volcano.Job:
			was, now, at := &old.Spec, &p.Object.(*volcano.Job).Spec, specPath.Child("tasks")
			if now.Queue != "" {
				unchanged(p, specPath.Child("queue"), "the queue", cmp.Or(was.Queue, "default"), now.Queue)
			}
			if unchanged(p, at, "the number of tasks", len(was.Tasks), len(now.Tasks)) {
				for i := range now.Tasks {
					sameContainers(p, at.Index(i).Child("template"), &was.Tasks[i].Template, &now.Tasks[i].Template)
				}
			}
		case *trainer.TrainJob:
			unchanged(p, runtimeRefPath.Child("name"), "the runtime", old.Spec.RuntimeRef.Name, p.Object.(*trainer.TrainJob).Spec.RuntimeRef.Name)
		case *lws.LeaderWorkerSet:
			if now := p.Object.(*lws.LeaderWorkerSet).Spec.LeaderWorkerTemplate.SubGroupPolicy; now != nil {
				was := ptr.Deref(old.Spec.LeaderWorkerTemplate.SubGroupPolicy, lws.SubGroupPolicy{})
				unchanged(p, groupPath.Child("subGroupPolicy", "subGroupSize"), "subGroupSize",
					ptr.Deref(was.SubGroupSize, 0), ptr.Deref(now.SubGroupSize, 0))
			}
		}
	},
}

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
		was, now, at := &was.Spec.Containers[i], &now.Spec.Containers[i], template.Child("spec", "containers").Index(i)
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
