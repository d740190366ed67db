package kubernetes

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

var invalidSelector = &rules.Rule{
	Name: "invalid-selector", Severity: diag.Error,
	Doc: "A controller's selector is missing, malformed or does not match its own pods, " +
		"or a Job brings the selector or labels of another.",
	Example: "selector:\n  matchLabels: {app: serve}\ntemplate:\n  metadata:\n    labels: {app: server}",
	Check:   onObjects(checkControllerSelector),
}

func checkControllerSelector(at fieldRef, object kinds.Object) {
	at = at.child("spec")
	switch object := object.(type) {
	case *appsv1.Deployment:
		checkRequiredSelector(at, object.Spec.Selector, object.Spec.Template.Labels)
	case *appsv1.ReplicaSet:
		checkRequiredSelector(at, object.Spec.Selector, object.Spec.Template.Labels)
	case *appsv1.StatefulSet:
		checkRequiredSelector(at, object.Spec.Selector, object.Spec.Template.Labels)
	case *appsv1.DaemonSet:
		checkRequiredSelector(at, object.Spec.Selector, object.Spec.Template.Labels)
	case *batchv1.Job:
		if ptr.Deref(object.Spec.ManualSelector, false) {
			checkOwnSelector(at, object.Spec.Selector, object.Spec.Template.Labels)
		} else if at.pass.Old == nil {
			checkGeneratedSelector(at, &object.Spec, object.Name, string(object.UID))
		}
	case *batchv1.CronJob:
		at := at.child("jobTemplate.spec")
		spec := &object.Spec.JobTemplate.Spec
		forbid(at, "in a CronJob",
			option{"selector", spec.Selector != nil}, option{"manualSelector", ptr.Deref(spec.ManualSelector, false)})
		checkGeneratedLabels(at, spec, "", "")
	}
}

func checkRequiredSelector(at fieldRef, selector *metav1.LabelSelector, labels map[string]string) {
	if selector != nil && len(selector.MatchLabels)+len(selector.MatchExpressions) == 0 {
		at.child("selector").refuse("is empty, and would select every pod").
			Helpf("repeat the template's labels in matchLabels")
	}
	checkOwnSelector(at, selector, labels)
}

func checkOwnSelector(at fieldRef, selector *metav1.LabelSelector, labels map[string]string) {
	at = at.child("selector")
	if selector == nil {
		at.missing().Helpf("repeat the template's labels in selector.matchLabels")
		return
	}
	checkLabelSelector(at, selector)
	checkSelects(at, selector, labels, "the pod template")
}

// checkGeneratedSelector checks a Job whose selector the server makes. A Job that has a UID already has it.
// Mirrors validateGeneratedSelector, pkg/apis/batch/validation.
func checkGeneratedSelector(at fieldRef, spec *batchv1.JobSpec, name, uid string) {
	checkGeneratedLabels(at, spec, name, uid)
	if spec.Selector != nil {
		generated := map[string]string{
			"job-name": name, batchv1.JobNameLabel: name, "controller-uid": uid, batchv1.ControllerUidLabel: uid,
		}
		checkLabelSelector(at.child("selector"), spec.Selector)
		checkSelects(at.child("selector"), spec.Selector, generated, "a Job without manualSelector")
	}
}

func checkGeneratedLabels(at fieldRef, spec *batchv1.JobSpec, name, uid string) {
	for _, label := range [...]struct{ key, value string }{
		{"job-name", name}, {batchv1.JobNameLabel, name}, {"controller-uid", uid}, {batchv1.ControllerUidLabel, uid},
	} {
		if value, ok := spec.Template.Labels[label.key]; ok && (value != label.value || value == "") {
			at := at.child("template.metadata.labels").key(label.key)
			finding := at.report("the label %s is the server's to set, and %.80q is not this Job's value", label.key, value).
				Helpf("remove it")
			// A Service or a policy may select on the name that is written. A UID is only ever left from an exported Job.
			if strings.HasSuffix(label.key, "controller-uid") {
				finding.Repair(at.editTo("")...)
			}
		}
	}
}

// checkSelects reports each part of a selector that the labels do not meet.
func checkSelects(at fieldRef, selector *metav1.LabelSelector, labels map[string]string, owner string) {
	for key, want := range selector.MatchLabels {
		if have, ok := labels[key]; !ok {
			at.child("matchLabels").key(key).report("the selector asks for the label %.80s, which %s does not have", key, owner)
		} else if have != want {
			at.child("matchLabels").key(key).
				report("the selector asks for %.80s=%.80s, and %s has %.80q", key, want, owner, have)
		}
	}
	for i, expression := range selector.MatchExpressions {
		value, met := labels[expression.Key]
		switch expression.Operator {
		case metav1.LabelSelectorOpIn:
			met = met && slices.Contains(expression.Values, value) || len(expression.Values) == 0
		case metav1.LabelSelectorOpNotIn:
			met = !met || !slices.Contains(expression.Values, value)
		case metav1.LabelSelectorOpDoesNotExist:
			met = !met
		case metav1.LabelSelectorOpExists:
		default:
			continue
		}
		if !met {
			at.item("matchExpressions", i).refuse("does not match the labels of %s", owner)
		}
	}
}

// Mirrors ValidateLabelSelector, k8s.io/apimachinery@v0.36.3 pkg/apis/meta/v1/validation.
func checkLabelSelector(at fieldRef, selector *metav1.LabelSelector) {
	if selector == nil {
		return
	}
	checkLabels(at.child("matchLabels"), selector.MatchLabels)
	for i, expression := range selector.MatchExpressions {
		at := at.item("matchExpressions", i)
		at.child("key").named(labelKey, expression.Key)
		checkSetOperator(at, string(expression.Operator), len(expression.Values))
		checkLabelValues(at, expression.Values)
	}
}

func checkSetOperator(at fieldRef, operator string, values int) {
	if oneOf(at.child("operator"), operator, "In", "NotIn", "Exists", "DoesNotExist") {
		checkValueCount(at, operator, values)
	}
}

func checkValueCount(at fieldRef, operator string, values int) {
	at = at.child("values")
	switch {
	case (operator == "In" || operator == "NotIn") && values == 0:
		at.refuse("needs at least one value with operator %s", operator)
	case (operator == "Exists" || operator == "DoesNotExist") && values > 0:
		at.refuse("cannot be set with operator %s", operator)
	case (operator == "Gt" || operator == "Lt") && values != 1:
		at.refuse("needs exactly one value with operator %s", operator)
	}
}

func checkLabelValues(at fieldRef, values []string) {
	for i, value := range values {
		at.item("values", i).optional(labelValue, value)
	}
}
