package admissioncheck

import (
	"maps"
	"regexp"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/cluster"
)

// breaker is a circuit breaker. It has the time of each recent rejection, and bounds the harm of a fault of the
// cluster, or of ours, that makes many Workloads look hopeless at once.
type breaker map[breakerKey]map[types.UID]time.Time

// breakerKey keeps teams and causes apart, so that one team's burst does not turn the check off for others.
type breakerKey struct{ namespace, rule string }

func (b breaker) record(key breakerKey, workload types.UID, when time.Time) {
	if b[key] == nil {
		b[key] = map[types.UID]time.Time{}
	}
	b[key][workload] = when
}

// isOpen does not count the Workload in question, whose answer may have to be written twice.
func (b breaker) isOpen(key breakerKey, workload types.UID, maxRejections int) bool {
	others := len(b[key])
	if _, counted := b[key][workload]; counted {
		others--
	}
	return others >= maxRejections
}

// expire forgets the rejections up to a time.
func (b breaker) expire(upTo time.Time) {
	for key, rejections := range b {
		maps.DeleteFunc(rejections, func(_ types.UID, when time.Time) bool { return !when.After(upTo) })
		if len(rejections) == 0 {
			delete(b, key)
		}
	}
}

func (b breaker) updateMetrics(maxRejections int) {
	var total, open float64
	for _, rejections := range b {
		total += float64(len(rejections))
		if len(rejections) >= maxRejections {
			open = 1
		}
	}
	recentRejections.Set(total)
	breakerOpen.Set(open)
}

// ruleInMessage matches the end of a finding's summary.
var ruleInMessage = regexp.MustCompile(` \[([a-z0-9-]+)\]; `)

// rejectedBy returns the rule that a message names, or false if the message holds no rejection.
func rejectedBy(message string) (rule string, ok bool) {
	match := ruleInMessage.FindStringSubmatch(message)
	if match == nil || !strings.Contains(message, resubmit) {
		return "", false
	}
	return match[1], true
}

// pastRejections finds the rejections of an earlier leader, so that a restart does not close the breaker.
// Kueue copies a check's message into the condition Evicted.
func pastRejections(view *cluster.View, names checkNames) breaker {
	past := breaker{}
	for w := range cluster.List[kueue.Workload](view, "") {
		evicted := admission.CheckEviction(w)
		if evicted == nil || admission.IsActive(w) || len(entriesOf(w, names)) == 0 {
			continue
		}
		if rule, ok := rejectedBy(evicted.Message); ok {
			past.record(breakerKey{w.Namespace, rule}, w.UID, evicted.LastTransitionTime.Time)
		}
	}
	return past
}
