package admissioncheck

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/api/v1alpha1"
)

// settings are the policy's, with the defaults filled in.
type settings struct {
	observe, retryAfterWait            bool
	maxWait, maxReservation            time.Duration
	grace, retryDelay, rejectionWindow time.Duration
	maxRetries, maxRejections          int
}

func settingsOf(policy *v1alpha1.PolicySpec) settings {
	s := &policy.AdmissionCheck
	seconds := func(value *int32, otherwise int32) time.Duration {
		return time.Duration(ptr.Deref(value, otherwise)) * time.Second
	}
	return settings{
		observe:         s.Observe,
		retryAfterWait:  s.RetryAfterWait,
		maxWait:         seconds(s.MaxWaitSeconds, 600),
		maxReservation:  seconds(s.MaxReservationSeconds, 3600),
		grace:           seconds(s.GraceSeconds, 120),
		retryDelay:      seconds(s.RetryDelaySeconds, 15),
		rejectionWindow: seconds(s.RejectionWindowSeconds, 300),
		maxRetries:      int(ptr.Deref(s.MaxRetries, 3)),
		maxRejections:   int(ptr.Deref(s.MaxRejections, 20)),
	}
}

// history is what an answer depends on besides the cluster as it is now.
type history struct {
	workload  types.UID
	namespace string
	now       time.Time
	// waited is the time since quota was reserved, and neverFor how long the verdict has been never without a break.
	waited, neverFor time.Duration
	retries          int
	// stale is set while the mirror may miss changes.
	stale bool
}

// answer is what goes into a Workload's AdmissionCheckState.
type answer struct {
	state   kueue.CheckState
	message string
	// delay is how long Kueue waits, with the quota still reserved, before it acts on a Retry.
	delay time.Duration
	// doubtful marks a Ready for a Workload that is not expected to start.
	doubtful bool
	updates  []kueue.PodSetUpdate
}

func newAnswer(state kueue.CheckState, format string, args ...any) answer {
	return answer{state: state, message: fmt.Sprintf(format, args...)}
}

func readyWithWarning(format string, args ...any) answer {
	a := newAnswer(kueue.CheckStateReady, format, args...)
	a.doubtful = true
	return a
}

// resubmit ends each rejection, since Kueue does not queue a Workload again that is merely reactivated.
const resubmit = "change it and submit it again"

// answer turns an assessment into a state. A message stays the same while its cause does, so waiting causes no writes.
func (s settings) answer(found assessment, h history, b breaker) answer {
	if s.observe {
		return observed(found)
	}
	switch found.outcome {
	case podsRefused:
		return readyWithWarning("let through, though its pods will be refused unless a webhook repairs them: %s",
			found.reason)
	case noRoom:
		return s.wait(found, h)
	case wrongFlavor:
		return s.retry(found, h)
	case policyRefuses:
		return s.rejectByPolicy(found, h, b)
	case never:
		return s.reject(found, h, b)
	default:
		return newAnswer(kueue.CheckStateReady, "%s", found.reason)
	}
}

func (s settings) wait(found assessment, h history) answer {
	limit := s.maxWait
	if found.behindReservation {
		// Its pending pods would take the reserved room as it comes free.
		limit += s.maxReservation
	}
	switch {
	case h.waited >= s.maxWait && s.retryAfterWait && h.retries < s.maxRetries:
		return newAnswer(kueue.CheckStateRetry, "back to the queue after %s without room: %s", s.maxWait, found.reason)
	case h.waited < limit:
		return newAnswer(kueue.CheckStatePending, "waits for room, for at most %s: %s", limit, found.reason)
	}
	return readyWithWarning("let through after %s without room, so that its pods take the first that comes free: %s",
		limit, found.reason)
}

func (s settings) retry(found assessment, h history) answer {
	if h.retries >= s.maxRetries {
		return readyWithWarning("let through after %d tries on a flavor that cannot hold it: %s",
			h.retries+1, found.reason)
	}
	a := newAnswer(kueue.CheckStateRetry, "%s", found.reason)
	a.delay = min(s.retryDelay<<min(h.retries, 10), max(s.maxWait, s.retryDelay))
	return a
}

// rejectByPolicy is only delayed by a stale mirror or an open breaker, as neither may be a way around the policy.
func (s settings) rejectByPolicy(found assessment, h history, b breaker) answer {
	key := breakerKey{h.namespace, found.rule}
	switch {
	case h.stale:
		return newAnswer(kueue.CheckStatePending,
			"the policy refuses it, and it is rejected once the manager's view of the cluster is current: %s",
			found.reason)
	case b.isOpen(key, h.workload, s.maxRejections):
		return newAnswer(kueue.CheckStatePending,
			"the policy refuses it, and it is rejected once a burst of rejections has passed: %s", found.reason)
	}
	b.record(key, h.workload, h.now)
	return newAnswer(kueue.CheckStateRejected, "the policy refuses it: %s; %s", found.reason, resubmit)
}

func (s settings) reject(found assessment, h history, b breaker) answer {
	switch {
	case h.stale && h.waited >= s.maxWait+s.grace:
		return readyWithWarning("let through, as the manager's view of the cluster is out of date: %s", found.reason)
	case h.stale || h.neverFor < s.grace:
		return newAnswer(kueue.CheckStatePending, "it would never start, and is rejected if that lasts %s: %s",
			s.grace, found.reason)
	}
	key := breakerKey{h.namespace, found.rule}
	// Those that are let through count too, so that the breaker stays open for as long as the burst lasts.
	b.record(key, h.workload, h.now)
	if b.isOpen(key, h.workload, s.maxRejections) {
		return readyWithWarning(
			"let through, as %d or more rejections in this namespace within %s had the same cause: %s",
			s.maxRejections, s.rejectionWindow, found.reason)
	}
	return newAnswer(kueue.CheckStateRejected, "it would never start: %s; %s", found.reason, resubmit)
}

// observed is the answer in observe mode.
func observed(found assessment) answer {
	wouldBe, ok := map[outcome]kueue.CheckState{
		podsRefused: kueue.CheckStateReady, noRoom: kueue.CheckStatePending, wrongFlavor: kueue.CheckStateRetry,
		never: kueue.CheckStateRejected, policyRefuses: kueue.CheckStateRejected,
	}[found.outcome]
	if !ok && found.pinned {
		return newAnswer(kueue.CheckStateReady, "observing only; the answer would be Ready: %s", found.reason)
	} else if !ok {
		return newAnswer(kueue.CheckStateReady, "%s", found.reason)
	}
	return readyWithWarning("observing only; the answer would be %s: %s", wouldBe, found.reason)
}
