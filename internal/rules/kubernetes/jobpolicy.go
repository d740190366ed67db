package kubernetes

import (
	"slices"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

var invalidJobPolicy = &rules.Rule{
	Name: "invalid-job-policy", Severity: diag.Error,
	Doc:     "A Job's policy for failed pods, for replacing pods or for success is malformed.",
	Example: "podFailurePolicy:\n  rules:\n  - action: FailJob\n    onExitCodes: {operator: In, values: [137, 1]}",
	Check:   onJobs(checkJobPolicies),
}

const maxPolicyRules = 20

// Mirrors validatePodReplacementPolicy, pkg/apis/batch/validation.
func checkJobPolicies(at fieldRef, job *batchv1.JobSpec) {
	if job.PodFailurePolicy == nil {
		nilOr(at.child("podReplacementPolicy"), job.PodReplacementPolicy, "TerminatingOrFailed", "Failed")
	} else {
		if policy := job.PodReplacementPolicy; policy != nil && *policy != batchv1.Failed {
			at := at.child("podReplacementPolicy")
			at.refuse("must be Failed in a Job with a podFailurePolicy").Helpf("leave it out")
		}
		checkFailurePolicy(at.child("podFailurePolicy"), job)
	}
	if count, known := completions(job); job.SuccessPolicy != nil && isIndexed(job) && known {
		checkSuccessPolicy(at.child("successPolicy"), job.SuccessPolicy, count)
	}
}

// Mirrors validatePodFailurePolicy, pkg/apis/batch/validation.
func checkFailurePolicy(at fieldRef, job *batchv1.JobSpec) {
	at.child("rules").atMost(len(job.PodFailurePolicy.Rules), maxPolicyRules)
	containers := containerNames(&job.Template.Spec)
	for i, rule := range job.PodFailurePolicy.Rules {
		at := at.item("rules", i)
		oneOf(at.child("action"), rule.Action, "FailJob", "FailIndex", "Ignore", "Count")
		if rule.Action == batchv1.PodFailurePolicyActionFailIndex && job.BackoffLimitPerIndex == nil {
			at.child("action").refuse("can be FailIndex only with backoffLimitPerIndex")
		}
		exactlyOne(at, option{"onExitCodes", rule.OnExitCodes != nil},
			option{"onPodConditions", len(rule.OnPodConditions) > 0})
		if rule.OnExitCodes != nil {
			checkExitCodes(at.child("onExitCodes"), rule.OnExitCodes, containers)
		}
		at.child("onPodConditions").atMost(len(rule.OnPodConditions), maxPolicyRules)
		for i, condition := range rule.OnPodConditions {
			at := at.item("onPodConditions", i)
			at.child("type").named(labelKey, string(condition.Type))
			emptyOr(at.child("status"), condition.Status, "True", "False", "Unknown")
		}
	}
}

// Mirrors validatePodFailurePolicyRuleOnExitCodes, pkg/apis/batch/validation.
func checkExitCodes(at fieldRef, codes *batchv1.PodFailurePolicyOnExitCodesRequirement, containers sets.Set[string]) {
	oneOf(at.child("operator"), codes.Operator, "In", "NotIn")
	if name := codes.ContainerName; name != nil && !containers.Has(*name) {
		at.child("containerName").undeclared("container", *name, containers)
	}
	at = at.child("values")
	at.atMost(len(codes.Values), 255)
	ordered := slices.Compact(slices.Sorted(slices.Values(codes.Values)))
	switch {
	case len(ordered) == 0:
		at.missing()
	case codes.Operator == batchv1.PodFailurePolicyOnExitCodesOpIn && slices.Contains(ordered, 0):
		at.refuse("cannot hold 0 with operator In, as 0 is not a failure")
	case !slices.Equal(ordered, codes.Values):
		numbers := make([]string, len(ordered))
		for i, code := range ordered {
			numbers[i] = strconv.Itoa(int(code))
		}
		at.refuse("must rise, with no code twice").Repair(at.editTo("[" + strings.Join(numbers, ",") + "]")...)
	}
}

// Mirrors validateSuccessPolicy, pkg/apis/batch/validation.
func checkSuccessPolicy(at fieldRef, policy *batchv1.SuccessPolicy, completions int32) {
	if len(policy.Rules) == 0 {
		at.child("rules").missing()
	}
	at.child("rules").atMost(len(policy.Rules), maxPolicyRules)
	for i, rule := range policy.Rules {
		at := at.item("rules", i)
		limit := completions
		if rule.SucceededIndexes == nil && rule.SucceededCount == nil {
			at.refuse("needs succeededIndexes or succeededCount")
		}
		if rule.SucceededIndexes != nil {
			if count, ok := countIndexes(*rule.SucceededIndexes, completions); ok {
				limit = count
			} else {
				at.child("succeededIndexes").refuse("must list rising indexes below %d, like 0,2-3", completions)
			}
		}
		between(at.child("succeededCount"), rule.SucceededCount, 0, limit)
	}
}

// countIndexes counts the indexes in a list such as "0,2-3".
// Mirrors validateIndexesFormat, pkg/apis/batch/validation.
func countIndexes(list string, completions int32) (count int32, ok bool) {
	if list == "" {
		return 0, true
	}
	previous := -1
	for interval := range strings.SplitSeq(list, ",") {
		ends := strings.Split(interval, "-")
		for i, end := range ends {
			index, err := strconv.Atoi(end)
			if err != nil || i > 1 || index <= previous || index >= int(completions) {
				return 0, false
			}
			count++
			if i == 1 {
				count += int32(index - previous - 1)
			}
			previous = index
		}
	}
	return count, len(list) <= 64<<10
}
