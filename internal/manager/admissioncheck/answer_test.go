package admissioncheck

import (
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/diag"
)

func TestAStaleMirrorRejectsNothingAndHoldsNothingForEver(t *testing.T) {
	s := settingsOf(&v1alpha1.PolicySpec{})
	for _, c := range []struct {
		history
		want kueue.CheckState
	}{
		{history{waited: time.Minute, neverFor: time.Minute}, kueue.CheckStatePending},
		{history{waited: time.Hour, neverFor: time.Minute}, kueue.CheckStatePending},
		{history{waited: 3 * time.Minute, neverFor: 3 * time.Minute}, kueue.CheckStateRejected},
		{history{waited: 3 * time.Minute, neverFor: 3 * time.Minute, stale: true}, kueue.CheckStatePending},
		{history{waited: time.Hour, neverFor: time.Hour, stale: true}, kueue.CheckStateReady},
	} {
		if got := s.answer(assessment{outcome: never}, c.history, breaker{}); got.state != c.want {
			t.Errorf("%+v: %v", c.history, got)
		}
	}
	got := s.answer(assessment{outcome: policyRefuses}, history{stale: true}, breaker{})
	if got.state != kueue.CheckStatePending {
		t.Errorf("what the policy refuses: %v", got)
	}
}

func TestTheDelayOfARetryGrowsAndIsBounded(t *testing.T) {
	s := settingsOf(&v1alpha1.PolicySpec{AdmissionCheck: v1alpha1.AdmissionCheckSettings{MaxRetries: new(int32(1000))}})
	for retries, want := range map[int]time.Duration{0: 15 * time.Second, 2: time.Minute, 999: 10 * time.Minute} {
		got := s.answer(assessment{outcome: wrongFlavor}, history{retries: retries}, breaker{})
		if got.state != kueue.CheckStateRetry || got.delay != want {
			t.Errorf("after %d: %v", retries, got)
		}
	}
}

func TestTheBreakerCountsEachNamespaceAndCauseApart(t *testing.T) {
	s := settingsOf(&v1alpha1.PolicySpec{})
	s.maxRejections = 2
	b, start := breaker{}, time.Now()
	for _, step := range []struct {
		about            string
		minute, workload int
		namespace, rule  string
		outcome
		want kueue.CheckState
	}{
		{"the first", 0, 1, "a", "large", never, kueue.CheckStateRejected},
		{"the same again, after a failed write", 0, 1, "a", "large", never, kueue.CheckStateRejected},
		{"the second", 0, 2, "a", "large", never, kueue.CheckStateRejected},
		{"one too many", 4, 3, "a", "large", never, kueue.CheckStateReady},
		{"another team", 4, 7, "b", "large", never, kueue.CheckStateRejected},
		{"another cause", 4, 8, "a", "tainted", never, kueue.CheckStateRejected},
		{"no way around the policy", 4, 4, "a", "large", policyRefuses, kueue.CheckStatePending},
		{"another", 4, 5, "a", "large", never, kueue.CheckStateReady},
		{"those that were let through keep it open", 8, 6, "a", "large", never, kueue.CheckStateReady},
		{"the burst has passed", 14, 4, "a", "large", policyRefuses, kueue.CheckStateRejected},
	} {
		h := history{
			workload: types.UID(fmt.Sprint(step.workload)), namespace: step.namespace,
			now: start.Add(time.Duration(step.minute) * time.Minute), neverFor: time.Hour,
		}
		b.expire(h.now.Add(-s.rejectionWindow))
		if got := s.answer(assessment{outcome: step.outcome, rule: step.rule}, h, b); got.state != step.want {
			t.Errorf("%s: %v", step.about, got)
		}
	}
}

func TestANewLeaderReadsTheRuleFromARejection(t *testing.T) {
	s := settingsOf(&v1alpha1.PolicySpec{})
	finding := diag.Finding{Rule: "too-large", Message: "no node has 9 GPUs", Help: "ask for 8"}
	for _, cause := range []outcome{never, policyRefuses} {
		found := assessment{outcome: cause, rule: finding.Rule, reason: finding.Summary()}
		message := s.answer(found, history{neverFor: time.Hour}, breaker{}).message
		if rule, _ := rejectedBy(message); rule != finding.Rule {
			t.Errorf("got the rule %q from %q", rule, message)
		}
	}
}
