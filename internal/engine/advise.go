package engine

import (
	"encoding/json"
	"slices"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/instead"
	"github.com/willrun/willrun/internal/engine/plugins"
	"github.com/willrun/willrun/internal/engine/queue"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/manifest/fix"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
	"github.com/willrun/willrun/internal/workload"
)

// maxAdvised bounds the workloads of a batch for which alternatives are looked for. Each takes many checks.
const maxAdvised = 64

// advise adds when a workload starts, and what would start instead. c is predicted before its prediction.
func (b *Batch) advise(c, predicted *check, result *Result) {
	if result.Verdict == diag.Waits {
		result.When = b.outlook.ask(c, predicted, b.each)
	}
	w := predicted.pass.Workload
	if result.Verdict != diag.Waits && result.Verdict != diag.Never || w.Suspended != "" || b.advised == maxAdvised {
		return
	}
	b.advised++
	text := textOf(c)
	tree := yamldoc.TreeOfJSON(text)
	if tree.Root == nil {
		return
	}
	subject := &instead.Subject{
		Context: predicted.pass.Context, Workload: w, Root: tree.Root,
		Stripped: c.request.Operation == Stripped, Never: result.Verdict == diag.Never,
		Try: func(edits []diag.Edit) (diag.Verdict, *workload.Workload) { return b.try(c, text, edits, result) },
		MayStart: func(edits []diag.Edit) bool {
			edited := b.edit(c, text, edits)
			edited.onlyNow = true
			return edited.awaitsPrediction && edited.predictIn(b.sequence.View()).isUnhindered()
		},
	}
	probe := predicted.fork(predicted.pass.Cluster)
	for _, s := range plugins.Schedulers {
		if queued, ok := s.(queue.WithQueues); ok && s.Schedules(&probe.pass) {
			subject.Queues, subject.QueueSuffixes = queued.Queues(probe.pass.Cluster)
		}
	}
	for _, q := range plugins.Queues {
		if q.Manages(&probe.pass) {
			subject.Queues, subject.QueueSuffixes = q.Others(&probe.pass), nil
		}
	}
	result.Instead = instead.Find(subject)
}

// textOf returns the object as JSON.
func textOf(c *check) []byte {
	if c.request.JSON != nil {
		return c.request.JSON
	}
	object := c.request.Object
	text, _ := json.Marshal(object) // What cannot be encoded gets no alternatives.
	apiVersion, kind := kinds.Of(object).ToAPIVersionAndKind()
	return fix.EditJSON(text, diag.Edit{Path: "apiVersion", JSON: string(yamldoc.AppendString(nil, apiVersion))},
		diag.Edit{Path: "kind", JSON: string(yamldoc.AppendString(nil, kind))})
}

// edit returns an object after some edits, ready for its prediction.
func (b *Batch) edit(c *check, text []byte, edits []diag.Edit) *check {
	e := b.engine
	e.DryRun = nil
	// A stored job cannot be changed so, and would be submitted again.
	request := Request{Operation: Submit, KeepOwnPods: true, Supposed: true, Recreated: true}
	request.NoBoundPods = c.request.NoBoundPods
	if c.request.Operation == Stripped {
		request.Operation = Stripped
	}
	edited := e.begin(e.requestFor(manifest.DecodeJSON(fix.EditJSON(text, edits...)), request))
	if edited.awaitsPrediction {
		edited.pass.Workload.Owns, edited.plannedName = c.pass.Workload.Owns, c.plannedName
	}
	return edited
}

// try judges an object after some edits, in the place that it has in the batch.
func (b *Batch) try(c *check, text []byte, edits []diag.Edit, before *Result) (diag.Verdict, *workload.Workload) {
	edited := b.edit(c, text, edits)
	if !edited.awaitsPrediction {
		return diag.Unknown, nil
	}
	result := edited.predictIn(b.sequence.View()).result()
	isNewWarning := func(f diag.Finding) bool {
		counts := f.Severity >= diag.Warning || Rule(f.Rule).BarsAdvice
		return counts && !slices.ContainsFunc(before.Findings, func(old diag.Finding) bool {
			return old.Rule == f.Rule
		})
	}
	if slices.ContainsFunc(result.Findings, isNewWarning) {
		return diag.Unknown, nil
	}
	if result.Verdict == diag.Runs && result.Plan != nil && !hasRoomWhereverOthersLand(result.Plan, b.unplaced) {
		return diag.Waits, result.Workload
	}
	return result.Verdict, result.Workload
}
