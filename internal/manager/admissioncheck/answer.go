package admissioncheck

import (
	"fmt"
	"maps"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/api/v1alpha1"
)

// settings are the policy's, with the defaults filled in.
type settings struct {
	observe, retryAfterWait                     bool
	maxWait, grace, retryDelay, rejectionWindow time.Duration
	maxRetries, maxRejections                   int
}

func settingsOf(policy *v1alpha1.PolicySpec) settings {
	s := &policy.AdmissionCheck
	seconds := func(value *int32, otherwise int32) time.Duration {
		return time.Duration(ptr.Deref(value, otherwise)) * time.Second
	}
	return settings{
		observe: s.Observe, retryAfterWait: s.RetryAfterWait,
		maxWait: seconds(s.MaxWaitSeconds, 600), grace: seconds(s.GraceSeconds, 120),
		retryDelay: seconds(s.RetryDelaySeconds, 15), rejectionWindow: seconds(s.RejectionWindowSeconds, 300),
		maxRetries: int(ptr.Deref(s.MaxRetries, 3)), maxRejections: int(ptr.Deref(s.MaxRejections, 20)),
	}
}

// history is what an answer depends on besides the cluster as it is now.
type history struct {
	workload types.UID
	now      time.Time
	// waited is the time since quota was reserved, and neverFor how long each look has found a never.
	waited, neverFor time.Duration
	retries          int
	// stale is set while the mirror may miss changes.
	stale bool
}

// answer is what goes into a Workload's entry.
type answer struct {
	state   kueue.CheckState
	message string
	// delay is how long Kueue waits, with the quota still reserved, before it acts on a Retry.
	delay time.Duration
	// doubtful marks a Ready for a Workload that is not expected to start.
	doubtful bool
	updates  []kueue.PodSetUpdate
}

func say(state kueue.CheckState, format string, args ...any) answer {
	return answer{state: state, message: fmt.Sprintf(format, args...)}
}

func letThrough(format string, args ...any) answer {
	a := say(kueue.CheckStateReady, format, args...)
	a.doubtful = true
	return a
}

// resubmit ends each rejection, since Kueue does not queue a Workload again that is merely reactivated.
const resubmit = "change it and submit it again"

// answer turns an assessment into a state. Every message stays the same while its cause does, so that waiting causes no writes.
func (s settings) answer(found assessment, h history, b breaker) answer {
	if s.observe {
		return observed(found)
	}
	switch found.outcome {
	case fits, undecided:
		return say(kueue.CheckStateReady, "%s", found.reason)
	case repairable:
		return letThrough("let through, though its pods will be refused unless a webhook repairs them: %s", found.reason)
	case noRoom:
		return s.wait(found, h)
	case wrongFlavor:
		if h.retries >= s.maxRetries {
			return letThrough("let through after %d tries on a flavor that cannot hold it: %s", h.retries+1, found.reason)
		}
		a := say(kueue.CheckStateRetry, "%s", found.reason)
		a.delay = min(s.retryDelay<<min(h.retries, 10), max(s.maxWait, s.retryDelay))
		return a
	case refused:
		// The breaker must be no way round the policy, so it only slows these down.
		if b.open(s, h) {
			return say(kueue.CheckStatePending, "the policy refuses it, and it is rejected once a burst of rejections has passed: %s", found.reason)
		}
		b[h.workload] = h.now
		return say(kueue.CheckStateRejected, "the policy refuses it: %s; %s", found.reason, resubmit)
	}
	return s.reject(found, h, b)
}

func (s settings) wait(found assessment, h history) answer {
	switch {
	case h.waited < s.maxWait:
		return say(kueue.CheckStatePending, "waits for room, for at most %s: %s", s.maxWait, found.reason)
	case s.retryAfterWait && h.retries < s.maxRetries:
		return say(kueue.CheckStateRetry, "back to the queue after %s without room: %s", s.maxWait, found.reason)
	}
	return letThrough("let through after %s without room, so that its pods take the first that comes free: %s", s.maxWait, found.reason)
}

func (s settings) reject(found assessment, h history, b breaker) answer {
	switch {
	case h.stale && h.waited >= s.maxWait+s.grace:
		return letThrough("let through, as the manager's view of the cluster is out of date: %s", found.reason)
	case h.stale || h.neverFor < s.grace:
		return say(kueue.CheckStatePending, "it would never start, and is rejected if that lasts %s: %s", s.grace, found.reason)
	}
	// Those that are spared count too, so that the breaker stays open for as long as the burst lasts.
	open := b.open(s, h)
	if b[h.workload] = h.now; open {
		return letThrough("let through, as %d or more rejections within %s point to a fault of the cluster: %s",
			s.maxRejections, s.rejectionWindow, found.reason)
	}
	return say(kueue.CheckStateRejected, "it would never start: %s; %s", found.reason, resubmit)
}

func observed(found assessment) answer {
	held, ok := map[outcome]kueue.CheckState{
		repairable: kueue.CheckStateReady, noRoom: kueue.CheckStatePending, wrongFlavor: kueue.CheckStateRetry,
		never: kueue.CheckStateRejected, refused: kueue.CheckStateRejected,
	}[found.outcome]
	if !ok {
		return say(kueue.CheckStateReady, "%s", found.reason)
	}
	return letThrough("observing only; the answer would be %s: %s", held, found.reason)
}

// breaker has the time of each recent rejection. Many at once are more likely a fault of the cluster, or of ours,
// than of each Workload.
type breaker map[types.UID]time.Time

// open reports whether there are too many, not counting the Workload in question, whose answer may have to be written twice.
func (b breaker) open(s settings, h history) bool {
	maps.DeleteFunc(b, func(uid types.UID, when time.Time) bool {
		return uid == h.workload || h.now.Sub(when) >= s.rejectionWindow
	})
	return len(b) >= s.maxRejections
}
