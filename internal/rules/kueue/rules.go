// Package kueue checks Kueue's own objects, and the labels and annotations that Kueue reads on jobs.
// What it restates of Kueue's CRDs and webhooks is from Kueue 0.19.
package kueue

import (
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/rules"
)

// Rules are the rules of this package, in the order in which they run.
var Rules = []*rules.Rule{
	otherVersionField,
	invalidObject,
	noNamespaceSelector,
	missingReference,
	flavorMatchesNoNode,
	queueLabelIgnored,
	misplacedQueueName,
	misplacedSetting,
	invalidJobSetting,
}

// isKueueObject reports whether the pass's object is one of Kueue's own, and not a job that it may queue.
func isKueueObject(p *rules.Pass) bool { return p.Kind.Group == api.SchemeGroupVersion.Group }
