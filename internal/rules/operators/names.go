package operators

import (
	"cmp"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/jobset"
	"github.com/willrun/willrun/internal/apis/kubeflow"
	"github.com/willrun/willrun/internal/apis/lws"
	"github.com/willrun/willrun/internal/apis/ray"
	"github.com/willrun/willrun/internal/apis/trainer"
	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload/adapters"
)

const (
	maxLabelLength = validation.DNS1035LabelMaxLength
	// randomPart stands for what the API server appends to a generateName.
	randomPart = "xxxxx"
)

var childName = &rules.Rule{
	Name: "name-unfit-for-children", Severity: diag.Error,
	Doc: "An operator names its Jobs, pods and Services after the object. " +
		"With their suffixes, those names would be too long " +
		"or would not be DNS labels, so the object is refused or gets no pods.",
	Example: "kind: JobSet\nmetadata:\n  name: multilingual-encoder-ablation-long-context-run-7  # and -workers-0-1-xxxxx",
	Check: func(p *rules.Pass) {
		child, isChild := longestChild(p)
		name, at := p.Object.GetName(), namePath
		if prefix := p.Object.GetGenerateName(); isChild && name == "" && prefix != "" {
			name = prefix[:min(len(prefix), maxLabelLength-len(randomPart))] + randomPart
			at = field.NewPath("metadata", "generateName")
		}
		if !isChild || name == "" {
			return
		}
		room := cmp.Or(child.limit, maxLabelLength) - len(child.suffix)
		switch {
		case len(name) > room && child.suffix == "":
			p.Report(at, "the name has %d characters, and a %s's can have at most %d", len(name), p.Kind.Kind, room).
				Helpf("shorten it by %s", diag.Count(len(name)-room, "character"))
		case len(name) > room:
			report := p.Report
			if len(name) <= room+child.slack {
				report = func(at *field.Path, format string, args ...any) *diag.Finding {
					return p.ReportAs(riskyGroupName, at, format, args...)
				}
			}
			report(at, "the name is too long: %s %q would have %d characters, and can have at most %d",
				child.what, name+child.suffix, len(name)+len(child.suffix), maxLabelLength).
				Helpf("shorten the name, or what is added to it, by %s", diag.Count(len(name)-room, "character"))
		case !child.anyName && (strings.Contains(name, ".") || name[0] >= '0' && name[0] <= '9'):
			// The rule invalid-name reports all other characters.
			p.Report(at,
				"the name of a %s must begin with a letter and have no dots, as Services and hosts are named after it", p.Kind.Kind)
		}
	},
}

var riskyGroupName = &rules.Rule{
	Name: "risky-leaderworkerset-name", Severity: diag.Warning,
	Doc: "The names of a LeaderWorkerSet's StatefulSets and a hash of up to 10 characters must fit in a label of 63. " +
		"This one most likely gets no pods.",
	Example: "kind: LeaderWorkerSet\nmetadata:\n  name: inference-server-for-the-large-multilingual-model-blue",
}

// child is the longest name that an operator makes from an object's.
type child struct {
	what, suffix string
	// limit is the operator's own bound, where it is below that of a DNS label.
	limit int
	// anyName is set when the name may have dots and begin with a digit.
	anyName bool
	// slack is by how much the suffix may turn out shorter.
	slack int
}

// consider keeps the suffix made of words, if it is the longest so far.
func (c *child) consider(what string, words ...string) {
	if suffix := "-" + strings.Join(words, "-"); len(suffix) > len(c.suffix) {
		c.what, c.suffix = what, suffix
	}
}

// lastIndex formats the highest index among count items.
func lastIndex(count int32) string { return strconv.Itoa(int(max(count, 1) - 1)) }

func longestChild(p *rules.Pass) (longest child, ok bool) {
	switch object := p.Object.(type) {
	case *jobset.JobSet:
		longest.anyName = len(object.Spec.ReplicatedJobs) == 0
		for i := range object.Spec.ReplicatedJobs {
			job := &object.Spec.ReplicatedJobs[i]
			longest.considerReplicatedJob(job, job.Template.Spec.Completions)
		}
	case *trainer.TrainJob:
		if runtime, _ := adapters.TrainingRuntime(p.Context, object.Spec.RuntimeRef); runtime != nil {
			for i, set := range p.Workload.Sets {
				job := &runtime.Template.Spec.ReplicatedJobs[i]
				// The set has the pods of all replicas.
				longest.considerReplicatedJob(job, new(set.Count/max(ptr.Deref(job.Replicas, 1), 1)))
			}
		}
	case *kubeflow.MPIJob:
		workers := ptr.Deref(object.Spec.MPIReplicaSpecs[kubeflow.Worker], kubeflow.Role{})
		longest.consider("the host name", "worker", lastIndex(ptr.Deref(workers.Replicas, 1)))
	case *kubeflow.MPIJobV1:
		longest.anyName = true
	case kubeflow.Job:
		for _, set := range p.Workload.Sets {
			if set.Count > 0 {
				longest.consider("the Service's name", set.Name, lastIndex(set.Count))
			}
		}
	case *lws.LeaderWorkerSet:
		// Each pod of a StatefulSet has a label of the set's name and a hash, which has from 5 to 10 characters, mostly 10.
		const what, hash = "the pods' revision label", "xxxxxxxxxx"
		longest.slack = 5
		longest.consider(what, hash)
		if ptr.Deref(object.Spec.LeaderWorkerTemplate.Size, 1) > 1 {
			longest.consider(what, lastIndex(ptr.Deref(object.Spec.Replicas, 1)), hash)
		}
	case *ray.Cluster:
		longest.limit = 53
	case *ray.Job, *ray.Service:
		longest.limit = 47
	case *volcano.Job:
		longest.anyName = true
		for i, set := range p.Workload.Sets {
			// Volcano's webhook tries the task's index, not that of its last pod.
			longest.consider("the pod name", set.Name, strconv.Itoa(i))
		}
	default:
		return longest, false
	}
	return longest, true
}

func (c *child) considerReplicatedJob(job *jobset.ReplicatedJob, completions *int32) {
	replica := lastIndex(ptr.Deref(job.Replicas, 1))
	c.consider("the Job's name", job.Name, replica)
	if completions != nil && isIndexed(job) {
		c.consider("the pod name", job.Name, replica, lastIndex(*completions), randomPart)
	}
}

func isIndexed(job *jobset.ReplicatedJob) bool {
	return ptr.Deref(job.Template.Spec.CompletionMode, batchv1.IndexedCompletion) == batchv1.IndexedCompletion
}
