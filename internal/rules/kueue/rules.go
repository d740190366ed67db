// Package kueue checks Kueue's own objects, and the labels and annotations that Kueue reads on jobs.
// What it restates of Kueue's CRDs and webhooks is from Kueue 0.19.
package kueue

import "github.com/willrun/willrun/internal/rules"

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
