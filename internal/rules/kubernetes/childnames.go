package kubernetes

import (
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

var nameTooLong = &rules.Rule{
	Name: "name-unfit-for-pods", Severity: diag.Error,
	Doc: "The name becomes part of a label or a host name of the object's pods, " +
		"and is too long for that or has a dot.",
	Example: "kind: CronJob\nmetadata:\n  name: nightly-evaluation-of-all-fine-tuned-checkpoints-on-h100",
	Check:   onObjects(checkChildNames),
}

var riskyStatefulSetName = &rules.Rule{
	Name: "risky-statefulset-name", Severity: diag.Warning,
	Doc: "A StatefulSet's name and a hash of up to 10 characters must fit in a label of 63. " +
		"With more than 52, it most likely gets no pods.",
	Example: "kind: StatefulSet\nmetadata:\n  name: inference-server-for-the-large-multilingual-model-blue",
}

// Mirrors the checks of names in ValidateJob and ValidateCronJobCreate, pkg/apis/batch/validation.
func checkChildNames(at fieldRef, object kinds.Object) {
	name := finalName(object)
	at = nameField(at)
	fits := func(at fieldRef, limit int, why string) bool {
		if len(name) > limit {
			at.report("the name has %d characters, and can have at most %d, as %s", len(name), limit, why)
		}
		return len(name) <= limit
	}
	// infix is the length of the text between the object's name and a pod's index.
	checkHostNames := func(job *batchv1.JobSpec, infix int) {
		count, known := completions(job)
		if !isIndexed(job) || !known || count <= 0 {
			return
		}
		const why = "it starts the host name of each pod of an Indexed Job"
		if fits(at, 63-infix-len(strconv.Itoa(int(count-1))), why) && strings.Contains(name, ".") {
			at.report("the name cannot have a dot, as %s", why)
		}
	}
	switch object := object.(type) {
	case *batchv1.Job:
		if ptr.Deref(object.Spec.ManualSelector, false) || fits(at, 63, "it becomes a label of the Job's pods") {
			checkHostNames(&object.Spec, len("-"))
		}
	case *batchv1.CronJob:
		if fits(at, 52, "the names of its Jobs add up to 11 and must fit in 63") {
			checkHostNames(&object.Spec.JobTemplate.Spec, len("-29000000-"))
		}
	case *appsv1.StatefulSet:
		// The hash has a character for each digit of a 32-bit number. Fewer than 1 in 400,000 have under five.
		if len(name) <= 57 {
			at = at.as(riskyStatefulSetName)
		}
		if len(name) <= 63 {
			fits(at, 52, "a label of its pods adds a hash of up to 10 and must fit in 63")
		}
	}
}
